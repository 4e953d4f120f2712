"""Marks are saved, and copies from different releases are compared by them, so they never change."""

import pytest

from tests.notation import correct, match, play
from yahtzee_ui.game import actions

MARKS = [
    ("33355 full_house", "d199d0"),
    (actions.Lock("chance", 22), "289efb"),
    (actions.Undo(), "dd0788"),
    (actions.Redo(), "daef88"),
    (correct("ones", "11145"), "247ae2"),
    (correct("ones", 4, to_box="twos"), "1f4472"),
    (actions.SetSavedRolls(0, 1), "b231c1"),
    (actions.NextGame(), "3c2f91"),
    (actions.Rename(1, "민지", "a" * 32), "f68e46"),
    (actions.AddPlayer("O'Neil", catch_up=False), "d5f9b3"),
    (actions.AddPlayer("", computer="fair"), "f3716f"),
    (actions.Remove(2), "3fb9df"),
    (actions.Retire(0), "62ea07"),
    (actions.Retire(0, retired=False), "d8737c"),
    (actions.MoveUp(1), "1cece1"),
    (actions.Skip(), "360e94"),
]


def mark_of(step):
    names, saves = ("Ann", "Bob", "Cat"), isinstance(step, actions.SetSavedRolls)
    before = match("11123 ones", "22245 twos", actions.Undo(), names=names) if not saves else None
    before = before or match("111234 ones", names=names, rules="maxi-yatzy:rolls=saved")
    if isinstance(step, str | actions.Lock):
        before = match("11123 ones", names=names)
    return play(before, step).trail.removeprefix(before.trail)


@pytest.mark.parametrize(("step", "mark"), MARKS, ids=str)
def test_each_change_leaves_the_mark_that_it_was_released_with(step, mark):
    assert mark_of(step) == mark
