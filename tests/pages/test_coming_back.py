"""The pages of matches apart, today's dice and practice."""

from random import Random

import pytest

from tests.notation import GOOD_GAME, backup_of, finished
from tests.pages.family import accept, open_matches, path_of, status
from tests.pages.test_history import restore
from yahtzee_ui.text import text_for
from yahtzee_ui.views.review import trend_line


def turn(player):
    player.tap(action="roll")
    boxes = (each for each in player.with_prop("data-box") if each.props["data-state"] == "preview")
    player.lock(next(boxes).props["data-box"])


@pytest.fixture
async def mina(another, runner, member):
    return await accept(another(), await path_of(runner, "invite-url"), "Mina")


async def test_a_match_apart_takes_three_taps_and_finds_the_other(mina, member, another):
    await mina.open("/new")
    for text in ("Tom", "On screen", "Start"):
        mina.tap(text)
    address = (await mina.settle()).address
    assert await open_matches(member) == {address: False} and "Your turn" not in member.user.client.title
    turn(mina)
    assert "Your turn" in member.user.client.title and "Your turn" not in mina.user.client.title
    assert mina.one(action="nudge").props["data-copy"].endswith(address)
    assert await status(another(), address) == 404
    assert "Mina took" in (await member.open("/")).words()
    await mina.start("players=Mina,Tom&dice=screen&games=1")
    second = mina.address
    turn(mina)
    turn(member)
    assert member.one(action="next-match").props["href"] == second
    member.menu("Give up")
    member.tap(action="accept")
    assert "counts for nobody" in member.words() and "retired" in member.words(member.dialog)
    assert "Tom gave up" in member.words() and await open_matches(mina) == {second: False}


async def test_a_friend_who_gives_up_before_a_turn_is_not_asked_to_keep_the_game(mina, another):
    await mina.open("/new?players=Mina,Pat&dice=screen")
    mina.tap("Apart")
    mina.tap(action="accept")
    pat = await another().sit(await (await mina.settle()).share(), 1)
    turn(mina)
    pat.menu("Give up")
    pat.tap(action="accept")
    assert "counts for nobody" in pat.words() and "I am Pat" not in pat.words()


async def test_members_can_still_pass_one_phone_round(mina):
    await mina.open("/new?players=Mina,Tom&dice=screen")
    mina.tap("Apart")  # It was on.
    mina.tap(action="accept")
    await mina.settle()
    await mina.start("dice=screen")  # The choice is remembered.
    turn(mina)
    turn(mina)
    mina.tap(action="undo")
    assert "Took back Tom’s" in mina.words()


async def test_a_friend_from_outside_needs_only_the_link(player, another):
    (await player.start("players=Ann,Sam&dice=screen&games=1&apart=1")).tap(seat=0)
    path = "/table/" + (await player.settle()).shows("table-url").rsplit("/", 1)[1]
    player.tap(action="cancel")
    turn(player)
    friend = await another().sit(path, 1)
    turn(friend)
    assert "Sam took" in player.words() and "Your turn" in player.user.client.title


async def test_todays_dice_are_hidden_until_one_has_played_them(mina, member, server):
    await mina.open("/daily")
    for _ in range(13):
        turn(mina)
    (played,) = [each.match for each in server.registry.matches.values() if each.match.day]
    for path in ("/match/{}?watch", "/history/{}", "/history/{}/review/1"):
        answer = await member.user.http_client.get(path.format(played.id), follow_redirects=False)
        assert answer.headers["location"] == "/daily"
    assert f"Mina {played.results[0]}" in (await member.open("/matches")).words()
    for phone, sees_boxes in ((member, False), (mina, True)):
        words = (await phone.open("/history/stats?player=Mina")).words()
        assert "Games | 2" in words and ("From the 1 game with box scores" not in words) == sees_boxes
    words = (await (await mina.open("/daily")).settle()).words()
    assert all(each in words for each in ("1 day in a row", "The coach scored", "Fewest points given up"))
    assert (await mina.open("/")).box("ones")[0] == "open"


async def test_practice_serves_the_costliest_mistake_and_changes_no_history(player):
    (await player.start("games=1")).play("66666 ones", *GOOD_GAME[1:])
    await player.settle()
    before = (await player.user.http_client.get("/history/games.csv")).text
    assert (await player.open("/practise")).dice == "66666"
    player.tap(box="ones")
    assert "Not the best" in (await player.settle()).words(player.dialog)
    review = next(
        each for each in (await player.open("/history")).with_prop("href") if "match" in each.classes
    )
    await player.open(review.props["href"] + "/review/1")
    assert "in round 1," in player.words()
    await player.open(next(each for each in player.all(tag="a") if "decision" in each.classes).props["href"])
    player.tap(box="five_kind")
    assert "Right!" in (await player.settle()).words(player.dialog)
    await player.open("/practise")
    assert not player.all(die=0) or player.dice != "66666"
    assert (await player.user.http_client.get("/history/games.csv")).text == before
    assert (await player.open("/")).box("ones") == ("locked", 0)


async def test_a_mistake_against_rivals_costs_in_practice_what_it_did_in_the_review(player):
    played = finished(Random(1), names=["Ann", "Bob"], way="screen")
    await restore(player, backup_of(played))
    await (await player.open(f"/history/{played.id}/review/3?seat=1")).settle()
    rows = [each for each in player.all(tag="a") if "decision" in each.classes]
    costs = {row.props["href"]: player.one(within=row, tag="b").text for row in rows}
    address = next(each for each in costs if each.endswith("-0"))  # No roll was left, so a box was taken.
    await player.open(address)
    player.tap(box=played.games[2].turns_of(1)[int(address.split("-")[-2]) - 1].box)
    assert costs[address] in (await player.settle()).words(player.dialog)


async def test_the_turns_of_several_others_are_listed_on_coming_back(mina, member, another):
    address = (await mina.start("players=Mina,Tom,Sam&dice=screen&games=1&apart=1")).address
    sam = await another().sit("/table/" + mina.shows("table-url").rsplit("/", 1)[1], 2)
    mina.tap(action="cancel")
    turn(mina)
    (await member.open(address)).tap(action="roll")
    member.tap(box="chance")
    turn(sam)
    said = (await mina.open("/")).words(mina.dialog)
    assert "Tom · Chance" in said and "Sam · " in said and "Mina" not in said


@pytest.mark.parametrize(
    ("losses", "said"),
    [([9, 9, 9, 4, 4, 4], "less"), ([4, 4, 4, 9, 9, 9], "more"), ([5] * 7, "as much"), ([9, 9, 1, 1], None)],
)
def test_a_page_says_whether_someone_gives_up_less(losses, said):
    line = trend_line(text_for("en", ""), losses)
    assert said in line if said else not line
