"""The play screen, for the host, a guest or a watcher."""

from functools import partial

from nicegui import background_tasks, ui

from ... import coach
from ...game import Match
from ...stats import is_yahtzee
from ...store.settings import View
from ...table import Table
from ...views.scene import Looking
from ...views.status import news_of, status_view
from ..dialogs.coach import show_choices
from ..dialogs.locking import tap_box
from ..dialogs.menu import show_menu
from ..dialogs.result import show_result
from ..frame import Frame
from ..place import Place
from ..screen import Screen, Taps
from ..solving import until_solved


async def play_page(frame: Frame) -> None:
    Play(frame, frame.visitor.table)


class Play:
    def __init__(self, frame: Frame, table: Table) -> None:
        self.place = place = Place(frame, table)
        self.frame, self.table, self.visitor = frame, table, frame.visitor
        self.code = table.sharing.code if table.sharing else None
        self.seated = table.seat_of(self.visitor.owner) is not None
        self.chosen_view = self.visitor.settings.view
        self.wide: bool | None = None
        self.match, self.turn = table.match, table.turn  # as last shown
        self.solving = False
        self.news = (
            frame.text("You have a seat at a table. The menu leads back to it")
            if place.host and frame.home != "/"
            else ""
        )
        place.alert = self._damage_report()
        taps = Taps(
            act=place.act,
            box=partial(tap_box, place),
            look=self._look,
            switch_view=self._switch_view,
            menu=partial(show_menu, place),
            result=partial(show_result, place),
            coach=partial(show_choices, place),
        )
        self.screen = Screen(place.scene(), taps)
        frame.warn, frame.on_width = self._warn, self._set_width
        table.changed.subscribe(self.refresh)
        self.refresh()

    @property
    def view(self) -> View | None:
        return self.chosen_view or (None if self.wide is None else "sheet" if self.wide else "card")

    def refresh(self) -> None:
        place, table = self.place, self.table
        if place.leaving or self.frame.client.is_deleted:
            return
        if self._lost_place():
            place.leaving = True
            ui.navigate.reload()
            return
        before, self.match = self.match, table.match
        new_turn, self.turn = self.turn != table.turn, table.turn
        if new_turn:
            place.looking, place.alert = None, ""
        scene = place.scene()
        warning = (
            self.frame.text(
                "Scores are not being saved: the disk is full or read-only. Play on; saving will catch up."
            )
            if table.keeper.behind
            else ""
        )
        if self.match is not before:
            self.news = news_of(scene, before)
        self.screen.show(scene, table.turn, status_view(scene, place.alert or warning, self.news), self.view)
        place.dialog.refresh()
        if new_turn:
            self._announce(before, scene.my_turn)
        if self.match.coach and not self.solving and not coach.is_solved(self.match.rules):
            self.solving = True
            background_tasks.create(self._wait_for_coach(self.match.rules))

    def _announce(self, before: Match, my_turn: bool) -> None:
        match = self.match
        if my_turn and (match.seat != before.seat or before.game.end):
            self.frame.client.run_javascript("navigator.vibrate?.([120, 60, 120])")
        if (match.id, match.game_index) != (before.id, before.game_index):
            return
        if len(match.game.turns) > len(before.game.turns) and is_yahtzee(match.game.turns[-1]):
            self.screen.celebrate()
        if match.game.end and not before.game.end:
            show_result(self.place, celebrate=True)

    def _lost_place(self) -> bool:
        """The table closed, the seat was freed, or the scoreboard moved. A reload shows what is left."""
        if self.place.host:
            return self.table.moved
        sharing = self.table.sharing
        seated = self.table.seat_of(self.visitor.owner) is not None
        return not sharing or sharing.code != self.code or seated != self.seated

    def _damage_report(self) -> str:
        text, set_aside = self.frame.text, self.visitor.server.tables.ledger.set_aside
        if self.place.host and self.table.keeper.found_unreadable:
            self.table.keeper.found_unreadable = False
            return text(
                "A saved match is damaged or from a newer release. It was set aside, untouched, in "
                "the data folder."
            )
        if set_aside and self.visitor.settings.told != set_aside.name:
            self.frame.client.on_connect(lambda: self.visitor.choose(told=set_aside.name))
            return text(
                "The history file is damaged or from a newer release. It was set aside, untouched, in"
                " the data folder."
            )
        return ""

    async def _wait_for_coach(self, rules: str) -> None:
        def refresh(_: float = 0) -> None:
            if not self.frame.client.is_deleted:
                with self.frame.client:
                    self.refresh()

        await until_solved(rules, refresh)
        self.solving = False
        refresh()

    def _look(self, game: int | None, seat: int | None) -> None:
        match = self.table.match
        looking = Looking(game, self.place.scene().shown[1] if seat is None else seat)
        # The sheet already shows every seat.
        back = game == match.game_index and (self.view == "sheet" or seat in (None, match.seat))
        if (game or 0) < len(match.games):
            self.place.looking, self.place.alert = None if back else looking, ""
            self.refresh()

    def _switch_view(self) -> None:
        self.chosen_view = "card" if self.view == "sheet" else "sheet"
        self.visitor.choose(view=self.chosen_view)
        self.place.looking = None
        self.refresh()

    def _set_width(self, wide: bool) -> None:
        if wide != self.wide:
            self.wide = wide
            self.refresh()

    def _warn(self, message: str) -> None:
        self.place.alert = message
        self.refresh()
