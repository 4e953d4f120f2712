"""The play page. It binds to the table's `GameState`, and gives each part of the screen its view."""

from nicegui import binding

from ...game import Match
from ...scoreboard import Table
from ...views.scene import Scene
from ..page.frame import Frame
from ..page.membership import tables_in_play, title_of
from .layout import layout
from .result import show_result
from .seats import SeatWatch
from .viewer import Viewer


async def play_page(frame: Frame) -> None:
    page = PlayPage(frame, frame.device.table)
    if note := _where_we_are(frame):
        page.viewer.note = note
        page.refresh()


def _where_we_are(frame: Frame) -> str:
    """Empty for a device that plays alone."""
    text, device = frame.text, frame.device
    if last := device.hear_of_removal():
        return text("This device was removed from {name}", name=title_of(frame, last))
    if frame.visitor.table_url:
        frame.visitor.choose(at_home=True)
        return text("This is your own card. The menu leads back to the table")
    is_blank = not (device.table.match.begun or any(device.table.match.names))
    if is_blank and (tables := tables_in_play(frame)):
        return text("Playing now: {names}. Join from the menu", names=tables[0][0])
    if len(device.scoreboards) > 1 or (device.scoreboard.is_shared and not device.table.match.begun):
        return text("Games here go to {name}", name=title_of(frame, device.scoreboard))
    return ""


class PlayPage:
    # Bound to the game state.
    match = binding.BindableProperty(on_change=lambda page, _: page.refresh())
    changes = binding.BindableProperty(on_change=lambda page, _: page.refresh())

    def __init__(self, frame: Frame, table: Table, code: str = "") -> None:
        """`code` is the one that let a guest or a watcher in."""
        self.viewer = viewer = Viewer(frame, table, self.refresh)
        self.frame, self.table, self._code, state = frame, table, code, table.state
        self._seats = SeatWatch(viewer)
        self._seated = viewer.seat is not None
        self._shown = state.match
        self._draw = layout(viewer)
        self.refresh()

        binding.bind_from(self, "match", state, "match", self_strict=False)
        binding.bind_from(self, "changes", state, "changes", self_strict=False)
        frame.client.on_delete(lambda: binding.remove([self]))

        frame.on_width = self._set_width
        frame.warn_with(self._warn)
        self.table.computer.wake()  # after a restart

    def refresh(self) -> None:
        viewer = self.viewer
        if self.frame.is_shut or self.frame.client.is_deleted:
            return
        with self.frame.client:  # the tap may have come from another page
            if self._is_shut_out():
                self.frame.shut()
                return
            before, self._shown = self._shown, viewer.match
            new_turn = _turn_of(viewer.match) != _turn_of(before)
            self._put_away_the_past(before, new_turn)
            self._seats.tell()
            scene = viewer.scene()
            self._drop_late_taps(before, scene, new_turn)
            self._draw(scene)
            viewer.dialog.refresh()
            if new_turn:
                self._announce(before, scene)

    def _put_away_the_past(self, before: Match, new_turn: bool) -> None:
        """Close the picker, the message and the printout, if they were about the match as it was `before`."""
        viewer, match = self.viewer, self.viewer.match
        if new_turn or match.seats != before.seats:
            unread = viewer.alert if self.frame.taps.dropping and viewer.seat != match.seat else ""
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

    def _announce(self, before: Match, scene: Scene) -> None:
        match = scene.match
        if scene.sound and scene.my_turn and (match.seat != before.seat or before.game.end):
            self.frame.client.run_javascript("navigator.vibrate?.([120, 60, 120])")
        if self.viewer.view == "sheet":
            self.frame.client.run_javascript("scoreboard.showCurrent()")
        if match.game.end and not before.game.end and match.news and not match.news.undone:
            show_result(self.viewer, celebrate=True)

    def _is_shut_out(self) -> bool:
        """The table is closed to this guest, or they got or lost a seat. A reload shows what is left."""
        viewer = self.viewer
        is_let_in = self.table.lets_in(viewer.visitor.id, self._code)
        return not viewer.host and not (is_let_in and (viewer.seat is not None) == self._seated)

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
