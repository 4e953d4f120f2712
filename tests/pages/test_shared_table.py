import asyncio
import time

import pytest

from tests.notation import GOOD_GAME, backup_of, for_each, match
from tests.pages.family import status, stop_sharing
from tests.pages.test_history import backup_file, listed, restore
from yahtzee_ui.ui.server import guards


@pytest.fixture
async def host(player):
    return await player.start("players=Ann,Bob&games=1")


@pytest.fixture
async def path(host):
    return await host.share()


@pytest.fixture
async def bob(another, path):
    return await another().sit(path, 1)


def play_the_game(host, bob):
    for turn in GOOD_GAME:
        host.play(turn)
        bob.play("11234 chance" if "chance" in turn else turn)


async def test_a_code_is_typed_in_any_case(another, path):
    guest = await another(language="ko").open("/join")
    guest.type(f" {path[7:10].lower()} {path[10:]}")
    guest.tap(action="accept")
    assert "내 이름을 고르세요" in (await guest.settle()).words()


async def test_every_key_shows_on_every_screen(host, bob):
    host.key("333")
    assert bob.dice == "333--"
    host.play("55 full_house")
    assert "Your turn" in bob.words()
    bob.key("6")
    assert host.dice == "6----"


async def test_the_host_is_not_asked_for_a_guests_dice(host, bob):
    host.play("33355 full_house")
    bob.key("66612")
    assert "Tap a box" in bob.words()
    assert "Tap a box" not in host.words()


async def test_guests_and_watchers_are_checked_on_the_server(host, bob, another, path):
    watcher = await another().open(f"{path}?watch")
    host.key("33355")
    for player, message in [(bob, "not your turn"), (watcher, "watching")]:
        player.tap(box="full_house")
        assert message in player.alert
    host.tap(box="full_house")
    bob.tap(action="undo")
    assert "only your own" in bob.alert
    host.play("66666 five_kind")
    assert "Bob | 50" in watcher.words()


async def test_two_taps_at_once_give_one_result(host, bob):
    host.play("33355 full_house")
    bob.key("66666")
    stamp = host.stamp
    bob.tap(box="five_kind")
    host.tap(box="sixes", stamp=stamp)
    assert "Ann | 25 | Bob | 50" in host.words()
    assert "not counted" in host.alert


async def test_a_taken_seat_is_not_offered_until_the_host_frees_it(host, bob, another, path):
    late = await another().open(path)
    assert [each.props["data-seat"] for each in late.with_prop("data-seat")] == [0]
    host.menu("Players")
    host.tap("Free the seat")
    assert len(late.with_prop("data-seat")) == 2
    assert "The host freed your seat" in (await bob.settle()).alert


async def test_a_newcomer_adds_themselves_once(host, another, path):
    cat = await another().open(path)
    cat.type("Cat")
    cat.tap(action="accept")
    assert not cat.all(action="accept")
    host.play("33355 full_house", "33355 full_house")
    (await cat.settle()).play("33355 full_house")
    assert "Ann | 25 | Bob | 25 | Cat | 25 | Ones" in host.words()


async def test_leaving_returns_to_the_guests_own_match(another, path):
    guest = await another().open()
    guest.play("66666 five_kind")
    await guest.sit(path, 1)
    guest.menu("Leave the table")
    guest.tap(action="accept")
    assert (await guest.settle()).shows("total") == 50


async def test_a_rematch_is_the_hosts_and_keeps_everyone_seated(host, bob):
    play_the_game(host, bob)
    assert not bob.all(action="accept")
    host.tap("Rematch")
    bob.play("66666 five_kind")
    host.play("33355 full_house")
    assert "Bob | 50 | Ann | 25" in bob.words()
    assert (host.shows("best"), bob.shows("best")) == (313, 300)


async def test_a_finished_game_reaches_a_sleeping_phone_and_outlasts_the_hosts_copy(host, bob):
    bob.user.client.delete()
    host.play_through(*(turn for turn in GOOD_GAME for _ in "AB"))
    (await host.open("/history/clear")).tap("Delete all")
    host.tap(action="accept")
    assert listed(await host.settle()) == []
    assert len(listed(await bob.open("/history"))) == 1


async def test_an_undo_takes_the_result_out_of_a_guests_statistics(host, bob):
    play_the_game(host, bob)
    bob.tap(action="cancel")
    bob.tap(action="undo")
    assert "No finished game" in (await bob.open("/history/stats")).words()


async def test_wrong_guesses_are_limited_but_seated_guests_get_back_in(bob, another, path):
    guesser = another()
    statuses = [
        await status(guesser, f"/{('table', 'link')[n % 2]}/{n:06}")
        for n in range(guards.MOST_WRONG_GUESSES + 1)
    ]
    assert statuses == [404] * guards.MOST_WRONG_GUESSES + [429]
    assert (await status(guesser, path), await status(bob, path)) == (429, 200)


async def test_watchers_are_capped(bob, another, path):
    watch = f"{path}?watch"
    watchers = [await another().open(watch) for _ in range(guards.MOST_WATCHERS)]
    assert (await status(another(), watch), await status(bob, path)) == (429, 200)
    watchers[0].user.client.delete()
    assert await status(another(), watch) == 200


async def test_pages_that_never_connect_are_capped_but_known_browsers_get_in(host, another):
    statuses = await asyncio.gather(
        *(status(another(), "/join") for _ in range(guards.MOST_WAITING_PAGES + 5))
    )
    assert statuses.count(503) == 5
    assert await status(host, "/") == 200


@pytest.mark.parametrize(("apart", "answer"), [(0, 200), (3600, 503)])
async def test_new_browsers_displace_stale_pages_only_one_at_a_time(another, monkeypatch, apart, answer):
    for name, value in {"MOST_WAITING_PAGES": 2, "SECONDS_TO_CONNECT": 0, "SECONDS_APART": apart}.items():
        monkeypatch.setattr(guards, name, value)
    assert [await status(another(), "/join") for _ in range(3)] == [200, 200, answer]


async def test_a_guest_is_sent_no_identity_and_no_history(player, another, server):
    (await player.start("players=Secret")).play_through(*GOOD_GAME)
    await player.start("players=Ann,Bob")
    path = await player.share()
    await another().sit(path, 0)
    guest = await another().sit(path, 1)
    guest.menu("Play in this match")
    link = server.registry.link(path[7:], "seat")
    table = server.registry.matches[link.scoreboard, link.subject].table
    sent = (await guest.user.http_client.get(path)).text + guest.sent()
    assert not [
        secret for secret in (link.scoreboard, *table.players, "Secret", "Best 313") if secret in sent
    ]


async def test_guests_keep_their_cards_through_a_change_of_order_and_a_reset(host, bob):
    host.menu("Players")
    host.tap_labelled("Move up: Bob")
    bob.play("66666 five_kind")
    host.click(host.all(text="Retire")[0])
    host.menu("Reset")
    host.tap(action="accept")
    assert "Your turn" in (await bob.settle()).words()


async def test_the_host_can_keep_a_seat(host, another, path):
    host.menu("Play in this match")
    host.click(host.one(text="Ann", within=host.dialog).parent_slot.parent)
    assert [each.props["data-seat"] for each in (await another().open(path)).with_prop("data-seat")] == [1]


async def test_a_restore_leaves_a_shared_table_alone(host, bob):
    await restore(host, backup_of(in_play=match("66666 five_kind", names=["Secret"])))
    assert bob.shows("player") == "Ann"


@pytest.mark.parametrize("button", ["accept", "cancel"])
async def test_an_unnamed_host_is_asked_for_a_name_and_keeps_their_seat(player, another, button):
    (await player.open()).play(*GOOD_GAME[:2])
    player.menu("Play in this match")
    player.type("Mina")
    player.tap(action=button)
    player.menu("Play in this match")
    assert not player.all(tag="input")
    friend = await another().open("/table/" + player.shows("table-url").rsplit("/", 1)[1])
    assert not friend.with_prop("data-seat")
    friend.type("Jo")
    friend.tap(action="accept")
    assert "Mina | 9 | Jo | 0" in (await friend.settle()).words()
    assert "Mina | Me" in (await player.open("/people")).words()


async def test_a_seat_taken_after_a_game_brings_the_whole_match(host, another, path):
    host.play_through(*for_each(2))
    late = await another().sit(path, 1)
    (match_id,) = listed(await late.open("/history"))
    assert await status(late, f"/history/{match_id}/review/1") == 200


async def test_a_wrong_code_stays_in_the_field(another, host):
    assert '"defaultValue":"AC34FH"' in (await another().user.http_client.get("/table/ac34fh")).text


async def test_the_reloads_of_a_closed_table_lock_nobody_out(host, another, path):
    host.menu("Play in this match")
    host.tap("Stop sharing")
    host.tap(action="accept")
    assert {await status(another(), f"{path}?watch") for _ in range(guards.MOST_WATCHERS)} == {404}
    assert await status(another(), await host.share()) == 200


async def test_a_seat_that_changed_hands_loses_its_button(host, another, path):
    guest = await another().open(path)
    button = guest.one(seat=1)
    host.menu("Players")
    host.tap_labelled("Move up: Bob")
    assert (button.is_deleted, guest.one(seat=1).text) == (True, "Ann")


async def test_stopping_kills_the_link(host, bob, another, path):
    refreshed = await another(tab_of=bob).open(host.address)
    watcher = await another().open(f"{path}?watch")
    pages = [each.stay() for each in (bob, refreshed, watcher)]
    stop_sharing(host)
    assert await host.share() != path
    for page in pages:
        answer = await page.user.http_client.get(page.sent_to[0])
        assert (answer.status_code, page.all(key=1)) == (404, [])
        assert "stopped sharing" in answer.text or "no place at that match" in answer.text


async def test_an_idle_link_ends_and_the_match_stays(host, bob, another, path, monkeypatch):
    host.play("33355 full_house")
    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert await status(another(), path) == 404
    assert all(["Ann | 25" in (await each.open()).words() for each in (host, bob)])


async def test_a_guest_who_is_taken_out_of_the_line_up_is_told_so(host, bob):
    host.menu("Players")
    host.click(host.all(text="Remove")[1])
    assert "your seat is gone" in (await bob.settle()).alert


async def test_a_guest_goes_between_the_table_and_their_own_match(host, another, path):
    (guest := await another().open()).play("66666 five_kind")
    await guest.sit(path, 1)
    assert (await guest.open("/history")).with_prop("href")[0].props["href"] == host.address
    (await guest.open(host.address)).tap(action="menu")
    assert len((await guest.open(guest.one(text="Open matches").props["href"])).with_prop("data-match")) == 2


async def test_a_guest_whose_backup_the_host_restored_plays_at_the_hosts_and_keeps_the_game(player, another):
    phone = await another().start("players=Ann,Bob&games=1")
    phone.play(GOOD_GAME[0])
    await restore(player, await backup_file(phone))
    await phone.sit(await (await player.open()).share(), 1)
    (await phone.open()).play(GOOD_GAME[0])
    assert player.shows("player") == "Ann"
    player.play_through(*for_each(2)[2:])
    assert "Games | 1 |" in (await phone.open("/history/stats")).words()


async def test_a_guest_is_not_told_of_the_hosts_top_ten(player, another):
    for chance in (30, 10):
        (await player.start("players=Ann&games=1")).play_through(*GOOD_GAME[:-1])
        player.score(f"chance {chance}")
    guest = await another().sit(await (await player.start("players=Ann,Bob&games=1")).share(), 1)
    player.play_through(*for_each(2)[:-1], "11112 chance")
    told = ["top ten" in (await each.settle()).words(each.dialog) for each in (player, guest)]
    assert told == [True, False]
