"""The part of the set-up form that chooses a rule set and its house rules."""

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import binding

from ...rules import RULE_SETS, Refused, rule_set
from ...rules.house_rules import Switch, switches, with_house_rules
from ...rules.rule_sets import Value
from ...text import Text
from ...text.rule_words import RULE_SET_NOTES, SWITCHES, VALUES
from ..components.elements import Button, Part, Tag, link, whole
from ..components.fields import Field, choices, select


class RulesForm:
    """`usual` are the rule sets that the household has chosen, latest first. Each keeps its house rules."""

    base = binding.BindableProperty(on_change=lambda form, _: form._draw_again())
    drawn = binding.BindableProperty()  # the fields are drawn again when it changes
    key = binding.BindableProperty()  # from the fields that hold a good value

    def __init__(self, text: Text, usual: Iterable[str], on_change: Callable[[], object]) -> None:
        self.text, latest = text, list(map(rule_set, usual))
        self._house: dict[str, dict[str, Value]] = {base: {} for base in RULE_SETS}
        self._house |= {rules.base: dict(rules.house) for rules in reversed(latest)}
        self._opened = False
        self._on_change: Callable[[], object] = lambda: None
        self.problem = ""  # what is wrong with a field
        self.base = latest[0].base
        self._draw_again()
        self._on_change = on_change

    def draw(self) -> None:
        text = self.text
        choices(text("Rules"), {base: text.rules(base) for base in text.rule_sets}, self, "base", "wrapping")
        with Tag("p", "note"):
            Tag("span").bind_text_from(self, "base", lambda base: text(RULE_SET_NOTES[base]) + " ")
            read = link("", text("Read the rules"), "", {"target": "_blank"})
            read.bind_props_from(self, "key", lambda key: {"href": f"/rules/{key}"})
        with Tag("details", "house") as fold:
            with Tag("summary"):
                Tag("b", text=text("House rules"))
                line = Tag("span", props={"role": "status"})
                line.bind_text_from(self, "key", lambda key: text.house_rules(key) or text("none"))
            fields = Part(self._fields, whole)
            fields.bind_view_from(self, "drawn", lambda drawn: drawn if self._opened else None)
        fold.when("toggle", lambda _: self._open(), args=[])

    def _open(self) -> None:
        """Most people never look at the fields, so the page comes without them."""
        if not self._opened:
            self._opened, self.drawn = True, object()

    def _fields(self, _: Part) -> None:
        with Tag("div", "house-fields"):
            for name, switch in switches(RULE_SETS[self.base]).items():
                with Tag("label", "over", self._label(name)):
                    self._field(self._label(name), name, switch)
        Button(self._clear, "text-link", self.text("Back to the standard rules"))

    def _field(self, label: str, name: str, switch: Switch) -> None:
        text, chosen = self.text, self._house[self.base].get(name)
        if isinstance(switch.values, range):
            usual = text("sum") if switch.usual is None else str(switch.usual)
            field = Field(
                label, "" if chosen is None else str(chosen), usual, on_type=partial(self._set, name)
            )
            field.set_props({"inputmode": "numeric", "maxlength": 6})
        else:
            options = {value: text(VALUES.get(f"{name}={value}", str(value))) for value in switch.values}
            select(label, options, chosen or switch.usual or "", partial(self._set, name))

    def _set(self, name: str, value: Value) -> None:
        house = self._house[self.base]
        house[name] = value.strip() if isinstance(value, str) else value
        if house[name] == "":
            del house[name]
        self._judge()

    def _clear(self) -> None:
        self._house[self.base] = {}
        self._draw_again()

    def _draw_again(self) -> None:
        self.drawn = object()
        self._judge()

    def _judge(self) -> None:
        good, problem = dict(self._house[self.base]), ""
        for name, value in self._house[self.base].items():
            try:
                with_house_rules(self.base, {name: value})
            except Refused:
                del good[name]
                low, *_, high = switches(RULE_SETS[self.base])[name].values
                problem = self.text(
                    "{name}: type a number from {low} to {high}.", name=self._label(name), low=low, high=high
                )
        self.key, self.problem = with_house_rules(self.base, good).key, problem
        self._on_change()

    def _label(self, name: str) -> str:
        return self.text(SWITCHES[name]) if name in SWITCHES else self.text.box(self.base, name)
