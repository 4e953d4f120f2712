"""Sentences and dates in one language, and the choice of that language."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import date as Day
from datetime import datetime, time
from gettext import GNUTranslations, NullTranslations
from itertools import count
from pathlib import Path

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from ..game import Level, People, Person, name_key
from ..game.computers import LEVEL_OF
from ..rules import RULE_SETS, Box, Refused, rule_set
from . import rule_words
from .marks import C_, CONTEXT_END, N_
from .refusals import REFUSALS

CATALOGUES = sorted((Path(__file__).parent / "locales").glob("*.po"))


class Text:
    """The app's words in one language. A call translates and fills gaps: `text("Round {n}", n=2)`."""

    def __init__(self, locale: str, translations: NullTranslations) -> None:
        self._locale = Locale.parse(locale)
        self._translations = translations
        self.language = self._locale.language
        self.language_name = (self._locale.language_name or locale).title()

    @property
    def rule_sets(self) -> list[str]:
        """List the keys of the standard rule sets, led by the one that this language's speakers play."""
        return sorted(RULE_SETS, key=lambda key: key != rule_words.LOCAL_RULE_SETS.get(self.language))

    def __call__(self, message: str, /, **gaps: object) -> str:
        return self._translations.gettext(message).rpartition(CONTEXT_END)[2].format(**gaps)

    def plural(self, one: str, many: str, n: int, /, **gaps: object) -> str:
        """Return the form that suits `n`, which also fills the gap `{n}`."""
        return self._translations.ngettext(one, many, n).format(n=n, **gaps)

    def date(self, at: datetime) -> str:
        return format_date(at.date(), locale=self._locale)

    def moment(self, at: datetime) -> str:
        return f"{self.date(at)} {at:%H:%M}"

    def date_as(self, day: Day, skeleton: str) -> str:
        """Return the parts that a CLDR skeleton names: "yMMMM" gives "March 2026"."""
        return format_skeleton(skeleton, datetime.combine(day, time()), locale=self._locale)

    def decimal(self, number: float) -> str:
        """Write a number to one decimal place."""
        return format_decimal(round(number, 1), "0.0", self._locale)

    def loss(self, points: float) -> str:
        """Write lost points with a minus sign, unless they round to nothing."""
        return "−" + self.decimal(points) if round(points, 1) > 0 else self.decimal(0)

    def points(self, points: int) -> str:
        return self.plural("{n} point", "{n} points", points)

    def with_bonus(self, sentence: str, extra_bonus: int) -> str:
        return sentence + " · " + self(N_("bonus +{bonus}"), bonus=extra_bonus) if extra_bonus else sentence

    def rules(self, key: str) -> str:
        """Return a name that tells every rule set apart, such as "Yahtzee (bonus at 60)"."""
        name, house = self(rule_words.RULE_SETS[rule_set(key).base]), self.house_rules(key)
        return f"{name} ({house})" if house else name

    def house_rules(self, key: str) -> str:
        """Return what differs from the standard rule set."""
        words = rule_words.DIFFERENCES

        def said(name: str, value: int | str) -> str:
            if name not in rule_words.BOXES:
                return self(words.get(f"{name}={value}") or words[name], value=value)
            box = self.row(key, name)
            return f"{box} {self.points(value)}" if isinstance(value, int) else self(words[value], box=box)

        return ", ".join(said(name, value) for name, value in rule_set(key).house)

    def row(self, rules: str, row: str) -> str:
        """Return the name that a box has in every column."""
        return self(rule_words.BOXES.get(f"{rule_set(rules).base}.{row}") or rule_words.BOXES[row])

    def box(self, rules: str, key: str) -> str:
        """Return a name that tells every box of a card apart."""
        box = rule_set(rules).boxes[key]
        return self.in_column(rules, self.row(rules, box.row), box.column)

    def in_column(self, rules: str, name: str, column: int) -> str:
        """Return the name with its column, on a card that has several."""
        card, number = rule_set(rules), column + 1
        if card.weighted:
            return f"{name} ×{number}"
        return self(N_("{name} (column {n})"), name=name, n=number) if card.columns > 1 else name

    def explained(self, box: Box) -> str:
        """Say what a box asks for, and what it pays."""
        if box.face:
            return self(N_("The sum of the {face}s."), face=box.face)
        asks = self(rule_words.ALIKE[box.alike])
        if box.runs:
            asks = " / ".join("-".join(map(str, run)) for run in box.runs)
        elif box.or_all_alike:
            asks = self(N_("{asks}, or five alike"), asks=asks)
        pays = self.points(box.pays) if isinstance(box.pays, int) else self(rule_words.PAYS[box.pays])
        return f"{asks}: {pays}."

    def game(self, index: int) -> str:
        """Name a game. Each has a sentence of its own, because Korean counts them in words."""
        return self((N_("Game 1"), N_("Game 2"), N_("Game 3"))[index])

    def player(self, seat: int) -> str:
        return self(N_("Player {n}"), n=seat + 1)

    def person(self, people: People, person: Person) -> str:
        if level := LEVEL_OF.get(person.id):
            return self.computer(level)
        other = N_("No name") if person.id in people.members else N_("Host")
        return person.name or self(N_("Me") if person.id == people.owner.id else other)

    def level(self, level: Level) -> str:
        return self({"easy": N_("Easy"), "fair": N_("Fair"), "best": C_("level", "Best")}[level])

    def computer(self, level: Level) -> str:
        return self(N_("{level} bot"), level=self.level(level))

    def percent(self, share: float, tenths: bool = False) -> str:
        shown = round(share, 3) if tenths else whole_percent(share) / 100
        pattern = self._locale.percent_formats[None].pattern
        return format_percent(shown, pattern.replace("0", "0.0") if tenths else pattern, self._locale)

    def free_name(self, taken: Iterable[str], seat: int) -> str:
        """Return the default name for a seat, or the next one that nobody has."""
        folded = set(map(name_key, taken))
        return next(name for name in map(self.player, count(seat)) if name_key(name) not in folded)

    def set_aside(self, matches: Sequence[str]) -> str:
        """Say that these damaged matches were set aside, naming the first few."""
        return self.plural(
            "{n} damaged match was set aside in the data folder: {matches}",
            "{n} damaged matches were set aside in the data folder: {matches}",
            len(matches),
            matches="; ".join([*matches[:3], "…"] if len(matches) > 3 else matches),
        )

    def refusal(self, refused: Refused) -> str:
        return self(REFUSALS[refused.reason], detail=refused.detail[:120])


def whole_percent(chance: float) -> int:
    """Round to a percentage, which is 0 or 100 only for what is sure."""
    return round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)


def _compiled(catalogue: Path) -> GNUTranslations:
    """Compile a catalogue as the app starts, so that no built file can fall behind its source."""
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(catalogue.read_bytes())))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


LANGUAGES = {path.stem: Text(path.stem, _compiled(path)) for path in CATALOGUES}
LANGUAGES["en"] = Text("en_GB", NullTranslations())


def text_for(chosen: str | None, accept_language: str) -> Text:
    """Return the player's chosen language, else their browser's favourite, else English."""
    tags = re.findall(r"(?:^|,) *([a-z]+)[^,;]*(?:; *q=([01](?:\.\d*)?))?", accept_language[:500].lower())
    asked = (tag for tag, quality in sorted(tags, key=lambda tag: -float(tag[1] or 1)) if float(quality or 1))
    return LANGUAGES[next((language for language in (chosen, *asked) if language in LANGUAGES), None) or "en"]
