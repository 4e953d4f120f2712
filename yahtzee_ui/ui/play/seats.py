"""What a page of a shared match says and asks when seats change hands."""

from collections.abc import Mapping
from functools import partial

from ...scoreboard import guests, seats
from ..page.membership import title_of
from ..widgets.elements import Button, Tag
from .viewer import Viewer


class SeatWatch:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._guests, self._seats = self._now(), viewer.match.seats
        self._asked: tuple[str, str] | None = None  # a guest, and the person whose seat they want

    def tell(self) -> None:
        """Say whose seat was taken or freed since the last call, and put a guest's question to the host."""
        viewer, text = self._viewer, self._viewer.text
        before, self._guests = self._guests, self._now()
        same_line_up, self._seats = self._seats == viewer.match.seats, viewer.match.seats
        if before != self._guests and same_line_up and viewer.open_match.is_shared:
            name = viewer.scene().name
            taken = [seat for guest, seat in self._guests.items() if before.get(guest) != seat]
            freed = [seat for seat in before.values() if seat not in self._guests.values()]
            said = [text("{name} is now playing from their own phone", name=name(seat)) for seat in taken]
            said += [text("{name}’s seat is free", name=name(seat)) for seat in freed]
            viewer.note = " · ".join(said)
        asked = next(iter(viewer.open_match.asking.items()), None)
        asked = asked if asked and seats.may_answer(viewer.open_match, viewer.visitor.id) else None
        is_new, self._asked = asked != self._asked, asked
        if asked and (is_new or not viewer.dialog.is_open):  # another dialog may have taken its place
            self._ask_host(*asked)

    def _now(self) -> Mapping[str, int]:
        """Return the seat of each guest, other than this page's own."""
        viewer = self._viewer
        at = viewer.open_match
        others = (each for each in at.table.players if each != viewer.visitor.id and not at.is_host(each))
        return {guest: seat for guest in others if (seat := at.seat_of(guest)) is not None}

    def _ask_host(self, guest: str, person: str) -> None:
        viewer, text, dialog = self._viewer, self._viewer.text, self._viewer.dialog
        answer = partial(seats.answer, viewer.open_match, viewer.visitor.id, guest)
        name = viewer.scene().name(viewer.open_match.seat_with(person) or 0)
        with dialog.opened(text("Is this {name}?", name=name), lambda: self._asked == (guest, person)):
            Tag("p", text=text("Another phone is asking for {name}’s seat.", name=name))
            dialog.buttons(text("Yes"), partial(answer, True), text("No"), on_close=partial(answer, False))


def offer_to_keep(viewer: Viewer) -> None:
    """Ask a guest before their game enters a shared scoreboard, or counts under another name."""
    device, open_match, seat, text = viewer.frame.device, viewer.open_match, viewer.seat, viewer.text

    def keep() -> None:
        guests.keep(open_match, device.id, device.scoreboard)
        with row.clear():
            Tag("p", "saved", text("It is in your history."), {"role": "status"})

    if seat is None or not open_match.match.has_played(seat):
        return
    if not guests.may_keep(open_match, device.id, device.scoreboard):
        return
    name, title = viewer.scene().name(seat), title_of(viewer.frame, device.scoreboard)
    with Tag("div", "stack") as row:
        if device.scoreboard.is_shared:
            Tag("p", "note", text("This game is not on {name}, where others would see it.", name=title))
            Button(keep, "button", text("Add it there"))
        else:
            why = text("This phone played as {name}, so the game does not count as yours.", name=name)
            Tag("p", "note", why)
            Button(keep, "button", text("I am {name}", name=name))
