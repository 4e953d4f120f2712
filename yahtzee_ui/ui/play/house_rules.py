"""The part of the set-up form that chooses a rule set and its house rules."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import binding

from ...rules import RULE_SETS, Refused, rule_set
from ...rules.house_rules import Switch, switches, with_house_rules
from ...rules.rule_sets import Value
from ...text import Text
from ...text.rule_words import RULE_SET_NOTES, SWITCHES, VALUES
from ..widgets.elements import Button, Part, Tag, link, whole
from ..widgets.fields import Field, choices, select

SUGGESTED_POINTS = 30


class RulesForm:
    """`usual` are the rule sets that the household has chosen, latest first. The form starts on the first."""

    drawn = binding.BindableProperty()  # the fields are drawn again when it changes
    key = binding.BindableProperty()  # from the fields that hold a good value
    offer = binding.BindableProperty()  # the button that is pressed

    def __init__(self, text: Text, usual: Sequence[str], on_change: Callable[[], object]) -> None:
        self.text = text
        self._offers = {key: text.rules(key) for key in [*text.rule_sets, *usual]}
        self._opened = False
        self._on_change: Callable[[], object] = lambda: None
        self.problem = ""  # what is wrong with a field
        self._choose(usual[0])
        self._on_change = on_change

    def draw(self) -> None:
        """Draw one row that names the rules, and opens the rest."""
        text = self.text
        with Tag("details", "house") as fold:
            with Tag("summary", "icon previous"):
                Tag("b").bind_text_from(self, "key", lambda key: text.rules(rule_set(key).base))
                Tag("span", props={"role": "status"}).bind_text_from(self, "key", text.house_rules)
            choices(text("Rules"), self._offers, self, "offer", on_tap=self._choose)
            with Tag("p", "note"):
                note = Tag("span")
                note.bind_text_from(self, "key", lambda key: text(RULE_SET_NOTES[rule_set(key).base]) + " ")
                read = link("", text("Read the rules"), "", {"target": "_blank"})
                read.bind_props_from(self, "key", lambda key: {"href": f"/rules/{key}"})
            Tag("h3", text=text("House rules"))
            fields = Part(self._fields, whole)
            fields.bind_view_from(self, "drawn", lambda drawn: drawn if self._opened else None)
        into_view = "({ target }) => { if (target.open) target.scrollIntoView(); emit() }"
        fold.when("toggle", lambda _: self._open(), js_handler=into_view)

    def _open(self) -> None:
        """Draw the fields when the fold first opens. Most people never open it."""
        if not self._opened:
            self._opened, self.drawn = True, object()

    def _fields(self, _: Part) -> None:
        with Tag("div", "house-fields"):
            for name, switch in switches(RULE_SETS[self.base]).items():
                with Tag("label", "over", self._label(name)):
                    self._field(self._label(name), name, switch)
        Button(lambda: self._choose(self.base), "text-link", self.text("Back to the standard rules"))

    def _field(self, label: str, name: str, switch: Switch) -> None:
        text, chosen = self.text, self._house.get(name)
        if not isinstance(switch.numbers, range):
            options = {value: text(VALUES.get(f"{name}={value}", str(value))) for value in switch.values}
            select(label, options, chosen or switch.usual or "", partial(self._set, name))
        elif switch.words:
            self._word_or_number(label, name, switch)
        else:
            usual = text("sum") if switch.usual is None else str(switch.usual)
            self._number(label, name, "" if chosen is None else chosen, usual)

    def _number(self, label: str, name: str, value: Value, placeholder: str = "") -> Field:
        field = Field(label, str(value), placeholder, on_type=partial(self._set, name))
        return field.set_props({"inputmode": "numeric", "maxlength": 6})

    def _word_or_number(self, label: str, name: str, switch: Switch) -> None:
        """Draw a choice of words, whose last option shows a field for the number."""

        def choose(word: str) -> None:
            field.set_props({"hidden": bool(word) or None})
            self._set(name, word or field.value)

        chosen, fixed = self._house.get(name, switch.usual), self.text("Fixed points")
        word = str(chosen) if chosen in switch.words else ""
        select(label, {**{each: self.text(VALUES[each]) for each in switch.words}, "": fixed}, word, choose)
        field = self._number(f"{label}: {fixed}", name, SUGGESTED_POINTS if word else str(chosen))
        field.set_props({"hidden": bool(word) or None})

    def _set(self, name: str, value: Value) -> None:
        house = self._house
        house[name] = value.strip() if isinstance(value, str) else value
        if house[name] == "":
            del house[name]
        self._judge()

    def _choose(self, key: str) -> None:
        self.base = rule_set(key).base
        self._house: dict[str, Value] = dict(rule_set(key).house)
        self.drawn = object()
        self._judge()

    def _judge(self) -> None:
        good, problem = dict(self._house), ""
        for name, value in self._house.items():
            try:
                with_house_rules(self.base, {name: value})
            except Refused:
                del good[name]
                low, *_, high = switches(RULE_SETS[self.base])[name].numbers
                problem = self.text(
                    "{name}: type a number from {low} to {high}.", name=self._label(name), low=low, high=high
                )
        self.key, self.problem = with_house_rules(self.base, good).key, problem
        self.offer = self.key if self.key in self._offers else self.base
        self._on_change()

    def _label(self, name: str) -> str:
        return self.text(SWITCHES[name]) if name in SWITCHES else self.text.row(self.base, name)
