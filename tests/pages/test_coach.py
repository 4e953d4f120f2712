import re
from decimal import Decimal
from random import Random

import pytest
from nicegui import ui

from tests.notation import GOOD_GAME, backup_of, finished, for_each, match
from tests.pages.test_history import restore
from yahtzee_ui import coach
from yahtzee_ui.game.actions import Lock, NextGame
from yahtzee_ui.rules import RULE_SETS

SWITCH = "Best move"


@pytest.fixture(autouse=True)
def solved():
    coach.solution("yahtzee")


def read(player, within=None):
    """The words, with the faces of the dice that are drawn among them."""
    parts = [
        each.props["aria-label"] if "dice-row" in each.classes else getattr(each, "text", "")
        for each in player.all(within)
    ]
    return " ".join(" ".join(parts).split())


def advised(player):
    return [
        each.props.get("data-box", each.props.get("data-die")) for each in player.with_prop("data-advised")
    ]


async def test_the_mark_is_on_the_dice_to_rethrow_and_the_line_says_what_to_do(player):
    (await player.open()).key("63353")
    assert advised(player) == []
    player.coach(SWITCH)
    assert advised(player) == [0, 3]
    assert "Tap the ★ dice, then rethrow them Keep 3 3 3 · 52% for 4 or more 3s" in read(player)
    player.tap(die=0)
    player.tap(die=1)
    assert advised(player) == [1, 3]
    player.tap(die=1)
    player.tap(die=3)
    assert (advised(player), "tap in their new faces" in player.words()) == ([], True)


async def test_keying_only_the_new_faces_says_what_is_wanted(player):
    (await player.open()).coach(SWITCH)
    player.key("63353" + "31")
    assert "go back with ⌫, and first tap the dice that you rethrew" in player.words()


@pytest.mark.parametrize("dice", ["real", "screen"])
async def test_players_who_tap_only_what_is_marked_give_up_nothing(player, dice):
    random, said = Random(4), ""
    await player.start(f"players=Ann,Bob&rules=yacht&games=1&dice={dice}")
    player.setting("Ask before taking a 0")
    player.coach(SWITCH)
    while not (await player.settle()).dialog:
        said += player.words()
        if marked := player.with_prop("data-advised"):
            player.click(marked[0])
        else:
            player.key(random.choices("123456", k=player.dice.count("-")))
    assert "You need" in said or "Playing to win" in said
    review = player.one(text="Review the game").props["href"]
    for seat in (0, 1):
        words = (await player.open(f"{review}?seat={seat}")).words()
        assert ("Given up | 0.0" in words, "mistake" in words, "might" in words) == (True, False, False)


async def test_the_quiet_coach_says_afterwards_what_a_choice_cost(player):
    await player.start("dice=real")
    player.coach("Afterwards")
    player.key("63353")
    assert (advised(player), "Keep" in player.words()) == ([], False)
    player.tap(die=1)
    player.key("4")
    assert re.search(r"Keep 3 3 5 6 cost [\d.]+ points. Better: Keep 3 3 3", read(await player.settle()))
    player.play("23456 large_straight")
    assert "40 in Large straight was the best choice" in (await player.settle()).words()
    player.play("63353 threes")
    assert "With a roll left, this was better: Keep 3 3 3" in read(await player.settle())
    player.score("chance 20")
    assert "The coach needs the dice" in player.words()


async def last_turn(player, *settings):
    """Ben leads by 10 after two games. He has 289 and Chance open, and Anna has ended on 318."""
    but_chance = for_each(2)[:-2]
    steps = [*but_chance, Lock("chance", 10), Lock("chance", 20), NextGame(), *for_each(2), NextGame()]
    state = match(*steps, *but_chance, Lock("chance", 29), names=("Anna", "Ben"))
    await restore(player, backup_of(in_play=state))
    await player.open()
    for setting in settings:
        player.coach(setting)
    return await player.settle()


async def test_the_last_game_is_played_for_the_match(player):
    await last_turn(player, "Chances of winning")
    assert "Match: You need 20 to pass Anna" in player.words()
    assert re.search(r"Match \d+ · 84%", player.words())
    player.coach(SWITCH)
    player.key("55544")
    assert "23 in Chance · 100% to win the match" in (await player.settle()).words()
    assert player.shows("chance") == 100
    player.lock("chance")
    words = (await player.settle()).words(player.dialog)
    assert "3 games added up" in words
    assert ("Ben wins!" in words, "Chances of winning the match" in words) == (True, True)
    (chart,) = player.user.find(ui.echart).elements
    assert [line["data"][-1] for line in chart.options["series"]] == [[13, 0], [13, 100]]
    assert (
        "Round 13"
        not in (await player.open(player.one(text="Review the game").props["href"] + "?seat=1")).words()
    )


async def test_earlier_games_say_that_the_chances_are_their_own(player):
    (await player.start("players=Ann,Bob,Cat")).coach("Chances of winning")
    assert re.findall(r"Game (\d+)%", (await player.settle()).words()) == ["34", "33", "33"]
    player.play(*for_each(3, GOOD_GAME[:10]))
    assert re.search(r"This game: You need about \d+ to pass Bob", (await player.settle()).words())


async def test_a_keep_is_judged_with_both_chances_and_the_result_has_no_coaching(player):
    await last_turn(player, "Afterwards")
    player.key("55544")
    player.tap(die=0)
    player.key("1")
    assert re.search(r"cut your chance from 100% to \d\d%", read(await player.settle()))
    player.lock("chance")
    assert "With a roll left" not in read(await player.settle(), player.dialog)


async def test_one_tap_lists_the_top_choices(player):
    (await player.open()).coach(SWITCH)
    player.key("23456")
    assert advised(player) == ["large_straight"]
    assert "40 in Large straight · expect 262" in player.words()
    player.click(next(each for each in player.all(tag="button") if "coach-line" in each.classes))
    assert "Large straight 0.0 Keep 2 3 4 5" in read(player, player.dialog)


async def test_chances_show_on_the_chips_and_as_a_chart_at_the_end(player):
    await player.start("players=Ann,Bob&games=1")
    assert not player.all(show="chance")
    player.coach("Chances of winning")
    assert (await player.settle()).shows("chance") == 50
    player.play("66666 five_kind")
    assert (await player.settle()).shows("chance") < 30
    player.play("12346 five_kind", *for_each(2, [*GOOD_GAME[:11], GOOD_GAME[12]]))
    swung = "The turn that swung it: round 1, Ann, 50 in Yahtzee (50% → "
    assert swung in (await player.settle()).words(player.dialog)
    await player.open(player.one(text="Review the game").props["href"].partition("/review")[0])
    player.trigger(player.all(tag="details")[0], "toggle", [])
    assert swung in (await player.settle()).words()


async def test_the_chart_names_each_round_once_even_with_a_latecomer(player):
    (await player.start("players=Ann,Bob&games=1")).play(*for_each(2, GOOD_GAME[:3]))
    player.coach("Chances of winning")
    player.menu("Players")
    player.tap(action="add-player")
    player.type("Cat")
    player.tap(action="accept")
    player.tap(action="cancel")
    turns = {"Ann": list(GOOD_GAME[3:]), "Bob": list(GOOD_GAME[3:]), "Cat": list(GOOD_GAME)}
    while any(turns.values()):
        player.play(turns[player.shows("player")].pop(0))
    await player.settle()
    (chart,) = player.user.find(ui.echart).elements
    along = [at for at, _ in chart.options["series"][0]["data"]]
    assert (along, chart.options["xAxis"]["interval"]) == ([turn / 3 for turn in range(40)], 1)


async def test_a_solo_player_sees_the_chance_of_a_new_record(player):
    (await player.open()).play(*GOOD_GAME)
    player.tap(action="accept")
    player.coach("Chance of a new record")
    assert 10 < (await player.settle()).shows("chance") < 18
    assert "for a record" in player.words()
    player.play(*GOOD_GAME[:-1], "66666 chance")
    await player.open(player.one(text="Review the game").props["href"].partition("/review")[0])
    player.trigger(player.all(tag="details")[0], "toggle", [])
    assert (await player.settle()).words().count("Chance of a new record · Game") == 1


async def test_the_host_decides_and_everyone_sees_it(player, another):
    await player.start("players=Ann,Bob")
    guest = await another().sit(await player.share(), 1)
    guest.menu("Rules and coach")
    assert not guest.all(text=SWITCH)
    player.coach(SWITCH)
    assert "Ann | 0 | →255 | Bob | 0 | →255" in guest.words()


async def test_the_result_leads_to_a_review(player):
    (await player.open()).play(*GOOD_GAME)
    words = (await player.open(player.one(text="Review the game").props["href"])).words()
    assert "Every graded decision was the best" not in words
    assert "Not graded: whether to roll again" in words
    assert "Luck, and what was not graded" in words


async def test_a_review_opens_while_a_latecomer_waits_between_the_players(player):
    (await player.start("players=Ann,Bob&games=3")).play(*for_each(2))
    review = player.one(text="Review the game").props["href"]
    player.tap(action="cancel")
    player.menu("Players")
    player.tap(action="add-player")
    player.type("Cat")
    player.tap(action="accept")
    player.tap_labelled("Move up: Cat")
    assert "Ann | Bob" in (await player.open(review)).words()


@pytest.mark.parametrize(("way", "said"), [("screen", "Luck"), ("real", "Not graded")])
async def test_a_review_says_what_it_could_judge(player, way, said):
    played = finished(Random(3), way=way, box_first=True, length=1)
    await restore(player, backup_of(played))
    assert said in (await player.open(f"/history/{played.id}/review/1")).words()


async def test_no_review_is_offered_for_a_game_without_dice(player):
    (await player.start("rules=yacht")).score(*(f"{box} 0" for box in RULE_SETS["yacht"].boxes))
    assert ("Not yet" in player.words(), "Review" in player.words()) == (True, False)


@pytest.mark.parametrize(("seed", "way"), list(enumerate(["screen", "real"] * 2)))
async def test_a_review_lists_every_mistake_and_adds_up_as_shown(player, seed, way):
    played = finished(Random(seed), way=way, length=1, names=("Ann", "Bob"))
    await restore(player, backup_of(played))
    await player.open(f"/history/{played.id}/review/1")
    *parts, total = (Decimal(each.text.replace("−", "-").lstrip("= ")) for each in player.all(tag="dd"))
    costs = [Decimal(each.text.replace("−", "-")) for each in player.all(tag="b")]
    assert (sum(parts), sum(costs), len(costs) > 5) == (total, parts[2], True)
    assert re.match(
        r"Review Ann Bob [\w ]+: in round \d+, “.+” was better than", read(player, player.one(tag="main"))
    )
    assert "−0.0" not in player.words()
    await player.open("/history/stats?player=Ann")
    assert "Points given up in each game" in (await player.settle()).words()


async def test_a_verdict_names_its_player_once_the_next_is_to_play(player):
    (await player.start("players=Ann,Bob")).coach("Afterwards")
    await player.settle()
    player.play("66666 five_kind")
    assert "| Ann:" in (await player.settle()).words()
