"""Sheets that hold every box."""

import pytest

from tests.files.sheets import NOW, asked, games, plan
from yahtzee_ui.files.importing.boxes import box_in
from yahtzee_ui.files.importing.building import match_of
from yahtzee_ui.rules import Reason, rule_set
from yahtzee_ui.text import LANGUAGES

LABELS = [
    *("Aces", "Twos", "Threes", "Fours", "Fives", "Sixes", "Bonus", "Upper total", "3 of a kind"),
    *("Four of a Kind", "Full House (25)", "Sm. Straight", "Lg. Straight", "YAHTZEE", "Chance"),
    *("Yahtzee bonus", "Grand total"),
]
CARDS = {
    "Mina": [3, 6, 9, 12, 15, 18, 35, 98, 21, 25, 25, 30, 40, 50, 24, 100, 413],
    "Tom": [2, 4, 9, 8, 10, 18, "", 51, 17, "-", 25, 30, 0, "x", 22, "", 145],
}
BOTH = list(zip(LABELS, *CARDS.values(), strict=True))


def csv(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


WIDE = csv(["Date", "Player", *LABELS], *(["2025-03-01", name, *card] for name, card in CARDS.items()))
LAYOUTS = {
    "a row for each player": WIDE,
    "faces as headings": WIDE.replace(",".join(LABELS[:6]), "1,2,3,4,5,6"),
    "a row for each box": csv(
        ["date", "player", "category", "points"],
        *(
            ["2025-03-01", name, *box]
            for name, card in CARDS.items()
            for box in zip(LABELS[:-1], card, strict=False)
        ),
    ),
    "a paper card": {
        "2025-03-01": csv(["", *CARDS], ["UPPER SECTION"], *BOTH[:8], ["Lower section"], *BOTH[8:])
    },
    "a card with its date in the corner": csv(["1 March 2025", *CARDS], *BOTH),
    "a card with Player in the corner": {"2025-03-01": csv(["Player", *CARDS], *BOTH)},
    "a card under its date": csv(["Date:", "2025-03-01"], ["Box", *CARDS], *BOTH),
    "a row for each game": csv(
        ["Date", *(f"{name} {label}" for name in CARDS for label in LABELS)],
        ["2025-03-01", *CARDS["Mina"], *CARDS["Tom"]],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_boxes_that_add_up_make_a_card(layout):
    made = plan(LAYOUTS[layout])
    assert (games(made), asked(made)) == (["2025-03-01 Mina 413 Tom 145"], [])
    match = match_of(made.games, NOW)
    assert (match.over, match.results) == (True, {0: 413, 1: 145})
    assert match.game.card(0).totals == (63, 35, 215, 100, 413)


def test_cards_one_below_the_other_are_two_games():
    card = csv(["Box", *CARDS], *BOTH)
    assert len(games(plan({"2025-03-01": f"{card}\n\n{card}"}))) == 2


@pytest.mark.parametrize(("old", "new"), [(",145", ",150"), ("Tom,2,4", "Tom,3,3")])
def test_boxes_that_do_not_add_up_leave_the_total(old, new):
    (game,) = plan(WIDE.replace(old, new)).games
    assert (game.has_boxes, game.cards) == (True, [])
    assert match_of([game], NOW).game.is_result


def test_boxes_without_a_total_have_to_make_a_card():
    made = plan(LAYOUTS["a row for each box"].replace("Tom,Twos,4", "Tom,Twos,5"))
    assert [*{why.reason for why in made.troubles.values()}] == [Reason.ROW_ODD_BOXES]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", ["yacht", "yatzy", "maxi-yatzy"])
def test_the_boxes_tell_the_rules_in_each_language(language, rules):
    boxes = rule_set(rules).boxes.values()
    rows = ([LANGUAGES[language].box(rules, box.key), box.holds[1]] for box in boxes)
    (game,) = plan({"2025-03-01": csv(["", "Mina"], *rows)}).games
    assert (game.result.rules, len(game.cards)) == (rules, 1)


def test_the_straights_are_known_by_their_korean_short_names():
    assert [box_in("S.스트레이트"), box_in("L. 스트레이트")] == ["small_straight", "large_straight"]
