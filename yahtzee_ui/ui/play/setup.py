"""`/new`: who plays, and how. Opening it changes nothing."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from nicegui import binding

from ...game import LENGTHS, LEVELS, MOST_PLAYERS, Level, clean_names, new_match
from ...game.match import APART
from ...rules import Reason, Refused, rule_set
from ...store import entries
from ...text import N_
from ..page.frame import Frame
from ..page.who import ask_who
from ..widgets.elements import Button, Tag, link, pressed
from ..widgets.fields import choices
from .house_rules import RulesForm
from .line_up import LineUpForm, with_defaults

T = TypeVar("T")

LENGTH_NAMES = {1: N_("One game"), 3: N_("Three games")}
WAY_NAMES = {"real": N_("Real dice"), "screen": N_("On screen")}


async def setup_page(frame: Frame) -> None:
    Setup(frame)


class Setup:
    """The form starts from the device's last match, which holds its last choices, and then the URL."""

    length = binding.BindableProperty()
    way = binding.BindableProperty()
    apart = binding.BindableProperty()
    may_be_apart = binding.BindableProperty()

    def __init__(self, frame: Frame) -> None:
        self.frame, self.text, text = frame, frame.text, frame.text
        had_open = frame.visitor.state.open_match
        is_ours = had_open and had_open.home is frame.scoreboard and not had_open.match.day
        self.last = had_open if had_open and is_ours else frame.device.blank_card(frame.now())
        last = self.last.match
        self.problems: list[Refused] = []
        self._warned = False
        seats = [seat for seat in last.seats if not seat.retired]
        names = self._asked_names() or [frame.people.name_of(seat) for seat in seats if not seat.computer]
        if names == [""] and frame.scoreboard.is_shared:  # A tap on another member must not take this seat.
            names = [frame.people.owner.name]
        self.rules = RulesForm(
            text,
            [*self._asked_rules(), last.rules, *frame.scoreboard.read(entries.rule_sets_begun)],
            self._check,
        )
        self.length = self._asked("games", {str(n): n for n in LENGTHS}, last.length, Reason.BAD_LENGTH)
        self.way = self._asked("dice", {way: way for way in WAY_NAMES}, last.way, Reason.BAD_WAY)
        self.apart, self.may_be_apart = frame.query.get("apart") == "1", False
        seated = [level for level in LEVELS if any(seat.computer == level for seat in seats)]
        levels: dict[str, list[Level]] = {level: [level] for level in LEVELS}
        against = self._asked(
            "computer", levels, [] if "players" in frame.query else seated, Reason.BAD_LEVEL
        )

        # The length and the dice follow the line-up, until a link or a tap chooses them.
        self._opened_with = len(names), len(against), self.length, self.way
        self._chosen = {"games", "dice", "apart"} & set(frame.query)

        with frame.page(text("New match")), Tag("div", "form setup"):
            self.line_up = LineUpForm(text, frame.people, against, self._follow, self._submit)
            with Tag("section"):
                self._choice("dice", text("Dice"), WAY_NAMES, "way")
                with Tag("div", "where") as where:
                    apart = Button(
                        lambda: self._choose("apart", "apart", not self.apart), "switch", text("Apart")
                    )
                    apart.bind_props_from(
                        self, "apart", lambda on: {"role": "switch", "aria-checked": pressed(on)}
                    )
                    Tag("p", "note", text("Apart, you each play on your own phone, whenever you have time."))
                where.bind_props_from(self, "may_be_apart", lambda may: {"hidden": not may or None})
                self._choice("games", text("Length"), LENGTH_NAMES, "length")
                Tag("h2", text=text("Rules"))
                self.rules.draw()
                night = link("/night/new", text("A game night for a crowd"), "text-link")
                night.bind_props_from(self, "may_be_apart", lambda may: {"hidden": may or None})
            frame.foot(text("Start"), self._submit)
        if "add" in frame.query and len(names) < MOST_PLAYERS:
            names = [*names, ""]
            self.line_up.show(names, focus=names.index(""))
        else:
            self.line_up.show(names)
        if self.problems:
            frame.warn(" ".join(map(text.refusal, self.problems)))

    def _choice(self, in_links: str, label: str, names: Mapping[T, str], field: str) -> None:
        Tag("h2", text=label)
        options = {value: self.text(name) for value, name in names.items()}
        choices(label, options, self, field, on_tap=partial(self._choose, in_links, field))

    def _choose(self, in_links: str, field: str, value: object) -> None:
        self._chosen.add(in_links)
        setattr(self, field, value)
        self._follow()

    def _follow(self) -> None:
        """Company for a solo card means one game, and only the computer for company means on-screen dice."""
        people, computers, length, way = self._opened_with
        names, against = self.line_up.typed, self.line_up.against
        if "games" not in self._chosen:
            self.length = 1 if people + computers == 1 < len(names) + len(against) else length
        if "dice" not in self._chosen:
            self.way = "screen" if len(names) == 1 and against and (people > 1 or not computers) else way
        self.may_be_apart = self.way == "screen" and len(names) > 1
        if "apart" not in self._chosen:
            self.apart = self._is_plainly_apart(names)
        if against or self._warned:
            self._check()

    def _is_plainly_apart(self, names: list[str]) -> bool:
        """Say whether to play apart: as the same people last did, or else if each has a device here."""
        people, last = self.frame.people, self.last.match
        ids = {person.id if (person := people.called(name.strip())) else "" for name in names}
        if last.way == "screen" and ids == {people.at(last.seats[at]).id for at in last.people_seats}:
            return last.apart
        return people.owner.id in ids and ids <= self.frame.scoreboard.device_owners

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
            clean_names(with_defaults(self.text, names[: MOST_PLAYERS + 1]))
        except Refused as refusal:
            self.problems.append(refusal)
        return [name.strip()[:200] for name in names[:MOST_PLAYERS]]

    def _check(self) -> bool:
        """Say what stands in the way of these rules, if anything does."""
        problem = self.rules.problem
        if self.line_up.against and not rule_set(self.rules.key).has_coach:
            problem = self.text.refusal(Refused(Reason.NO_COMPUTER))
        self._warned = bool(problem)
        self.frame.warn(problem)
        return not problem

    def _submit(self) -> None:
        if self._check():
            ask_who(self.frame, None, list(self.line_up.names()), self._start)

    def _start(self, names: list[str]) -> None:
        frame, against = self.frame, self.line_up.against
        match = new_match(frame.now(), names, self.rules.key, self.length, self.way, against)
        if self.apart and self.way == "screen" and len(names) > 1:
            match = replace(match, mode=APART)
        started = frame.device.start(match, None if self.last.is_closed else self.last, frame.now())
        frame.visitor.state.keep(started)
        frame.shut(f"/match/{started.match.id}")
