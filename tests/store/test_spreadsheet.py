import csv
import io

import pytest

from tests.notation import GOOD_GAME, match
from yahtzee_ui.game.actions import NextGame
from yahtzee_ui.store import spreadsheet
from yahtzee_ui.store.copies import Copy


def rows(state):
    data = "".join(spreadsheet.write([Copy(state)], "Player 1")).encode()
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
    assert rows(match("12345 chance", names=[name]))[0]["player"] == f"'{name.strip()}"
