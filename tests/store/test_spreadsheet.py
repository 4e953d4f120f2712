import csv
import io

import pytest

from tests.notation import GOOD_GAME, match
from yahtzee_ui.files import spreadsheet
from yahtzee_ui.game import People
from yahtzee_ui.game.actions import ChangeDice, Lock, NextGame, Throw
from yahtzee_ui.store.cards import cards_of
from yahtzee_ui.store.format import Copy
from yahtzee_ui.text import LANGUAGES


def rows(state):
    people, state = People("0" * 32).seating(state)
    data = (
        spreadsheet.opening(spreadsheet.HEADER)
        + spreadsheet.lines(spreadsheet.game_rows(cards_of(Copy(state)), people, LANGUAGES["en"]))
    ).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_row_for_each_game_with_every_box():
    first, second = rows(match(*GOOD_GAME, NextGame(), "66666 five_kind", NextGame(), names=['민지, "MJ"']))
    wanted = {
        "player": '민지, "MJ"',
        "date": "2026-03-01 00:30",
        "sixes": "18",
        "upper_bonus": "35",
        "total": "313",
    }
    assert wanted.items() <= first.items()
    assert (first["status"], second["status"], second["ones"]) == ("finished", "stopped", "")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1"])
def test_no_name_becomes_a_formula(name):
    (row,) = rows(match("12345 chance", names=[name]))
    assert row["player"] == row["person"] == f"'{name.strip()}"


def test_each_card_says_which_dice_it_was_played_with():
    state = match("11123 ones", "11123 ones", ChangeDice(on_screen=True), Throw(), Lock("twos"), names="AB")
    assert [row["dice"] for row in rows(state)] == ["mixed", "real"]
