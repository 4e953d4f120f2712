"""`/link/<token>`: this device takes up a scoreboard from another, after a question."""

from nicegui import ui

from ...store import links
from ...table.archive import in_ledger, merge
from ..components.elements import Button, Tag, link
from ..frame import Frame


async def link_page(frame: Frame, token: str) -> None:
    visitor, text, server = frame.visitor, frame.text, frame.visitor.server
    folder = server.tables.ledger.folder

    async def accept() -> None:
        button.draw({"disabled": True})
        owner = await in_ledger(links.owner_of, folder, token, use=True)
        if not owner:
            frame.warn(text("This link has been used or has expired. Make a new one."))
            return
        owner = server.tables.ledger.moved_to(owner) or owner
        if owner != visitor.owner:
            await merge(server.tables, visitor.table, owner, visitor.now())
        ui.navigate.to("/")

    blocked = server.guesses.too_many(visitor.address)
    owner = None if blocked else await in_ledger(links.owner_of, folder, token)
    with frame.page(text("Open a scoreboard here"), back="/"), Tag("div", "stack narrow"):
        if owner and owner != visitor.owner:
            Tag(
                "p",
                text=text(
                    "Use that scoreboard on this device too? The matches that this device has now join "
                    "its history, and from then on both show the same."
                ),
            )
            if names := [name for name in server.tables.of(owner).match.names if name]:
                Tag("p", "note", text("Players") + ": " + ", ".join(names))
            with Tag("div", "buttons"):
                link("/", text("Cancel"), look={"data-action": "cancel"})
                button = Button(accept, "button primary", text("Open it here"), {"data-action": "accept"})
            return
        if owner:
            Tag("p", text=text("This device already has that scoreboard. Open the link on the other one."))
        else:
            frame.client.status_code = 429 if blocked else 404
            frame.warn(
                text("Too many wrong tries. Wait a minute and try again.")
                if blocked
                else text("This link has been used or has expired. Make a new one.")
            )
            if not blocked:
                server.guesses.wrong(visitor.address)
        link("/", text("My scoreboard"))
