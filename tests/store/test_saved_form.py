"""The samples are what each format version wrote. They must open in every later release: never edit them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.notation import dice
from yahtzee_ui.files import backup
from yahtzee_ui.game import People
from yahtzee_ui.rules import RULE_SETS, Card
from yahtzee_ui.stats import statistics
from yahtzee_ui.store import matches, merging, recovery, scoreboards, user_storage
from yahtzee_ui.store.database import ScoreboardRows, connect
from yahtzee_ui.store.folder import Folder
from yahtzee_ui.text import LANGUAGES
from yahtzee_ui.ui.server.settings import Settings
from yahtzee_ui.views.scene import Scene
from yahtzee_ui.views.sheet import sheet_view

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def stored(tmp_path):
    folder = Folder(tmp_path)
    with closing(sqlite3.connect(folder.ledger)) as db:
        db.executescript((SAMPLES / "ledger-1.sql").read_text("utf-8"))
    recovery.prepare(folder, print)
    with closing(connect(folder.ledger)) as db:
        yield ScoreboardRows(db, "sample")


def backed_up(version=1):
    with (SAMPLES / f"backup-{version}.json").open("rb") as file:
        read = backup.read(file)
        return [read.in_play, *read.history()]


def test_user_storage_of_version_1():
    stored = json.loads((SAMPLES / "browser-1.json").read_text("utf-8"))
    match = user_storage.read(stored, "cookie").match
    assert (match.names, match.results, match.aids.coach) == (("민지",), {0: 313}, "before")
    assert [
        (turn.points, turn.extra_bonus, turn.corrected, turn.doubtful) for turn in match.games[1].turns
    ] == [
        (50, 0, False, False),
        (14, 0, True, False),
        (40, 100, False, True),
    ]
    assert (match.faces, match.hand.rolls[1].kept) == (dice("12300"), dice("333"))
    settings = Settings.read(stored["settings-0a0b0c0d"])
    assert (settings.language, settings.view, settings.ask_zero) == ("ko", "sheet", False)


def test_house_rules_six_dice_and_the_computer_of_version_2():
    (maxi, _), (kniffel, _) = backed_up(2)
    assert (maxi.rules, maxi.card.total, maxi.rolls_left) == ("maxi-yatzy:rolls=saved", 49, 3)
    assert (maxi.faces, maxi.game.turns[1].rolls[1].kept) == (dice("120000"), dice("12345"))
    assert (kniffel.rules, kniffel.aids) == ("kniffel:bonus_at=60,full_house=30", ("after", True))
    assert [(seat.computer, kniffel.game.card(index).total) for index, seat in enumerate(kniffel.seats)] == [
        (None, 30),
        ("fair", 18),
    ]


def test_a_ledger_of_version_1(stored):
    match_id, sharing = scoreboards.table(stored, "sample")
    assert (match_id, list(sharing.guests.values()), scoreboards.notices(stored)) == ("a" * 32, [0], [])
    assert [statistics.best(stored, rules).total for rules in ("yahtzee", "yacht")] == [313, 185]
    assert scoreboards.people(stored).owner.name == "준호"
    screen = matches.copy(stored, "c" * 32).match
    assert (screen.playing, screen.waiting[0].hand.dice) == ([0, 2], dice("11224"))


def test_a_backup_of_version_1_holds_what_its_ledger_does(stored):
    assert [merging.merge(stored, copy) for copy in backed_up()] == ["known"] * 3


def test_finished_games_read_the_same_after_the_rules_change(monkeypatch):
    def read():
        scenes = [
            Scene(match=match, people=People(""), text=LANGUAGES["en"], live=False)
            for match, _ in backed_up()
        ]
        columns = [
            column
            for scene in scenes
            for column in sheet_view(scene).columns
            if any(game.end for game in scene.match.games[column.game :])
        ]
        return columns, [scene.match.results for scene in scenes]

    before = read()
    for method in ("options", "score", "worth", "extra_bonus"):
        monkeypatch.setattr(Card, method, None)
    for rules in RULE_SETS.values():
        monkeypatch.setitem(vars(rules), "bonus", 1)
        monkeypatch.setitem(vars(rules), "extra", rules.extra // 2)
        monkeypatch.setitem(vars(rules), "rolls", 1)
        for box in rules.boxes.values():
            monkeypatch.setitem(vars(box), "score", None)
            monkeypatch.setitem(vars(box), "holds", (0,))
    assert read() == before
    assert len(before[0]) == 4
