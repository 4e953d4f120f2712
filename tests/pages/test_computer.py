import asyncio

import pytest

from tests.notation import GOOD_GAME
from yahtzee_ui.rules import RULE_SETS, rule_set
from yahtzee_ui.scoreboard import computer


def pace(monkeypatch, seconds):
    monkeypatch.setattr(computer, "PAUSES", dict.fromkeys(computer.PAUSES, seconds))


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    pace(monkeypatch, 0)


def turns(server):
    (table,) = [each for each in server.registry.matches.values() if each.match.last_turn]
    return [turn.seat for turn in table.match.game.turns]


async def test_it_plays_once_for_several_tabs_a_guest_and_a_refresh(player, another, server):
    await player.start("players=Ann,Bob&computer=fair")
    guest = await another().open(path := await player.share())
    assert [each.text for each in guest.with_prop("data-seat")] == ["Ann", "Bob"]
    await guest.sit(path, 1)
    tab = await another(tab_of=player).open()
    player.score("chance 20")
    guest.score("chance 21")
    await tab.open()
    await player.settle()
    assert turns(server) == [0, 1, 2]
    assert all("Fair bot took" in each.words() for each in (player, guest, tab))
    guest.tap(action="undo")
    assert (turns(server), player.shows("player")) == ([0], "Bob")


async def test_any_tap_hurries_it_and_none_plays_for_it(player, server, monkeypatch):
    pace(monkeypatch, 600)
    await player.start("players=&computer=easy")
    for box, tap in [("ones", {"action": "hurry"}), ("twos", {"box": "chance"}), ("threes", {"die": 0})]:
        player.score(f"{box} 0")
        await asyncio.sleep(0)
        assert player.dice == "-----"
        player.tap(**tap)
        await player.settle()
        assert (player.alert, "Your turn" in player.words()) == ("", True)
    assert turns(server) == [0, 1] * 3


async def test_it_sets_no_record_and_has_a_tally_but_no_rank(player):
    await player.start("players=Ann&computer=best&rules=yacht&games=1")
    for box in RULE_SETS["yacht"].boxes:
        player.score(f"{box} 0")
        await player.settle()
    assert "Take on" not in player.words()
    assert "Best bot wins!" in player.words(player.dialog)
    assert "Best bot leads 1–0 in games" in player.words(player.dialog)
    await player.start("players=Ann&rules=yacht")
    assert "Best 0" in player.words()
    words = (await player.open("/history/standings")).words()
    assert ("bot" in words, "Ann | 0–1" in words) == (False, True)
    assert "Win rate" not in [each.props["title"] for each in player.with_prop("title")]
    assert "the wins above are against people" in words
    assert "Best bot | 0–1" in (await player.open("/history/stats")).words()
    assert "bot" not in (await player.open("/people")).words()


async def test_beating_a_level_invites_the_next(player):
    await player.start("players=Ann&computer=easy&rules=yacht:rolls=1&games=1")
    for box in rule_set("yacht").boxes.values():
        player.score(f"{box.key} {max(box.holds)}")
        await player.settle()
    player.tap("You beat Easy bot. Take on Fair bot")
    assert (player.dialog, "Fair bot" in player.words(), "Easy bot" in player.words()) == (None, True, False)


async def test_its_last_dice_stay_in_sight_until_the_next_roll(player):
    await player.start("players=Ann&computer=easy")
    player.score("chance 20")
    status = (await player.settle()).one(roomy="")
    assert len([each for each in player.all(status) if "data-pips" in each.props]) == 5
    player.key("12345")
    assert not player.all(roomy="")


async def test_the_quick_pace_is_remembered(player, monkeypatch):
    pace(monkeypatch, 600)
    monkeypatch.setattr(computer, "QUICK", 0)
    await player.start("players=Ann&computer=easy")
    player.setting("Quick computer turns")
    await player.start("players=Ann&computer=fair")
    player.score("chance 20")
    assert "Fair bot took" in (await player.settle()).words()


async def test_set_up_and_players_add_it(player):
    await player.open("/new?computer=genius")
    assert "no level “genius”" in player.alert
    player.tap("Computer")
    player.tap(computer="easy")
    player.tap("Real dice")
    player.tap(action="accept")
    (await player.settle()).play(GOOD_GAME[0])
    await player.settle()
    player.menu("Players")
    player.tap(action="add-player")
    assert [each.text for each in player.with_prop("data-computer")] == ["Fair", "Best"]
    player.tap(computer="best")
    player.tap(action="cancel")
    player.play(GOOD_GAME[1])
    assert "Best bot took" in (await player.settle()).words()
    await player.start("players=Ann")
    assert "bot" not in player.words()


async def test_an_undo_that_crosses_its_roll_still_counts(player, server, monkeypatch):
    monkeypatch.setattr(computer, "PAUSES", dict.fromkeys(computer.PAUSES, 600) | {"first": 0})
    await player.start("players=Ann&computer=easy")
    player.score("chance 20")
    stamp = player.stamp
    while "-" in player.dice:
        await asyncio.sleep(0.01)
    player.tap(action="undo", stamp=stamp)
    assert (player.alert, player.shows("player"), player.shows("total")) == ("", "Ann", 0)


async def test_a_match_that_only_it_has_played_in_stays_out_of_the_history(player):
    await player.start("players=Ann&computer=easy")
    player.menu("Players")
    player.tap_labelled("Move up: Easy bot")
    assert "Easy bot took" in (await player.settle()).words()
    await player.start("players=Ann")
    assert "bot" not in (await player.open("/history")).words()
