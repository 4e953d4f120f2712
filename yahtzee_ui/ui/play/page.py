"""The play page. It binds to the scoreboard's `GameState`, and gives each part of the screen its view."""

from nicegui import binding, ui

from ...game import Match
from ...scoreboard import Scoreboard
from ...views.scene import Scene
from ..frame import Frame
from .layout import layout
from .result import show_result
from .viewer import Viewer


async def play_page(frame: Frame) -> None:
    visitor = frame.visitor
    page = PlayPage(frame, frame.scoreboard)
    if visitor.table_url:
        visitor.choose(at_home=True)
        page.viewer.note = frame.text("This is your own scoreboard. The menu leads back to the table")
        page.refresh()


class PlayPage:
    # Bound to the game state.
    match = binding.BindableProperty(on_change=lambda page, _: page.refresh())
    people = binding.BindableProperty(on_change=lambda page, _: page.refresh())
    trouble = binding.BindableProperty(on_change=lambda page, _: page.refresh())
    history_changes = binding.BindableProperty(on_change=lambda page, _: page.refresh())
    answers = binding.BindableProperty(on_change=lambda page, _: page.refresh())

    def __init__(self, frame: Frame, scoreboard: Scoreboard) -> None:
        self.viewer = viewer = Viewer(frame, scoreboard, self.refresh)
        self.frame, self.table, state = frame, scoreboard.table, scoreboard.state
        self._code = state.sharing.code if state.sharing else None
        self._seated = viewer.seat is not None
        self._shown = state.match
        self._draw = layout(viewer)
        self.refresh()

        binding.bind_from(self, "match", state, "match", self_strict=False)
        binding.bind_from(self, "people", state, "people", self_strict=False)
        binding.bind_from(self, "trouble", state, "trouble", self_strict=False)
        binding.bind_from(self, "history_changes", state, "history_changes", self_strict=False)
        binding.bind_from(self, "answers", state, "answers", self_strict=False)
        frame.client.on_delete(lambda: binding.remove([self]))

        frame.on_width = self._set_width
        frame.warn_with(self._warn)
        self.table.computer.wake()  # after a restart

    def refresh(self) -> None:
        viewer = self.viewer
        if viewer.leaving or self.frame.client.is_deleted:
            return
        with self.frame.client:  # the tap may have come from another page
            if self._is_shut_out():
                viewer.leaving = True
                ui.navigate.reload()
                return
            before, self._shown = self._shown, viewer.match
            new_turn = _turn_of(viewer.match) != _turn_of(before)
            self._put_away_the_past(before, new_turn)
            scene = viewer.scene()
            self._drop_late_taps(before, scene, new_turn)
            self._draw(scene)
            viewer.dialog.refresh()
            if new_turn:
                self._announce(before, scene.match, scene.my_turn)

    def _put_away_the_past(self, before: Match, new_turn: bool) -> None:
        """Close the picker, the message and the printout, if they were about the match as it was `before`."""
        viewer, match = self.viewer, self.viewer.match
        if new_turn or match.seats != before.seats:
            unread = viewer.alert if self.frame.taps.dropping else ""
            viewer.attend_to(None, refresh=False)
            viewer.alert = unread
        if match is not before:
            viewer.landed = new_turn and _is_just_locked(match)
            if viewer.printout.default_slot.children:
                viewer.printout.clear()

    def _drop_late_taps(self, before: Match, scene: Scene, new_turn: bool) -> None:
        """Drop the taps that are on their way, if they were aimed at a turn that has since changed."""
        match = scene.match
        if self.viewer.acting:  # later taps may go on into the next turn, if that is this phone's
            overtaken = new_turn and scene.others_turn
        else:
            overtaken = (match.id, match.trail, match.hand) != (before.id, before.trail, before.hand)
        if overtaken and not (before.computer and match.computer):  # Undo still means the same
            self.frame.taps.cut()

    def _announce(self, before: Match, match: Match, my_turn: bool) -> None:
        if my_turn and (match.seat != before.seat or before.game.end):
            self.frame.client.run_javascript("navigator.vibrate?.([120, 60, 120])")
        if self.viewer.view == "sheet":
            self.frame.client.run_javascript("scoreboard.showCurrent()")
        if match.game.end and not before.game.end and match.news and not match.news.undone:
            show_result(self.viewer, celebrate=True)

    def _is_shut_out(self) -> bool:
        """The table closed, the seat was freed, or the scoreboard moved. A reload shows what is left."""
        if self.viewer.host:
            return self.table.moved
        sharing = self.table.sharing
        return not sharing or sharing.code != self._code or (self.viewer.seat is not None) != self._seated

    def _set_width(self, wide: bool) -> None:
        if wide != self.viewer.wide:
            self.viewer.wide = wide
            self.refresh()
            self.frame.client.run_javascript("scoreboard.showCurrent()")

    def _warn(self, message: str) -> None:
        self.viewer.alert = message
        self.refresh()
        self.frame.client.run_javascript("scoreboard.showAlert()")


def _turn_of(match: Match) -> object:
    return match.id, match.position, len(match.game.turns), match.game.end is None


def _is_just_locked(match: Match) -> bool:
    return match.news is not None and match.news.change.kind == "box" and not match.news.undone
