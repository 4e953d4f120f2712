"""The rows of our own export, and the matches that they give when they are imported."""

import csv
import io
from random import Random

import pytest

from tests.files.sheets import NOW, asked, plan
from tests.notation import GOOD_GAME, finished, for_each, match, play, play_out, random_key
from yahtzee_ui.files import spreadsheet
from yahtzee_ui.files.importing.building import match_of
from yahtzee_ui.game import People
from yahtzee_ui.game.actions import AddPlayer, ChangeDice, Lock, NextGame, Retire, Throw
from yahtzee_ui.rules import RULE_SETS
from yahtzee_ui.store import cards, entries, matches, schema
from yahtzee_ui.store.database import ScoreboardRows, connect
from yahtzee_ui.text import LANGUAGES


@pytest.fixture
def export(tmp_path):
    def of(state):
        people, state = People("0" * 32).seating(state)
        stored = ScoreboardRows(db, state.id + str(db.total_changes))
        matches.put(stored, state)
        assert entries.get(stored, state.id).match.results == state.results
        headings = spreadsheet.game_headings([state.rules])
        rows = spreadsheet.game_rows(cards.of_matches(stored, [state.id]), headings, people, LANGUAGES["en"])
        return (spreadsheet.opening(headings) + spreadsheet.lines(rows)).encode()

    db = connect(tmp_path / "ledger", "memory")
    db.executescript(";".join([*schema.TABLES, *schema.CARDS]))
    yield of
    db.close()


def rows(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_row_for_each_game_with_every_box(export):
    state = match(*GOOD_GAME, NextGame(), "66666 five_kind", NextGame(), names=['민지, "MJ"'])
    first, second = rows(export(state))
    assert [*first.items()][:3] == [("date", "2026-03-01 00:30"), ("person", '민지, "MJ"'), ("total", "313")]
    assert (first["sixes"], first["upper_bonus"]) == ("18", "35")
    assert (first["status"], second["status"], second["ones"]) == ("finished", "stopped", "")


def test_only_a_history_with_triple_yahtzee_has_its_further_boxes():
    plain, triple = (spreadsheet.game_headings([rules]) for rules in ("yahtzee", "triple-yahtzee"))
    assert (len(triple) - len(plain), [each for each in plain if "." in each]) == (26, [])


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1"])
def test_no_name_becomes_a_formula(export, name):
    (row,) = rows(export(match("12345 chance", names=[name])))
    assert row["player"] == row["person"] == f"'{name.strip()}"


def test_each_card_says_which_dice_it_was_played_with(export):
    state = match("11123 ones", "11123 ones", ChangeDice(on_screen=True), Throw(), Lock("twos"), names="AB")
    assert [row["dice"] for row in rows(export(state))] == ["mixed", "real"]


def with_a_latecomer_and_a_leaver():
    random = Random(1)
    state = play(match(*for_each(2), names="AB"), NextGame(), *for_each(2, GOOD_GAME[:3]))
    state = play_out(play(state, AddPlayer("C", True), Retire(0, True)), random)
    return play_out(play(state, NextGame()), random)


MATCHES = {
    **{key: lambda key=key: finished(Random(1), names="AB", rules=key, length=1) for key in RULE_SETS},
    "house rules": lambda: finished(Random(2), names="AB", rules=random_key(Random(2))),
    "a latecomer and a leaver": with_a_latecomer_and_a_leaver,
    "two columns": lambda: finished(Random(4), rules="yatzy:columns=2", length=1),
    "a stopped game": lambda: match(*GOOD_GAME, NextGame(), GOOD_GAME[0], NextGame(), *GOOD_GAME),
    "extra Yahtzees": lambda: match(GOOD_GAME[11], "66666 chance", *GOOD_GAME[:11], length=1),
    "the computer": lambda: finished(Random(3), against=["best"], length=1),
}


@pytest.mark.parametrize("kind", MATCHES)
def test_an_exported_match_comes_back_as_it_was(export, kind):
    made = plan(data := export(state := MATCHES[kind]()))
    again = match_of(made.games, NOW)
    assert (asked(made), again.id, again.over) == ([], state.id, True)
    assert [seat[2:] for seat in again.seats] == [seat[2:] for seat in state.seats]
    assert [row | {"dice": ""} for row in rows(export(again))] == [row | {"dice": ""} for row in rows(data)]
