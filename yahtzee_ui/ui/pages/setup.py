"""`/new`: who plays, and how. Opening it changes nothing."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from nicegui import ui

from ...game import LENGTHS, MOST_PLAYERS, WAYS, Match, actions, clean_name, clean_names, new_match
from ...rules import RULE_SETS, Reason, Refused
from ...text import N_
from ...text.rule_words import RULE_SET_NOTES
from ..components.elements import Button, Live, Tag, link
from ..components.fields import Field, choices
from ..frame import Frame

T = TypeVar("T")

RECENT_NAMES = 12
LENGTH_NAMES = {1: N_("One game"), 3: N_("Three games")}
WAY_NAMES = {"real": N_("Real dice"), "screen": N_("On screen"), "scores": N_("Scores only")}
WAY_NOTES = {
    "real": N_("Tap in the five faces, and see what each box would score."),
    "screen": N_("No dice at hand? Roll them here."),
    "scores": N_("Like paper: tap a box, then its score."),
}


async def setup_page(frame: Frame) -> None:
    Setup(frame)


class Setup:
    """The form starts from the match on the table, which holds the last choices, and then the URL."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self.text, self.visitor = frame, frame.text, frame.visitor
        text, last = frame.text, frame.visitor.table.match
        self.problems: list[Refused] = []
        self.fields: list[Field] = []
        names = self._asked_names() or [last.names[seat] for seat in last.playing]
        self.rules = self._asked("rules", {key: key for key in RULE_SETS}, last.rules, Reason.UNKNOWN_RULES)
        self.length = self._asked("games", {str(n): n for n in LENGTHS}, last.length, Reason.BAD_LENGTH)
        self.way = self._asked("dice", {way: str(way) for way in WAYS}, last.way, Reason.BAD_WAY)

        with frame.page(text("New match"), back="/"), Tag("div", "form"):
            with Tag("section"):
                Tag("h2", text=text("Players"))
                self.players = Tag("div", "players")
                self._draw_players(names)
            with Tag("section"):
                Tag("h2", text=text("Rules"))
                choices(text("Rules"), {key: text.rules(key) for key in RULE_SETS}, self.rules, "two-up")
                with Tag("p", "note"):
                    Tag("span").follow(self.rules, lambda key: {"text": text(RULE_SET_NOTES[key]) + " "})
                    link("", text("Read the rules"), "").follow(
                        self.rules, lambda key: {"href": f"/rules/{key}", "target": "_blank"}
                    )
                Tag("h2", text=text("Games"))
                choices(text("Games"), {n: text(LENGTH_NAMES[n]) for n in LENGTHS}, self.length)
                Tag("h2", text=text("Entering turns"))
                choices(text("Entering turns"), {str(way): text(WAY_NAMES[way]) for way in WAYS}, self.way)
                Tag("p", "note").follow(self.way, lambda way: {"text": text(WAY_NOTES[way])})
            with Tag("div", "form-foot"):
                frame.alert_here()
                with Tag("div", "buttons"):
                    link("/", text("Cancel"), look={"data-action": "cancel"})
                    Button(self._submit, "button primary", text("Start"), {"data-action": "accept"})
        frame.warn(" ".join(map(text.refusal, self.problems)))

    def _asked(self, name: str, offered: Mapping[str, T], last: T, reason: Reason) -> Live[T]:
        value = self.frame.query.get(name)
        if value is not None and value not in offered:
            self.problems.append(Refused(reason, value))
        return Live(offered.get(value or "", last))

    def _asked_names(self) -> list[str]:
        if "players" not in self.frame.query:
            return []
        names = self.frame.query["players"].split(",")
        try:
            clean_names(self._with_defaults(names[: MOST_PLAYERS + 1]))
        except Refused as refusal:
            self.problems.append(refusal)
        return [name.strip()[:200] for name in names[:MOST_PLAYERS]]

    def _draw_players(self, names: list[str], focus: int | None = None) -> None:
        text = self.text
        self.fields = []
        with self.players.clear():
            for index, name in enumerate(names):
                with Tag("div", "player"):
                    self.fields.append(Field(text.player(index), name, text.player(index)))
                    if len(names) > 1:
                        self._row_button("up", text("Move up"), index, index > 0, _moved_up)
                        self._row_button("cross", text("Remove"), index, True, _without)
            if len(names) < MOST_PLAYERS:
                with Tag("div", "suggestions"):
                    Button(partial(self._add, ""), "button small icon plus", text("Add a player"))
                    for name in self.visitor.settings.recent_names:
                        if name not in names:
                            Button(partial(self._add, name), "button small recent", name)
        if focus is not None:
            self.fields[focus].run_method("focus")

    def _row_button(
        self, icon: str, label: str, index: int, usable: bool, change: Callable[[list[str], int], list[str]]
    ) -> None:
        look = {"aria-label": f"{label}: {self.text.player(index)}", "title": label, "disabled": not usable}
        Button(
            lambda: self._draw_players(change(self._typed(), index)), f"icon-button icon {icon}", look=look
        )

    def _typed(self) -> list[str]:
        return [field.value for field in self.fields]

    def _add(self, name: str) -> None:
        names = self._typed()
        if name and "" in names:
            names[names.index("")] = name
        else:
            names.append(name)
        self._draw_players(names, focus=None if name else len(names) - 1)

    def _with_defaults(self, typed: list[str]) -> list[str]:
        names = list(map(clean_name, typed))
        if len(names) > 1:
            for seat, name in enumerate(names):
                names[seat] = name or self.text.free_name(names, seat)
        return names

    def _submit(self) -> None:
        for field in self.fields:
            field.draw({"aria-invalid": "true" if _is_too_long(field.value) else None})
        text, names = self.text, self._with_defaults(self._typed())
        match = new_match(self.visitor.now(), names, self.rules.value, self.length.value, self.way.value)
        self.frame.warn("")
        if self.visitor.table.match.in_progress:
            self.frame.dialog.ask(
                text("Replace the match in play?"),
                text("The match in play stays in the history, where you can pick it up again."),
                text("Start"),
                partial(self._start, match),
            )
        else:
            self._start(match)

    def _start(self, match: Match) -> None:
        visitor = self.visitor
        visitor.table.dispatch(visitor.owner, actions.Start(match), visitor.now())
        typed = filter(None, map(clean_name, self._typed()))
        visitor.choose(
            recent_names=tuple(dict.fromkeys([*typed, *visitor.settings.recent_names]))[:RECENT_NAMES]
        )
        ui.navigate.to("/")


def _is_too_long(name: str) -> bool:
    try:
        clean_name(name)
    except Refused:
        return True
    return False


def _moved_up(names: list[str], index: int) -> list[str]:
    names.insert(max(index - 1, 0), names.pop(index))
    return names


def _without(names: list[str], index: int) -> list[str]:
    return names[:index] + names[index + 1 :]
