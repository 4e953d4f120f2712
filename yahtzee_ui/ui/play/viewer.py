"""One page that shows a match: what it is doing, and its way to act."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nicegui import background_tasks, binding

from ...game import Match, People, actions
from ...game.line_up import without_waiting
from ...rules import Refused
from ...scoreboard import OpenMatch
from ...stats import statistics
from ...stats.scores import Score
from ...store import nights
from ...views.hints import chances_of, hints_of
from ...views.result import best_record
from ...views.scene import Looking, Scene, View
from ..page.frame import Frame
from ..server.settings import Settings
from ..widgets.elements import Tag


class Viewer:
    """The host, a guest or a watcher."""

    tally = binding.BindableProperty()  # it arrives a moment after the rest

    def __init__(self, frame: Frame, open_match: OpenMatch, refresh: Callable[[], None]) -> None:
        self.frame, self.visitor, self.text, self.dialog = frame, frame.visitor, frame.text, frame.dialog
        self.open_match, self.taps = open_match, frame.taps
        self.refresh = refresh
        self.host = open_match.is_host(self.visitor.id)
        self.is_stranger = frame.device.is_stranger  # with no scoreboard of their own
        self.chosen_view = self.settings.view
        self.wide: bool | None = None
        self.looking: Looking | None = None
        self.picking: str | None = None
        self.landed = False
        self.alert = self.note = ""
        self.acting = False  # the change that is being made is this page's own
        self._looked_up_for: object = None
        self._earlier_record: Score | None = None
        self.tally = ()
        self.printout = Tag("div", "printout")  # filled when Print is chosen
        self._set_pace()

    @property
    def match(self) -> Match:
        return self.open_match.match

    @property
    def people(self) -> People:
        return self.open_match.people

    @property
    def settings(self) -> Settings:
        return self.visitor.settings

    @property
    def seat(self) -> int | None:
        """Its own seat. A host whose phone is the only one plays all seats, and has none."""
        is_alone = self.host and not self.open_match.is_shared
        return None if is_alone else self.open_match.seat_of(self.visitor.id)

    @property
    def view(self) -> View | None:
        """Another game of several players is always shown on the sheet, which has a tab for each game."""
        if self.looking and self.looking.game != self.match.game_index and not self.match.solo:
            return "sheet"
        return self.chosen_view or (None if self.wide is None else "sheet" if self.wide else "card")

    def act(self, action: actions.Action, stamp: str | None = None) -> None:
        if self.match.computer and isinstance(action, actions.DiceAction):
            self.hurry()
            return
        if stamp is not None:
            self.taps.check(stamp)
        # With no turn to go back to, a corrected card stays in sight.
        stays = self.match.game.end and isinstance(action, actions.Correct)
        self.attend_to(self.looking if stays else None, refresh=False)
        self.acting = True
        try:
            self.open_match.act(self.visitor.id, action, self.visitor.now())
            self.visitor.state.store()  # Of a device's tabs, the one that was played in last counts.
        finally:
            self.acting = False

    def hurry(self) -> None:
        """Let the computer play without its pauses, or say why its moves cannot be saved."""
        self.open_match.home.ledger.try_writing()
        self.open_match.computer.hurry()

    def attend_to(self, looking: Looking | None, picking: str | None = None, refresh: bool = True) -> None:
        """Look at another card, or choose the score of a box. With neither, return to the card in play."""
        self.looking, self.picking = looking, picking
        self.alert = self.note = ""
        if refresh:
            self.landed = False
            self.refresh()

    def choose(self, **settings: object) -> None:
        """Change this browser's settings, and show what follows from them."""
        self.visitor.choose(**settings)
        self._set_pace()
        self.refresh()

    def scene(self) -> Scene:
        match, open_match, seat = self.match, self.open_match, self.seat
        think = partial(self.open_match.answers.get, match.rules)
        wants_coach = match.rule_set.has_coach and (match.coaching or match.aids.chances or match.computer)
        solving = self.open_match.answers.solving(match.rules) if wants_coach else None
        self._look_up_history()
        taken = open_match.taken_seats | ({seat} if seat is not None else set())
        scene = Scene(
            match=match,
            people=self.people,
            text=self.text,
            host=self.host,
            me=open_match.person_of(self.visitor.id),
            seat=seat,
            seats=open_match.seats_of(self.visitor.id),
            guests=taken if open_match.is_shared or not self.host else None,
            view=self.view,
            wide=bool(self.wide),
            looking=self.looking,
            picking=self.picking if match.takes_a_score else None,
            landed=self.landed,
            alert=self.alert,
            note=self.note,
            sound=self.settings.sound,
            quick=self.open_match.computer.quick,
            tally=self.tally,
            hints=hints_of(match, think),
            solving=solving,
        )
        best = best_record(scene, self._earlier_record)
        chances = chances_of(match, best.total if best else None, scene.hints, think)
        return replace(scene, best=best, chances=chances)

    def while_same(self, fact: Callable[[Match], object] = lambda match: None) -> Callable[[], bool]:
        """Make a test of whether a dialog still applies: the match, and this fact about it, are the same."""
        then = self.match.id, fact(self.match)
        return lambda: (self.match.id, fact(self.match)) == then

    def while_this_turn(self) -> Callable[[], bool]:
        return self.while_same(lambda match: (match.revision, match.hand))

    def _set_pace(self) -> None:
        if self.host:
            self.open_match.computer.quick = self.settings.quick_computer

    def _look_up_history(self) -> None:
        """Read the record and the tally only when they may have changed, so that taps stay quick."""
        match = without_waiting(self.match)
        key = match.id, match.seats, match.ended, self.open_match.home.changes
        if key != self._looked_up_for:
            self._looked_up_for, self.tally = key, ()
            with contextlib.suppress(Refused):
                self._earlier_record = None
                self._earlier_record = self.frame.scoreboard.read(statistics.best, match.rules, match.id)
            if not match.solo:
                background_tasks.create(self._look_up_tally(match, key))

    async def _look_up_tally(self, match: Match, key: object) -> None:
        home = self.open_match.home
        with contextlib.suppress(Refused):
            if not home.member(self.visitor.id) and home.read(nights.of_match, match.id):
                return  # A night's guest was drawn with these people, and learns nothing of their past.
            tally = await home.ask(statistics.tally, self.people, match.seats)
            if key == self._looked_up_for:
                self.tally = tally
                self.refresh()
