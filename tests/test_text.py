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

DE, EN, KO, SV = (LANGUAGES[language] for language in ("de", "en", "ko", "sv"))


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


@pytest.fixture(scope="module")
def english():
    return catalogues.english()


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_translates_every_sentence_with_the_same_gaps(english, path):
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
    assert [EN.loss(0.04), EN.loss(1.26), LANGUAGES["de"].decimal(1254.56)] == ["0.0", "−1.3", "1254,6"]
    assert [EN.date(NOW), KO.date(NOW)] == ["1 Mar 2026", "2026. 3. 1."]
    assert [text.box("yacht", "chance") for text in (EN, KO)] == ["Choice", "초이스"]


def test_german_and_swedish_have_a_singular_for_one_alone():
    assert [DE.points(n) for n in (0, 1, 2)] == ["0 Punkte", "1 Punkt", "2 Punkte"]
    games = [SV.plural("{n} game", "{n} games", n) for n in (0, 1, 2)]
    assert games == ["0 partier", "1 parti", "2 partier"]


@pytest.mark.parametrize(
    ("text", "rules", "names"),
    [
        (
            DE,
            "kniffel",
            "Einser, Zweier, Dreier, Vierer, Fünfer, Sechser, Dreierpasch, Viererpasch, Full House, "
            "Kleine Straße, Große Straße, Kniffel, Chance",
        ),
        (
            SV,
            "maxi-yatzy",
            "Ettor, Tvåor, Treor, Fyror, Femmor, Sexor, Ett par, Två par, Tre par, Tretal, Fyrtal, Femtal, "
            "Liten stege, Stor stege, Full stege, Kåk, Villa, Torn, Chans, Maxi Yatzy",
        ),
    ],
    ids=["de", "sv"],
)
def test_boxes_have_the_names_on_the_printed_pad(text, rules, names):
    shown = ", ".join(text.box(rules, box) for box in RULE_SETS[rules].boxes)
    assert shown.replace("\N{SOFT HYPHEN}", "") == names


@pytest.mark.parametrize(
    ("chosen", "header", "language"),
    [
        (None, "ko-KR,en;q=0.8", "ko"),
        (None, "de-AT,en;q=0.8", "de"),
        (None, "fi,sv-FI;q=0.9", "sv"),
        (None, "en;q=0.3,fr,ko;q=0.9", "ko"),
        (None, "ko;q=0,fr", "en"),
        (None, "kok,fr", "en"),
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


def test_percentages_are_written_as_each_language_does():
    written = [(text.percent(0.996), text.percent(0.0914, tenths=True)) for text in (KO, LANGUAGES["de"])]
    assert written == [("99%", "9.1%"), ("99\xa0%", "9,1\xa0%")]
