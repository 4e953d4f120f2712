"""Several devices on one scoreboard, and what each kind of visitor may do."""

import io
import math
import sqlite3
from datetime import UTC, datetime

import pytest

from tests.notation import GOOD_GAME, backup_of, for_each
from tests.pages.test_history import backup_file, listed, restore
from tests.pages.test_people import edit, totals
from tests.pages.test_shared_table import device_link, status
from yahtzee_ui import Refused
from yahtzee_ui.files.importing import lines
from yahtzee_ui.files.importing.preview import first_answers
from yahtzee_ui.game import Seat, actions, codes
from yahtzee_ui.game.results import Result
from yahtzee_ui.scoreboard import Device, computer, history, members, people, restoring, results
from yahtzee_ui.store.database import ScoreboardRows
from yahtzee_ui.ui.server import guards

NOW = datetime.now(UTC)


async def path_of(player, hook):
    return "/" + (await player.open("/scoreboard")).shows(hook).split("/", 3)[3]


async def other_table(player):
    links = (each.props["href"] for each in (await player.open("/scoreboard")).with_prop("href"))
    return [href for href in links if href.startswith("/table/")][-1]


async def accept(player, path, *taps):
    await player.open(path)
    for text in taps:
        player.tap(text)
    player.tap(action="accept")
    return await player.settle()


async def finish(player, names):
    (await player.start(f"players={names}&games=1")).play(*for_each(len(names.split(","))))
    player.tap(action="cancel")
    return player


@pytest.fixture
async def runner(player):
    await finish(player, "Mina,Tom")
    (await player.open("/scoreboard")).tap("Rename")
    player.type("Our family")
    player.tap(action="accept")
    return player


@pytest.fixture
async def invitation(runner):
    return await path_of(runner, "invite-url")


@pytest.fixture
async def member(another, invitation):
    return await accept(another(), invitation, "Tom")


async def remove_the_member(runner, *taps):
    (await runner.open("/scoreboard")).tap("Manage")
    for text in ("Remove the device", *taps):
        runner.tap(text)
    runner.tap(action="accept")


async def test_someone_who_plays_alone_meets_none_of_it(player):
    await player.open()
    player.tap(action="menu")
    assert not any(word in player.words().lower() for word in ("scoreboard", "member", "playing now"))


async def test_an_invitation_says_whose_it_is_and_changes_nothing_until_it_is_accepted(another, invitation):
    phone = await another().open(invitation)
    assert all(part in phone.words() for part in ("Our family", "Mina"))
    assert listed(await phone.open("/history")) == []
    await accept(phone, invitation)
    assert len(listed(await phone.open("/history"))) == 1
    assert "My scoreboard" not in phone.words()


async def test_a_scoreboard_without_a_name_is_not_called_after_whoever_played_last(player, another):
    invitation = await path_of(await finish(player, "Mina,Tom"), "invite-url")
    assert "Mina & Tom’s scoreboard" in player.words()  # as it is printed for the fridge
    await finish(await accept(another(), invitation), "Zed")
    assert "Mina & Tom’s scoreboard" in (await another().open(invitation)).words()


@pytest.mark.parametrize(
    ("typed", "games"), [("Zed", {"Zed": [313], "Tom": [313]}), ("tom", {"Tom": [313, 313]})]
)
async def test_a_name_can_be_typed_on_the_invitation(runner, another, invitation, typed, games):
    (phone := await another().open(invitation)).tap("Mina")
    phone.type(typed)
    phone.tap(action="accept")
    (await phone.settle()).play(*GOOD_GAME)
    assert await totals(runner) == {"Mina": [313], **games}


async def test_a_members_own_seat_stands_out(runner, member):
    await runner.start("players=Mina,Tom")
    await member.open(await other_table(member))
    assert [seat.text for seat in member.with_prop("data-mine")] == ["Tom"]


async def test_an_invitation_can_be_typed_and_has_fifty_bits(another, invitation):
    phone = await another().open("/join")
    phone.type(f"{invitation[8:12]} {invitation[12:16]}-{invitation[16:]}".lower())
    phone.tap(action="accept")
    assert "Our family" in (await phone.settle()).words()
    assert len(invitation[8:]) * math.log2(len(codes.LETTERS)) >= 50


async def test_each_member_has_a_match_and_all_share_the_history(runner, member):
    (await runner.start("players=Mina")).play("33355 full_house")
    (await member.open()).play(*GOOD_GAME)
    assert (runner.shows("total"), member.shows("total")) == (25, 313)
    assert await totals(runner) == await totals(member) == {"Mina": [313], "Tom": [313, 313]}
    assert len(listed(await member.open("/history"))) == 2


async def test_own_games_stay_apart_and_the_device_switches(runner, another, invitation):
    phone = await accept(await finish(another(), "Zed"), invitation)
    assert ("Zed" in await totals(runner), "Our family" in phone.words()) == (False, True)
    (await phone.open("/history")).click(phone.one(text="My scoreboard").parent_slot.parent)
    assert await totals(await phone.settle()) == {"Zed": [313]}


async def test_own_games_can_be_brought_along_as_the_chosen_person(runner, another, invitation):
    phone = await another().open()
    phone.play(*GOOD_GAME)
    phone.tap(action="accept")
    phone.play("33355 full_house")
    await accept(phone, invitation, "Tom", "Bring my 1 match along")
    assert (await totals(runner))["Tom"] == [313, 313]
    assert (phone.shows("game"), phone.box("full_house")) == (2, ("locked", 25))
    assert "My scoreboard" not in (await phone.open("/history")).words()


async def test_a_member_joins_or_watches_without_a_code_and_gets_no_second_copy(runner, member, another):
    await runner.start("players=Mina,Tom&games=1")
    table = await other_table(member)
    assert await status(another(), table) == 404
    assert (await member.open(f"{table}?watch")).shows("player") == "Mina"
    await member.sit(table, 1)
    for turn in GOOD_GAME:
        runner.play(turn)
        member.play(turn)
    assert await totals(member) == {"Mina": [313, 313], "Tom": [313, 313]}
    assert len(listed(await member.open("/history"))) == 2


async def test_a_phone_without_its_cookie_comes_back_and_takes_up_its_match(member, another, invitation):
    (await member.open()).play(*GOOD_GAME[:3])
    again = await accept(another(), invitation, "Tom")
    await again.open(await other_table(again))
    again.tap("Move this match to my device")
    again.tap(action="accept", within=again.dialog)
    assert ((await again.settle()).shows("total"), member.shows("total")) == (18, 0)


async def test_someone_without_a_name_finds_their_games_on_a_new_phone(player, another):
    (await player.start("games=1")).play(*GOOD_GAME)
    again = await accept(another(), await path_of(player, "invite-url"), "I played here without a name")
    assert "My statistics" in (await again.open("/history/stats")).words()
    assert "313" in again.words()


@pytest.mark.parametrize(("name", "offered"), [("Mina", True), ("Tom", False)])
async def test_a_match_whose_host_has_no_name_moves_to_its_players(
    runner, another, invitation, name, offered
):
    (await runner.start("players=Mina,Zoe")).play(GOOD_GAME[0])
    again = await accept(another(), invitation, name)
    await again.open(await other_table(again))
    assert bool(again.all(text="Move this match to my device")) == offered


async def test_a_removed_device_is_out_at_once_on_its_open_pages_too(runner, member, another):
    (await member.open()).play("66666 five_kind")
    tabs = [await another(tab_of=member).open(path) for path in ("/history", "/people", "/scoreboard")]
    pages = [each.user.client for each in (member, *tabs)]
    await remove_the_member(runner)
    assert [list(page.content) for page in pages] == [[]] * 4
    await runner.settle()
    assert b"Mina" not in await backup_file(member)
    assert listed(await member.open("/history")) == []
    assert len(listed(await runner.open("/history"))) == 2


async def test_a_removed_device_loses_its_seat_at_a_members_table(runner, member):
    await runner.start("players=Mina,Tom")
    table = await other_table(member)
    await member.sit(table, 1)
    member.user.navigate.reload = lambda: None  # the simulated browser cannot show a 404
    await remove_the_member(runner)
    page = await (await member.settle()).user.http_client.get(table)
    assert (page.status_code, "was removed from Our family" in page.text) == (404, True)


@pytest.mark.parametrize(("taps", "answer"), [((), 200), (("Replace the invitation too",), 404)])
async def test_a_removal_can_replace_the_invitation(runner, member, invitation, taps, answer):
    await remove_the_member(runner, *taps)
    assert await status(await member.settle(), invitation) == answer


async def test_anyone_can_leave_and_recover_gives_back_the_running(runner, member):
    (await runner.open("/scoreboard")).tap("Leave this scoreboard")
    assert "nobody will" in runner.words(runner.dialog)
    runner.tap(action="accept")
    assert listed(await (await runner.settle()).open("/history")) == []
    assert await status(member, "/history/clear") == 403
    await accept(member, await device_link(member))
    assert await status(member, "/history/clear") == 200


async def test_the_running_can_be_shared(runner, member):
    assert not (await member.open("/scoreboard")).all(text="New invitation")
    (await runner.open("/scoreboard")).tap("Manage")
    runner.tap("Runs the scoreboard too")
    assert member.all(text="New invitation")


async def test_a_renewed_invitation_stops_the_old_one_on_an_open_page_too(runner, another, invitation):
    late = await another().open(invitation)
    late.user.navigate.reload = lambda: None  # the simulated browser cannot show a 404
    runner.tap("New invitation")
    runner.tap(action="accept")
    late.tap(action="accept")
    await late.settle()
    assert (await status(late, invitation), listed(await late.open("/history"))) == (404, [])
    assert await status(late, await path_of(runner, "invite-url")) == 200


async def test_the_standings_link_shows_only_standings_follows_games_and_can_be_turned_off(runner, another):
    path = await path_of(runner, "standings-url")
    tv = await another().open(path)
    assert {each.props["href"] for each in tv.with_prop("href")} <= {"/"}
    await finish(runner, "Mina,Zed")
    assert "Zed" in (await tv.settle()).words()
    tv.user.navigate.reload = lambda: None
    (await runner.open("/scoreboard")).tap("Turn off the standings link")
    assert (list(tv.user.client.content), await status(tv, path)) == ([], 404)
    runner.tap("Turn on the standings link")
    assert await status(tv, await path_of(runner, "standings-url")) == 200


async def test_wrong_invitations_and_standings_links_count_as_guesses(another, invitation):
    guesser = another()
    for n in range(guards.MOST_WRONG_GUESSES):
        assert await status(guesser, f"/{('invite', 'standings')[n % 2]}/{n:012}") == 404
    assert await status(guesser, invitation) == 429


async def test_only_members_see_anything_on_any_route(runner, member, another, invitation):
    (match_id,) = listed(await runner.open("/history"))
    viewer, removed, stranger = (
        await another().open(await path_of(runner, "standings-url")),
        member,
        another(),
    )
    await remove_the_member(runner)
    await runner.settle()
    member = await accept(another(), invitation)
    guest = await another().sit(await (await runner.start("players=Ann,Bob")).share(), 1)
    pages = ["/history", "/history/standings", "/history/stats", "/people", "/new", "/history/standings.csv"]
    pages += [
        "/history/backup.json",
        "/history/games.csv",
        "/history/add",
        "/history/rivals",
        f"/history/{match_id}",
        f"/history/{match_id}/review/1",
    ]
    for path, secret in [*((path, "Mina") for path in pages), ("/scoreboard", invitation)]:
        seen = [secret in (await each.user.http_client.get(path)).text for each in (runner, member)]
        hidden = [
            secret in (await each.user.http_client.get(path)).text
            for each in (guest, viewer, removed, stranger)
        ]
        assert (seen, hidden) == ([True] * 2, [False] * 4), path


async def test_the_server_checks_every_action_of_a_member_and_of_a_removed_device(runner, member, server):
    (await runner.start("players=Mina,Cat")).play("33355 full_house")
    (scoreboard,) = [each for each in server.registry._scoreboards.values() if each.is_shared]
    boss, plain = (Device(server.registry, each.device) for each in scoreboard.devices)
    past, in_play = listed(await runner.open("/history"))[0], boss.table.match
    sheet = lines.read(b"Date,Mina\n2025-01-14,200")
    answers, _ = first_answers(sheet, boss.people, "yahtzee", NOW)
    running = [
        lambda: members.rename(plain, "Mine"),
        lambda: members.renew(plain, "invitation"),
        lambda: members.renew(plain, "standings"),
        lambda: members.turn_off_standings(plain),
        lambda: members.remove(plain, boss.id),
        lambda: members.let_run(plain, boss.id, False),
        lambda: restoring.restore(plain, io.BytesIO(backup_of()), NOW, print),
        lambda: results.import_all(plain, sheet, answers, NOW, print),
        lambda: results.take_back(plain, NOW),
        lambda: history.describe(plain, in_play.id, NOW.date(), "Mine", NOW),
        lambda: history.delete_all(plain, NOW),
        lambda: history.delete(plain, in_play.id, NOW),
        lambda: history.resume(plain, in_play.id, NOW),
        lambda: boss.table.act(plain.id, actions.Key(1), NOW),
        lambda: boss.table.stop_sharing(plain.id),
    ]
    belonging = [
        lambda: results.save(plain, Result(NOW, "yahtzee", ((Seat("X"), 200),)), NOW),
        lambda: history.describe(plain, past, NOW.date(), "Mine", NOW),
        lambda: history.delete(plain, past, NOW),
        lambda: history.amend(plain, scoreboard.copy(past).match, actions.Rename(0, "X"), NOW),
        lambda: people.edit(plain, plain.people.named("Mina").id, "X", 0),
        lambda: people.merge(plain, plain.people.named("Cat"), plain.people.named("Tom")),
        lambda: plain.table.act(plain.id, actions.Key(1), NOW),
        lambda: plain.switch_to(scoreboard),
    ]
    before = await backup_file(runner), scoreboard.cover._replace(backed_up=None)
    for attempts in (running, running + belonging):
        for attempt in attempts:
            with pytest.raises(Refused):
                await attempt()
        members.remove(boss, plain.id)
    assert (await backup_file(await runner.settle()), scoreboard.cover._replace(backed_up=None)) == before


async def test_a_restore_and_delete_all_leave_other_tables_matches_alone(runner, member):
    (await member.open()).play(*GOOD_GAME[:3])
    data = await backup_file(runner)
    member.play(GOOD_GAME[3])
    await restore(runner, data)
    (await runner.open("/history/clear")).tap("Delete all")
    runner.tap(action="accept")
    assert (listed(await runner.settle()), member.shows("total")) == ([], 30)


async def test_undo_does_not_put_a_match_that_was_moved_on_two_tables(runner, member):
    await member.start("players=Cat")
    await runner.open(await other_table(runner))
    runner.tap("Move this match to my device")
    runner.tap(action="accept", within=runner.dialog)
    await runner.settle()
    member.tap(action="undo")
    assert "nothing to undo" in member.alert


async def test_a_scoreboard_with_a_name_outlasts_an_invitation_to_another(another, invitation):
    (phone := await another().open("/scoreboard")).tap("Rename")
    phone.type("Home")
    phone.tap(action="accept")
    assert "Home" in (await (await accept(phone, invitation)).open("/scoreboard")).words()


async def test_a_removal_that_cannot_be_saved_says_so(runner, member, server, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    await runner.open("/scoreboard")
    with monkeypatch.context() as patch:
        patch.setattr(ScoreboardRows, "put", full)
        await remove_the_member(runner)
        assert "cannot be saved" in runner.alert
    await runner.settle()


# Who is who


@pytest.mark.parametrize(("answer", "sams"), [("Same person", {"Sam"}), ("Someone else", {"Sam", "Sam (2)"})])
async def test_it_asks_about_someone_who_is_playing_at_another_table(runner, member, answer, sams):
    await runner.start("players=Sam&games=1")
    (await member.open("/new?players=sam&games=1")).tap(action="accept")
    assert "sam is playing at another table" in member.words(member.dialog)
    member.tap(answer, tag="button")
    for each in (await member.settle(), runner):
        each.play(*GOOD_GAME)
    assert {name.capitalize() for name in await totals(runner)} - {"Mina", "Tom"} == sams


async def test_blank_names_at_two_tables_are_not_one_person(runner, another, invitation):
    for phone in [await accept(another(), invitation) for _ in "ab"]:
        phone.play(*GOOD_GAME)
        await finish(phone, ",")
    standings = (await runner.user.http_client.get("/history/standings.csv")).text
    assert (standings.count('"No name",1,'), "Player" in standings) == (2, False)


@pytest.mark.parametrize("slip_lasts_to_the_end", [False, True])
async def test_a_wrong_seat_leaves_no_trace(player, another, slip_lasts_to_the_end):
    path = await (await player.start("players=Ann,Bob,Cat&games=3")).share()
    player.play(*for_each(3)[:-1])
    guest = await another().sit(path, 2) if slip_lasts_to_the_end else another()
    player.play(GOOD_GAME[-1])
    if not slip_lasts_to_the_end:
        await guest.sit(path, 2)
    guest.menu("Leave the table")
    guest.tap(action="accept", within=guest.dialog)
    await (await guest.settle()).sit(path, 1)
    (await guest.open()).play(*GOOD_GAME)
    assert (await totals(guest))["Cat"] == [313]
    assert ("Bob | Me" in (await guest.open("/people")).words()) == slip_lasts_to_the_end


async def test_a_stranger_with_a_members_name_is_not_that_member(runner, member, another):
    host = await another().start("players=Mina,Tom&games=1")
    await member.sit(await host.share(), 1)
    host.play(*for_each(2))
    assert await totals(runner) == {"Mina": [313], "Tom": [313, 313], "Mina (2)": [313]}


@pytest.mark.parametrize("my_name", ["", "Zed"])
async def test_a_friend_on_my_phone_is_not_me_unless_they_say_so(player, another, my_name):
    phone = await another().open()
    phone.play(*GOOD_GAME)
    await edit(phone, "Me")
    phone.type(my_name)
    phone.tap(action="accept")
    await phone.sit(await (await player.start("players=Ann,Cat&games=1")).share(), 1)
    player.play(*for_each(2))
    assert await totals(phone) == {my_name or "Me": [313], "Ann": [313], "Cat": [313]}
    phone.tap("I am Cat")
    assert await totals(await phone.settle()) == {my_name or "Cat": [313, 313], "Ann": [313]}


async def test_a_seat_that_the_host_gave_to_someone_else_is_no_longer_mine(player, another):
    guest = await another().sit(await (await player.start("players=Ann,Bob&games=1")).share(), 1)
    guest.user.client.delete()
    player.menu("Players")
    player.tap_labelled("Rename: Bob")
    player.type("Cat")
    player.tap(action="accept")
    player.tap(action="cancel")
    player.play(*for_each(2))
    assert await totals(guest) == {}


@pytest.mark.parametrize("answer", ["accept", "cancel"])
async def test_a_new_phone_asks_the_host_for_its_taken_seat(player, another, answer):
    path = await (await player.start("players=Ann,Wes")).share()
    await another().sit(path, 0)
    await another().sit(path, 1)
    new = await another().open(path)
    new.click(new.all(text="That’s me")[1])
    assert "Is this Wes?" in player.words(player.dialog)
    player.tap(action=answer)
    await new.settle()
    assert (bool(new.all(box="ones")), "did not give" in new.alert) == (
        answer == "accept",
        answer == "cancel",
    )


async def test_the_host_is_asked_about_the_seat_that_would_be_given(player, another):
    path = await (await player.start("players=Ann,Bob,Cat")).share()
    await another().sit(path, 1), await another().sit(path, 2)
    new = await another().open(path)
    for button in new.all(text="That’s me")[-2:]:
        new.click(button)
    assert "Is this Cat?" in player.words(player.dialog)
    player.tap(action="menu")
    player.tap(action="cancel")
    player.key("1")
    assert "Is this Cat?" in player.words(player.dialog)


async def test_a_member_is_not_offered_what_they_may_not_do_to_a_match_in_play(runner, member):
    (await runner.start("players=Ann,Bob&games=3")).play(*for_each(2))
    path = f"/history/{listed(await member.open('/history'))[0]}"
    for phone, offered in [(runner, True), (member, False)]:
        await phone.open(path)
        assert {bool(phone.all(text=each)) for each in ("Play on", "Delete", "Date and note")} == {offered}


async def test_the_tally_of_nobodies_leads_to_no_rivalry(runner):
    (await runner.start("players=,&games=1")).play(*for_each(2))
    assert [
        each.props.get("href") for each in (await runner.settle()).all(tag="a") if "tally" in each.classes
    ] == [None]


async def test_the_table_is_told_when_a_seat_is_freed_or_taken_and_players_can_free_it(player, another):
    path = await (await player.start("players=Ann,Bob,Cat")).share()
    bob, cat = await another().sit(path, 1), await another().sit(path, 2)
    player.menu("Players")
    player.click(player.all(text="Free the seat")[0])
    assert "Bob’s seat is free" in cat.words()
    await (await bob.settle()).sit(path, 1)
    assert all("Bob is now playing from their own phone" in each.words() for each in (player, cat))


async def test_a_watcher_is_promised_no_games_when_sharing_stops(player, another):
    path = await (await player.start("players=Ann,Bob")).share()
    watcher = await another().open(f"{path}?watch")
    watcher.user.navigate.reload = lambda: None
    player.menu("Share")
    player.tap("Stop sharing")
    player.tap(action="accept")
    page = (await watcher.user.http_client.get(path)).text
    assert ("no longer shared" in page, "in your history" in page) == (True, False)


async def test_guests_follow_a_match_that_is_moved_and_it_is_listed_once(runner, member, another, invitation):
    (await member.start("players=Ann,Bob,Cat")).play(GOOD_GAME[0])
    table = await member.share()
    guest = await another().sit(table, 1)
    cat = await accept(another(), invitation)
    await cat.sit(await other_table(cat), 2)
    await runner.open(await other_table(runner))
    runner.tap("Move this match to my device")
    runner.tap(action="accept", within=runner.dialog)
    await runner.settle()
    (await guest.open(table)).play(GOOD_GAME[0])
    (await cat.settle()).play(GOOD_GAME[0])
    assert (runner.shows("player"), runner.box("ones")) == ("Ann", ("locked", 3))
    assert (await (await accept(another(), invitation)).open("/scoreboard")).words().count("Ann, Bob") == 1


async def test_a_members_own_name_is_asked_about_while_it_plays_at_another_table(runner, member):
    (await runner.start("players=Mina,Tom")).play(GOOD_GAME[0])
    (await member.open("/new?players=Tom,Rex")).tap(action="accept")
    assert "Tom is playing at another table" in member.words()


async def test_renaming_a_seat_that_has_finished_a_game_asks_first(runner):
    (await runner.open()).menu("Players")
    runner.tap_labelled("Rename: Tom")
    runner.type("Zoe")
    runner.tap(action="accept")
    assert "Tom’s finished games" in runner.words(runner.dialog)
    assert "Zoe" not in await totals(runner)
    runner.tap(action="accept")
    assert (await totals(runner))["Zoe"] == [313]


@pytest.mark.parametrize("company", ["players=Mina,Tom", "players=Mina&computer=easy&dice=real"])
async def test_joining_for_the_rematch_leaves_the_result_as_it_was(player, another, company, monkeypatch):
    monkeypatch.setattr(computer, "PAUSES", dict.fromkeys(computer.PAUSES, 0))
    table = await (await player.start(f"{company}&games=1")).share()
    for turn in GOOD_GAME:
        (await player.settle()).play(*[turn] * (1 if "computer" in company else 2))
    before = (await player.settle()).words(player.dialog)
    (guest := await another().open(table)).type("Kim")
    guest.tap(action="accept")
    assert (await player.settle()).words(player.dialog) == before
