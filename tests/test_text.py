from dataclasses import fields
from string import Formatter

import pytest

from yahtzee_ui.game import LENGTHS, WAYS
from yahtzee_ui.rules import RULE_SETS, Reason
from yahtzee_ui.text import LANGUAGES, Text, text_for
from yahtzee_ui.text.en import EN


def gaps(text):
    """The names of the gaps in every sentence."""
    found = {}
    for field in fields(Text):
        value = getattr(text, field.name)
        sentences = value if isinstance(value, dict) else {} if callable(value) else {"": value}
        for key, sentence in sentences.items():
            found[field.name, key] = {name for _, name, _, _ in Formatter().parse(sentence) if name}
    return found


@pytest.mark.parametrize("text", LANGUAGES.values(), ids=LANGUAGES)
def test_a_language_has_every_key_and_the_same_gaps(text):
    assert gaps(text) == gaps(EN)
    assert (set(text.reasons), set(text.lengths)) == (set(Reason), set(LENGTHS))
    assert set(text.ways) == set(text.way_notes) == set(WAYS)
    assert set(text.rule_sets) == set(text.rule_set_notes) == set(RULE_SETS)
    for rules in RULE_SETS.values():
        assert rules.bar.__name__ in text.bars
        assert all(text.box(rules.key, box.key) and text.asks[box.asks] for box in rules.boxes.values())


@pytest.mark.parametrize(
    ("chosen", "header", "language"),
    [
        (None, "ko-KR,en;q=0.8", "ko"),
        (None, "kok,de", "en"),
        (None, "", "en"),
        ("en", "ko", "en"),
        ("xx", "KO", "ko"),
    ],
)
def test_choosing_a_language(chosen, header, language):
    assert text_for(chosen, header).language == language


def test_a_default_name_is_one_that_nobody_has():
    assert EN.free_name(["", "player 1", "Player 2"], 0) == "Player 3"
