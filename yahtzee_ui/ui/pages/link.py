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
            frame.warn(text.link_dead)
            return
        owner = server.tables.ledger.moved_to(owner) or owner
        if owner != visitor.owner:
            await merge(server.tables, visitor.table, owner, visitor.now())
        ui.navigate.to("/")

    blocked = server.guesses.too_many(visitor.address)
    owner = None if blocked else await in_ledger(links.owner_of, folder, token)
    with frame.page(text.link_title, back="/"), Tag("div", "stack narrow"):
        if owner and owner != visitor.owner:
            Tag("p", text=text.link_body)
            if names := [name for name in server.tables.of(owner).match.names if name]:
                Tag("p", "note", f"{text.players}: {', '.join(names)}")
            with Tag("div", "buttons"):
                link("/", text.cancel, look={"data-action": "cancel"})
                button = Button(accept, "button primary", text.link_accept, {"data-action": "accept"})
            return
        if owner:
            Tag("p", text=text.link_own)
        else:
            frame.client.status_code = 429 if blocked else 404
            frame.warn(text.too_many_guesses if blocked else text.link_dead)
            if not blocked:
                server.guesses.wrong(visitor.address)
        link("/", text.my_scoreboard)
