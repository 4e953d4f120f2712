"""What a page at a shared table says and asks when seats change hands."""

from collections.abc import Mapping
from functools import partial

from ...game.sharing import NO_SEAT
from ...scoreboard import copies, people
from ..widgets.elements import Button, Tag
from .viewer import Viewer


class SeatWatch:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._guests, self._seats = self._now(), viewer.match.seats
        self._asked: tuple[str, int] | None = None  # a guest, and the seat that they want

    def tell(self) -> None:
        """Say whose seat was taken or freed since the last call, and put a guest's question to the host."""
        viewer, text = self._viewer, self._viewer.text
        before, self._guests = self._guests, self._now()
        same_line_up, self._seats = self._seats == viewer.match.seats, viewer.match.seats
        if before != self._guests and same_line_up and viewer.table.sharing:
            name = viewer.scene().name
            taken = [seat for guest, seat in self._guests.items() if before.get(guest) != seat]
            freed = [seat for seat in before.values() if seat not in self._guests.values()]
            said = [text("{name} is now playing from their own phone", name=name(seat)) for seat in taken]
            viewer.note = " · ".join(
                said + [text("{name}’s seat is free", name=name(seat)) for seat in freed]
            )
        asked = next(iter(viewer.table.asking.items()), None) if viewer.host else None
        is_new, self._asked = asked != self._asked, asked
        if asked and (is_new or not viewer.dialog.is_open):  # another dialog may have taken its place
            self._ask_host(*asked)

    def _now(self) -> Mapping[str, int]:
        """The seats of guests other than this page's own."""
        viewer = self._viewer
        return {guest: seat for guest, seat in viewer.table.guests.items() if guest != viewer.visitor.id}

    def _ask_host(self, guest: str, seat: int) -> None:
        viewer, text, dialog = self._viewer, self._viewer.text, self._viewer.dialog
        answer = partial(viewer.table.answer, viewer.visitor.id, guest)
        name = viewer.scene().name(seat)
        with dialog.opened(text("Is this {name}?", name=name), lambda: self._asked == (guest, seat)):
            Tag("p", text=text("Another phone is asking for {name}’s seat.", name=name))
            dialog.buttons(text("Yes"), partial(answer, True), text("No"), on_close=partial(answer, False))


def ask_if_mine(viewer: Viewer) -> None:
    """In a result: a guest's game under another name than their phone's counts only once they say so."""
    device, table, seat, text = viewer.frame.device, viewer.table, viewer.seat, viewer.text
    kept = copies.kept_copy(device.scoreboard, viewer.match) if seat is not None and not viewer.host else None
    if seat is None or not kept or kept.own_seat != NO_SEAT:
        return

    async def claim() -> None:
        if person := device.people.get(viewer.match.seats[seat].person):
            await people.claim(device, person, viewer.match)
            table.sit(device.id, seat)
        row.delete()

    name = viewer.scene().name(seat)
    with Tag("div", "stack") as row:
        Tag("p", "note", text("This phone played as {name}, so the game does not count as yours.", name=name))
        Button(claim, "button", text("I am {name}", name=name))
