"""The samples are what each format version wrote. They must open in every later release: never edit them."""

import json
from pathlib import Path

from tests.notation import dice, match
from yahtzee_ui.files import backup
from yahtzee_ui.game import People
from yahtzee_ui.rules import RULE_SETS, Card
from yahtzee_ui.stats import statistics
from yahtzee_ui.store.format import encode
from yahtzee_ui.store.migrations import saved_forms
from yahtzee_ui.text import LANGUAGES
from yahtzee_ui.ui.server.settings import read_settings
from yahtzee_ui.views.scene import Scene
from yahtzee_ui.views.sheet import sheet_view

SAMPLES = Path(__file__).parent / "samples"


def backed_up(version=1):
    """The match in play, then the history."""
    *history, in_play = backup.read((SAMPLES / f"backup-{version}.json").read_bytes()).matches(0, 100)
    return [each.match for each in (in_play, *history)]


def test_a_match_from_user_storage_of_version_1():
    match = saved_forms.read_match(json.loads((SAMPLES / "browser-1.json").read_text("utf-8"))["match"])
    assert (match.names, match.results, match.aids.coach) == (("민지",), {0: 313}, "before")
    assert [
        (turn.points, turn.extra_bonus, turn.corrected, turn.doubtful) for turn in match.games[1].turns
    ] == [
        (50, 0, False, False),
        (14, 0, True, False),
        (40, 100, False, True),
    ]
    assert (match.faces, match.hand.rolls[1].kept) == (dice("12300"), dice("333"))


def test_the_settings_of_version_1():
    settings = read_settings(json.loads((SAMPLES / "browser-1.json").read_text("utf-8"))["settings-0a0b0c0d"])
    assert (settings.language, settings.view, settings.ask_zero) == ("ko", "sheet", False)


def test_house_rules_six_dice_and_the_computer_of_version_2():
    maxi, kniffel = backed_up(2)
    assert (maxi.rules, maxi.card.total, maxi.rolls_left) == ("maxi-yatzy:rolls=saved", 49, 3)
    assert (maxi.faces, maxi.game.turns[1].rolls[1].kept) == (dice("120000"), dice("12345"))
    assert (kniffel.rules, kniffel.aids) == ("kniffel:bonus_at=60,full_house=30", ("after", True))
    assert [(seat.computer, kniffel.game.card(index).total) for index, seat in enumerate(kniffel.seats)] == [
        (None, 30),
        ("fair", 18),
    ]


async def test_a_backup_of_version_1(house):
    phone = house.phone("new")
    await phone.restore((SAMPLES / "backup-1.json").read_bytes())
    assert [phone.read(statistics.best, rules).total for rules in ("yahtzee", "yacht")] == [313, 185]
    screen = phone.past("c" * 32)
    assert (phone.device.people.owner.name, screen.playing) == ("준호", [0, 2])
    assert screen.waiting[0].hand.dice == dice("11224")


def test_a_seat_is_written_with_every_field_that_programs_may_read():
    (seat,) = json.loads(encode(match()))["seats"]
    assert seat == {"name": "", "retired": False, "person": "", "first_game": 0}


def test_finished_games_read_the_same_after_the_rules_change(monkeypatch):
    def read():
        scenes = [
            Scene(match=match, people=People(""), text=LANGUAGES["en"], live=False) for match in backed_up()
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
