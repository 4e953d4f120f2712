"""`/new`: who plays, and how. Opening it changes nothing."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from nicegui import binding, ui

from ...game import (
    LENGTHS,
    LEVELS,
    MOST_PLAYERS,
    Level,
    Match,
    actions,
    clean_name,
    clean_names,
    name_key,
    new_match,
)
from ...rules import Reason, Refused, rule_set
from ...text import N_
from ..components.elements import Button, Tag, link, pressed
from ..components.fields import Field, choices
from ..frame import Frame
from .house_rules import RulesForm

T = TypeVar("T")

LENGTH_NAMES = {1: N_("One game"), 3: N_("Three games")}
WAY_NAMES = {"real": N_("Real dice"), "screen": N_("On screen")}
WAY_NOTES = {
    "real": N_("Tap in the faces to see what each box would score, or just tap a box and its score."),
    "screen": N_("No dice at hand? Roll them here."),
}
WAYS_IN_LINKS = {"real": "real", "screen": "screen", "scores": "real"}


async def setup_page(frame: Frame) -> None:
    Setup(frame)


class Setup:
    """The form starts from the match on the table, which holds the last choices, and then the URL."""

    length = binding.BindableProperty()
    way = binding.BindableProperty()
    against = binding.BindableProperty()  # the computer's levels

    def __init__(self, frame: Frame) -> None:
        self.frame, self.text, self.scoreboard = frame, frame.text, frame.scoreboard
        text, last = frame.text, frame.scoreboard.state.match
        self.problems: list[Refused] = []
        self.fields: list[Field] = []
        names = self._asked_names() or [
            self.scoreboard.people.name_of(seat)
            for seat in last.seats
            if not seat.retired and not seat.computer
        ]
        adding = "add" in frame.query and len(names) < MOST_PLAYERS
        self.rules = RulesForm(
            text, [*self._asked_rules(), last.rules, *self.scoreboard.history.rule_sets()], self._check
        )
        self.length = self._asked("games", {str(n): n for n in LENGTHS}, last.length, Reason.BAD_LENGTH)
        self.way = self._asked("dice", WAYS_IN_LINKS, WAYS_IN_LINKS[last.way], Reason.BAD_WAY)

        seated = {seat.computer for seat in last.seats if seat.computer and not seat.retired}
        levels: dict[str, set[Level]] = {level: {level} for level in LEVELS}
        self.against = self._asked(
            "computer", levels, set() if "players" in frame.query else seated, Reason.BAD_LEVEL
        )

        with frame.page(text("New match"), back="/"), Tag("div", "form"):
            with Tag("section"):
                Tag("h2", text=text("Players"))
                self.players = Tag("div", "players")
                self._draw_players(names + [""] * adding, focus=[*names, ""].index("") if adding else None)
                with Tag("div", "over", text("Against the computer")), Tag("div", "choices"):
                    for level in LEVELS:
                        self._computer_button(level)
            with Tag("section"):
                Tag("h2", text=text("Rules"))
                self.rules.draw()
                Tag("h2", text=text("Games"))
                choices(text("Games"), {n: text(LENGTH_NAMES[n]) for n in LENGTHS}, self, "length")
                Tag("h2", text=text("Dice"))
                choices(text("Dice"), {way: text(name) for way, name in WAY_NAMES.items()}, self, "way")
                Tag("p", "note").bind_text_from(self, "way", lambda way: text(WAY_NOTES[way]))
            with Tag("div", "form-foot"):
                frame.alert_here()
                with Tag("div", "buttons"):
                    link("/", text("Cancel"), props={"data-action": "cancel"})
                    Button(self._submit, "button primary", text("Start"), {"data-action": "accept"})
        frame.warn(" ".join(map(text.refusal, self.problems)))

    def _asked(self, name: str, offered: Mapping[str, T], last: T, reason: Reason) -> T:
        value = self.frame.query.get(name)
        if value is not None and value not in offered:
            self.problems.append(Refused(reason, value))
        return offered.get(value or "", last)

    def _asked_rules(self) -> list[str]:
        try:
            return [rule_set(self.frame.query["rules"]).key] if "rules" in self.frame.query else []
        except Refused as refusal:
            self.problems.append(refusal)
            return []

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
        text, room = self.text, len(names) < MOST_PLAYERS
        self.fields = []
        with self.players.clear():
            for index, name in enumerate(names):
                with Tag("div", "player"):
                    self.fields.append(
                        Field(text.player(index), name, text.player(index), partial(self._enter, index))
                    )
                    if len(names) > 1:
                        self._row_button("up", text("Move up"), index, index > 0, _moved_up)
                        self._row_button("cross", text("Remove"), index, True, _without)
            with Tag("div", "suggestions"):
                if room:
                    Button(partial(self._add, ""), "button small icon plus", text("Add a player"))
                if len(names) > 1:
                    Button(self._shuffle, "button small icon shuffle", text("Shuffle"))
            with Tag("div", "suggestions everyone"):
                for person in self.scoreboard.people.known if room else ():
                    if person.name and name_key(person.name) not in map(name_key, names):
                        Button(
                            partial(self._add, person.name),
                            "button small known",
                            person.name,
                            {"data-colour": person.colour},
                        )
        if focus is not None:
            self.fields[focus].run_method("focus")

    def _computer_button(self, level: Level) -> None:
        def flip() -> None:
            self.against = self.against ^ {level}
            self._check()
            if len(names := self._typed()) > 1 and not names[-1]:  # "Add players" left an empty row
                self._draw_players(names[:-1])

        button = Button(flip, "choice", self.text.level(level), {"data-computer": level})
        button.bind_props_from(self, "against", lambda against: {"aria-pressed": pressed(level in against)})

    def _row_button(
        self, icon: str, label: str, index: int, usable: bool, change: Callable[[list[str], int], list[str]]
    ) -> None:
        props = {"aria-label": f"{label}: {self.text.player(index)}", "title": label, "disabled": not usable}
        Button(
            lambda: self._draw_players(change(self._typed(), index)), f"icon-button icon {icon}", props=props
        )

    def _typed(self) -> list[str]:
        return [field.value for field in self.fields]

    def _enter(self, index: int) -> None:
        """Enter goes on to the next name, and from the last one starts the match."""
        if index + 1 < len(self.fields):
            self.fields[index + 1].run_method("focus")
        else:
            self._submit()

    def _add(self, name: str) -> None:
        names = self._typed()
        if name and "" in names:
            names[names.index("")] = name
        else:
            names.append(name)
        self._draw_players(names, focus=None if name else len(names) - 1)

    def _shuffle(self) -> None:
        self._draw_players(random.sample(self._typed(), len(self.fields)))

    def _with_defaults(self, typed: list[str]) -> list[str]:
        names = list(map(clean_name, typed))
        if len(names) > 1:
            for seat, name in enumerate(names):
                names[seat] = name or self.text.free_name(names, seat)
        return names

    def _check(self) -> bool:
        """Say what stands in the way of these rules, if anything does."""
        problem = self.rules.problem
        if self.against and not rule_set(self.rules.key).has_coach:
            problem = self.text.refusal(Refused(Reason.NO_COMPUTER))
        self.frame.warn(problem)
        return not problem

    def _submit(self) -> None:
        if not self._check():
            return
        for field in self.fields:
            field.set_props({"aria-invalid": "true" if _is_too_long(field.value) else None})
        text, names = self.text, self._with_defaults(self._typed())
        against = [level for level in LEVELS if level in self.against]
        match = new_match(self.frame.visitor.now(), names, self.rules.key, self.length, self.way, against)
        if (in_play := self.scoreboard.state.match).in_progress:
            body = text("The match in play stays in the history, where you can pick it up again.")
            self.frame.dialog.ask(
                text("Replace the match in play?"),
                body if in_play.begun else "",
                text("Start"),
                partial(self._start, match),
            )
        else:
            self._start(match)

    def _start(self, match: Match) -> None:
        self.scoreboard.table.act(self.scoreboard.id, actions.Start(match), match.played)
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
