"""The samples are what format version 1 wrote. They must open in every later release: never edit them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.notation import dice
from yahtzee_ui.rules import RULE_SETS, Card
from yahtzee_ui.store import backup, spreadsheet
from yahtzee_ui.store.codec import decode
from yahtzee_ui.store.folder import Folder
from yahtzee_ui.store.history import History
from yahtzee_ui.store.ledger import Ledger
from yahtzee_ui.store.settings import Settings
from yahtzee_ui.text import LANGUAGES
from yahtzee_ui.views.scene import Scene
from yahtzee_ui.views.sheet import sheet_view

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path)
    with closing(sqlite3.connect(folder.ledger)) as database:
        database.executescript((SAMPLES / "ledger-1.sql").read_text("utf-8"))
    return folder


def test_user_storage_of_version_1():
    stored = json.loads((SAMPLES / "browser-1.json").read_text("utf-8"))
    match = decode(stored["match"])
    assert (match.names, match.results, match.coach) == (("민지",), {0: 313}, True)
    assert [(turn.points, turn.bonus, turn.corrected, turn.doubtful) for turn in match.games[1].turns] == [
        (50, 0, False, False),
        (14, 0, True, False),
        (40, 100, False, True),
    ]
    assert (match.hand.faces, match.hand.rolls[1].kept) == (dice("12300"), dice("333"))
    settings = Settings.read(stored["settings-0a0b0c0d"])
    assert (settings.language, settings.view, settings.ask_zero) == ("ko", "sheet", False)


def test_a_ledger_of_version_1(folder):
    with closing(Ledger(folder)) as ledger:
        assert ledger.set_aside is None
        assert (ledger.in_play("sample"), ledger.sharing("sample").guests) == ("a" * 32, {"guest": 0})
        assert ledger.best("sample", "yahtzee", besides="").total == 313
        assert ledger.best("sample", "yacht", besides="").name == "준호"
    screen = History(folder, "sample").copy("c" * 32).match
    assert (screen.playing, screen.waiting[0].hand.dice) == ([0, 2], dice("11224"))


def test_a_backup_of_version_1(folder):
    restored = History(folder, "someone else")
    assert restored.merge(backup.read((SAMPLES / "backup-1.json").read_bytes()).rows) == (3, 0, 0)
    assert set(restored.every()) == set(History(folder, "sample").every())


def test_finished_games_read_the_same_after_scoring_is_broken(folder, monkeypatch):
    def read():
        copies = list(History(folder, "sample").every())
        sheets = [
            sheet_view(Scene(match, LANGUAGES["en"], live=False)).columns
            for match, _ in copies
            if match.games[0].end
        ]
        ended = [column for sheet in sheets for column in sheet if column.note != "unfinished"]
        rows = [row for row in "".join(spreadsheet.write(copies, "")).splitlines() if "unfinished" not in row]
        return ended, rows, [match.results for match, _ in copies]

    before = read()
    for method in ("options", "score", "worth", "extra_bonus"):
        monkeypatch.setattr(Card, method, None)
    for rules in RULE_SETS.values():
        monkeypatch.setitem(vars(rules), "bonus", 1)
        for box in rules.boxes.values():
            monkeypatch.setitem(vars(box), "score", None)
    assert read() == before
    assert len(before[0]) == 4
