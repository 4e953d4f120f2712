from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from tests import catalogues
from tests.notation import NOW
from yahtzee_ui.rules import RULE_SETS, Reason
from yahtzee_ui.rules.house_rules import switches
from yahtzee_ui.text import LANGUAGES, rule_words, text_for
from yahtzee_ui.text.language import CATALOGUES
from yahtzee_ui.text.refusals import REFUSALS

EN, KO = LANGUAGES["en"], LANGUAGES["ko"]


def forms(strings):
    return [strings] if isinstance(strings, str) else list(strings)


def gaps(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def faults(english, catalogue):
    wanted, entries = ({(m.context, m.id): m for m in each if m.id} for each in (english, catalogue))
    found = [("unused", key[1]) for key in entries.keys() - wanted.keys()]
    for key in wanted:
        entry = entries.get(key)
        if entry is None or not all(forms(entry.string)):
            found.append(("missing", key[1]))
        elif entry.fuzzy:
            found.append(("fuzzy", key[1]))
        elif any(gaps(form) != gaps(forms(entry.id)[-1]) for form in forms(entry.string)):
            found.append(("mismatched", key[1]))
    return found


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_translates_every_sentence_with_the_same_gaps(path):
    english = catalogues.english()
    assert "Cancel" in english
    assert faults(english, catalogues.read(path)) == []


def test_each_kind_of_fault_in_a_catalogue_is_found():
    english, catalogue = Catalog(), Catalog("ko")
    for message in ("a", "b", "c {n}"):
        english.add(message)
    catalogue.add("b", "나", flags=["fuzzy"])
    catalogue.add("c {n}", "다 {m}")
    catalogue.add("d", "라")
    assert [kind for kind, _ in faults(english, catalogue)] == ["unused", "missing", "fuzzy", "mismatched"]


def test_every_key_has_its_words():
    assert set(REFUSALS) == set(Reason)
    assert set(rule_words.RULE_SETS) == set(rule_words.RULE_SET_NOTES) == set(RULE_SETS)
    for rules in RULE_SETS.values():
        assert all(EN.box(rules.key, box.key) and EN.explained(box) for box in rules.boxes.values())
        for name, switch in switches(rules).items():
            changed = next(value for value in switch.values if value != switch.usual)
            assert name in rule_words.SWITCHES or name in rules.boxes
            assert KO.house_rules(f"{rules.key}:{name}={changed}")


def test_plurals_dates_and_contexts():
    assert [EN.points(1), EN.points(2), KO.points(1)] == ["1 point", "2 points", "1점"]
    assert [EN.date(NOW), KO.date(NOW)] == ["1 Mar 2026", "2026. 3. 1."]
    assert [text.box("yacht", "chance") for text in (EN, KO)] == ["Choice", "초이스"]


@pytest.mark.parametrize(
    ("chosen", "header", "language"),
    [
        (None, "ko-KR,en;q=0.8", "ko"),
        (None, "en;q=0.3,de,ko;q=0.9", "ko"),
        (None, "ko;q=0,de", "en"),
        (None, "kok,de", "en"),
        (None, "", "en"),
        (None, ";;q=x,,", "en"),
        ("en", "ko", "en"),
        ("xx", "KO", "ko"),
    ],
)
def test_choosing_a_language(chosen, header, language):
    assert text_for(chosen, header).language == language


def test_a_default_name_is_one_that_nobody_has():
    assert EN.free_name(["", "player 1", "Player 2"], 0) == "Player 3"
