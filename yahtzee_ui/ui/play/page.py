"""The play page. It binds to the device's `GameState`, and gives each part of the screen its view."""

import json
from dataclasses import replace

from nicegui import binding

from ...game import Match
from ...scoreboard import OpenMatch
from ...views.scene import Scene
from ..page.frame import Frame
from .layout import layout
from .result import show_result
from .seats import SeatWatch
from .viewer import Viewer


class PlayPage:
    # Bound to the game state.
    match = binding.BindableProperty(on_change=lambda page, match: page._show_match(match))
    changes = binding.BindableProperty(on_change=lambda page, _: page.refresh())

    def __init__(self, frame: Frame, open_match: OpenMatch, code: str, note: str) -> None:
        """Build the page. A guest or a watcher comes with their link's `code`, and `note` is said once."""
        self.viewer = viewer = Viewer(frame, open_match, self.refresh)
        self.frame, self.open_match, self._code, state = frame, open_match, code, frame.visitor.state
        state.open(open_match)
        viewer.note = note
        self._seats = SeatWatch(viewer)
        self._watches = not open_match.has_place(frame.device.id)
        self._query = "?watch" if self._watches else ""
        self._is_guest = not open_match.home.member(frame.device.id)
        self._scene = viewer.scene()
        self._draw = layout(viewer)
        self.refresh()
        binding.bind_from(self, "match", state, "match", self_strict=False)
        binding.bind_from(self, "changes", state, "changes", self_strict=False)
        frame.client.on_delete(lambda: binding.remove([self, state]))
        frame.client.on_delete(state.close)
        if open_match.home is not frame.scoreboard:
            frame.follow(open_match.home, frame.show_turns)
        frame.follow(open_match.home, self.refresh)
        frame.on_width = self._set_width
        frame.warn_with(self._warn)
        if code:  # A refresh must find the match even after its link was replaced.
            self._show_address()
        open_match.computer.wake()  # It may be its turn after a restart.

    def refresh(self) -> None:
        viewer = self.viewer
        if self.frame.is_shut or self.frame.client.is_deleted:
            return
        with self.frame.client:  # the tap may have come from another page
            if self._is_shut_out():
                self.frame.shut(self._way_on())
                return
            before = self._scene.match
            if viewer.match.id != before.id:
                self._show_address()
            new_turn = _turn_of(viewer.match) != _turn_of(before)
            self._put_away_the_past(before, new_turn)
            self._seats.tell()
            self._show(scene := viewer.scene(), new_turn)
            if new_turn:
                self._announce(before, scene)

    def _show_match(self, match: Match) -> None:
        """Most taps key a face that completes no roll. That changes only the tray and the status."""
        last, before = self._scene, self._scene.match
        is_half_keyed = not (match.hand.dice or before.hand.dice) and match.hand.rolls == before.hand.rolls
        is_same_turn = (match.id, match.revision) == (before.id, before.revision)
        says_more = last.hints or last.looking or last.picking or last.alert or last.note
        if is_half_keyed and is_same_turn and not (says_more or self.frame.is_shut):
            with self.frame.client:
                self._show(replace(last, match=match), only_keys=True)
        else:
            self.refresh()

    def _show(self, scene: Scene, new_turn: bool = False, only_keys: bool = False) -> None:
        self._drop_late_taps(self._scene.match, scene, new_turn)
        self._scene = scene
        self._draw(scene, only_keys)
        self.viewer.dialog.refresh()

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
            overtaken = (match.id, match.revision, match.hand) != (before.id, before.revision, before.hand)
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
        """Say whether this device's place at the match has changed. Loading again shows what it is now."""
        viewer, open_match = self.viewer, self.open_match
        device = viewer.visitor.id
        if open_match.is_closed or not open_match.lets_in(device, self._code):
            return True
        return viewer.host != open_match.is_host(device) or self._watches == open_match.has_place(device)

    def _way_on(self) -> str:
        """Return the address that shows what is left for this device."""
        device, match_id = self.viewer.visitor.id, self.viewer.match.id
        if self.open_match.lets_in(device) and self.frame.device.find(match_id):
            return f"/match/{match_id}"
        if self._code:
            return f"/table/{self._code}{self._query}"
        return f"/match/{match_id}" if self._is_guest else "/"  # A guest is told there why it has gone.

    def _show_address(self) -> None:
        """Put the match's own address in the browser, unless it is at the home address or has only a link."""
        if self.frame.path != "/" and self.open_match.lets_in(self.viewer.visitor.id):
            self.frame.path = f"/match/{self.viewer.match.id}{self._query}"
            self.frame.client.run_javascript(
                f"history.replaceState(history.state, '', {json.dumps(self.frame.path)})"
            )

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
