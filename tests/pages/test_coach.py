from random import Random

import pytest

from tests.notation import GOOD_GAME, backup_of, finished
from tests.pages.test_history import restore
from yahtzee_ui import coach

SWITCH = "Coach: show the best move"


@pytest.fixture(autouse=True)
def solved():
    coach.solution("yahtzee")


def advised(player):
    return [
        each.props.get("data-box", each.props.get("data-die")) for each in player.with_prop("data-advised")
    ]


async def test_the_coach_is_off_until_asked(player):
    (await player.open()).key("33356")
    assert advised(player) == []
    player.setting(SWITCH)
    assert advised(player) == ["threes", 0, 1, 2]
    assert "Best box if you stop now: Threes | Keep 3 3 3 · expect 260" in player.words()


async def test_the_keep_stays_marked_while_dice_go_into_the_cup(player):
    (await player.open()).setting(SWITCH)
    player.key("33356")
    player.tap(die=4)
    assert advised(player) == [0, 1, 2]


async def test_one_tap_lists_the_top_choices(player):
    (await player.open()).setting(SWITCH)
    player.key("23456")
    player.tap("Large straight · expect 262")
    words = player.words(player.dialog)
    assert "Large straight | 261.5 | – | Keep 2 3 4 5" in words
    assert "chance of winning" in words


async def test_the_host_decides_and_everyone_sees_it(player, another):
    await player.start("players=Ann,Bob")
    guest = await another().sit(await player.share(), 1)
    guest.menu("Settings and rules")
    assert not guest.all(text=SWITCH)
    player.setting(SWITCH)
    assert "Ann | 0 | →255 | Bob | 0 | →255" in guest.words()
    assert "Coach on" in guest.words()


async def test_the_result_leads_to_a_review(player):
    (await player.open()).play(*GOOD_GAME)
    words = (await player.open(player.one(text="Review the game").props["href"])).words()
    assert "Costliest decisions" in words
    assert "Luck" not in words


@pytest.mark.parametrize(("way", "said"), [("screen", "Luck"), ("scores", "Not graded")])
async def test_a_review_says_what_it_could_judge(player, way, said):
    played = finished(Random(3), way=way, length=1)
    await restore(player, backup_of(played))
    assert said in (await player.open(f"/history/{played.id}/review/1")).words()
