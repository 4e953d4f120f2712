"""Several devices on one scoreboard: its invitation, its links and its running."""

import math
import sqlite3

import pytest

from tests.notation import GOOD_GAME
from tests.pages.family import accept, finish, path_of, status
from tests.pages.test_finding_games import runner_link
from tests.pages.test_history import listed
from tests.pages.test_people import totals
from yahtzee_ui.game import codes
from yahtzee_ui.store import merging
from yahtzee_ui.ui.server import guards


async def test_someone_who_plays_alone_meets_none_of_it(player):
    await player.open()
    player.tap(action="menu")
    words = player.words().replace("Yahtzee scoreboard", "").lower()  # That is the app's name.
    assert not any(word in words for word in ("scoreboard", "member", "playing now"))


async def test_an_invitation_says_whose_it_is_and_changes_nothing_until_it_is_accepted(another, invitation):
    phone = await another().open(invitation)
    assert all(part in phone.words() for part in ("Our family", "Mina"))
    assert listed(await phone.open("/history")) == []
    await accept(phone, invitation)
    assert len(listed(await phone.open("/history"))) == 1
    assert "My scoreboard" not in phone.words()


async def test_a_scoreboard_without_a_name_is_called_after_its_only_player_or_nobody(player, another):
    invitation = await path_of(await finish(player, "Mina"), "invite-url")
    assert "Mina’s scoreboard" in player.words()  # as it is printed for the fridge
    await finish(await accept(another(), invitation), "Zed")
    assert "Shared scoreboard" in (await another().open(invitation)).words()


@pytest.mark.parametrize(
    ("typed", "games"), [("Zed", {"Zed": [313], "Tom": [313]}), ("tom", {"Tom": [313, 313]})]
)
async def test_a_name_can_be_typed_on_the_invitation(runner, another, invitation, typed, games):
    (phone := await another().open(invitation)).tap("Mina")
    phone.type(typed)
    phone.tap(action="accept")
    if typed == "tom":
        phone.tap("Same person", tag="button")
    (await phone.settle()).play_through(*GOOD_GAME)
    assert await totals(runner) == {"Mina": [313], **games}


async def test_an_invitation_can_be_typed_and_has_fifty_bits(another, invitation):
    phone = await another().open("/join")
    phone.type(f"{invitation[8:12]} {invitation[12:16]}-{invitation[16:]}".lower())
    phone.tap(action="accept")
    assert "Our family" in (await phone.settle()).words()
    assert len(invitation[8:]) * math.log2(len(codes.LETTERS)) >= 50


async def test_each_member_has_a_match_and_all_share_the_history(runner, member):
    (await runner.start("players=Mina")).play("33355 full_house")
    (await member.open()).play_through(*GOOD_GAME)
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
    phone.play_through(*GOOD_GAME)
    phone.tap(action="accept")
    phone.play("33355 full_house")
    await accept(phone, invitation, "Tom", "Bring my 1 match along")
    assert (await totals(runner))["Tom"] == [313, 313]
    assert (phone.shows("game"), phone.box("full_house")) == (2, ("locked", 25))
    assert "My scoreboard" not in (await phone.open("/history")).words()


async def test_someone_without_a_name_finds_their_games_on_a_new_phone(player, another):
    (await player.start("games=1")).play_through(*GOOD_GAME)
    again = await accept(another(), await path_of(player, "invite-url"), "I played here without a name")
    assert "My statistics" in (await again.open("/history/stats")).words()
    assert "313" in again.words()


async def test_the_only_runner_can_leave_once_recover_has_made_another(runner, member):
    (await runner.open("/scoreboard")).tap("Leave this scoreboard")
    assert "run it first" in runner.words(runner.dialog) and not runner.all(action="accept")
    assert await status(member, "/history/clear") == 403
    await accept(member, runner_link(member))
    assert await status(member, "/history/clear") == 200
    (await runner.open("/scoreboard")).tap("Leave this scoreboard")
    runner.tap(action="accept")
    assert listed(await (await runner.settle()).open("/history")) == []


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
    assert {each.props["href"].partition("?")[0] for each in tv.with_prop("href")} <= {"/", path}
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


async def test_a_scoreboard_with_a_name_outlasts_an_invitation_to_another(another, invitation):
    (phone := await another().open("/scoreboard")).tap("Rename")
    phone.type("Home")
    phone.tap(action="accept")
    assert "Home" in (await (await accept(phone, invitation)).open("/scoreboard")).words()


async def test_bringing_games_along_is_all_or_nothing(runner, another, invitation, monkeypatch):
    def full(*args):
        move_all(*args)
        raise sqlite3.OperationalError("database or disk is full")

    move_all, phone = merging.move_all, await finish(await finish(another(), "Zed"), "Zed")
    monkeypatch.setattr(merging, "move_all", full)
    await accept(phone, invitation, "Bring my 2 matches along")
    assert "not saved" in phone.alert
    assert (await totals(phone), "Zed" in await totals(runner)) == ({"Zed": [313, 313]}, False)


async def test_the_name_of_who_runs_it_gives_no_rights_and_the_page_says_what_to_do(
    runner, another, invitation
):
    (await runner.open("/scoreboard")).tap("Say who I am")
    runner.click(runner.one(text="Mina", within=runner.dialog))
    await runner.settle()
    phone = await accept(another(), invitation, "Mina")
    assert await status(phone, "/history/clear") == 403
    assert "yahtzee-ui recover" in (await phone.open("/scoreboard")).words()
    assert not phone.all(action="manage")


async def test_taking_the_name_of_someone_who_has_a_device_is_asked_about(runner, member):
    (await runner.open("/scoreboard")).tap("Say who I am")
    runner.click(runner.one(text="Tom", within=runner.dialog))
    assert "Tom has a device already" in (await runner.settle()).words(runner.dialog)
    runner.tap(action="accept")
    assert not (await runner.settle()).all(text="Say who I am")


async def test_a_nameless_device_becomes_the_player_that_it_says_it_is(player):
    (await player.start("players=Mum,Ann")).menu("Play in this match")
    for name in ("Ann", "Mum"):
        player.click(player.one(text=name, within=player.dialog).parent_slot.parent)
    player.tap(action="cancel")
    assert "Mum’s scoreboard" in (await (await player.settle()).open("/scoreboard")).words()


async def test_bringing_matches_along_says_that_the_bin_comes_too(another, invitation):
    other = await finish(await finish(another(), "Ivy"), "Ivy")
    assert "deleted matches" not in (await other.open(invitation)).words()
    (await other.open("/history/" + listed(await other.open("/history"))[0])).tap(action="delete")
    assert "deleted matches would come" in (await (await other.settle()).open(invitation)).words()
