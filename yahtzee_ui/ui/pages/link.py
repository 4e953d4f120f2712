"""`/link/<token>`: this device takes up a scoreboard from another, after a question."""

from nicegui import ui

from ..components.elements import Button, Tag, link
from ..frame import Frame


async def link_page(frame: Frame, token: str) -> None:
    visitor, text, scoreboards = frame.visitor, frame.text, frame.visitor.scoreboards

    async def accept() -> None:
        button.set_props({"disabled": True})
        linked = await scoreboards.linked(token, use=True)
        if not linked:
            frame.warn(text("This link has been used or has expired. Make a new one."))
            return
        if linked is not frame.scoreboard:
            await scoreboards.join(frame.scoreboard, linked, visitor.now())
        ui.navigate.to("/")

    blocked = visitor.guesses.too_many(visitor.address)
    linked = None if blocked else await scoreboards.linked(token)
    with frame.page(text("Open a scoreboard here"), back="/"), Tag("div", "stack narrow"):
        if linked and linked is not frame.scoreboard:
            Tag(
                "p",
                text=text(
                    "Use that scoreboard on this device too? The matches that this device has now join "
                    "its history, and from then on both show the same."
                ),
            )
            if names := [name for name in linked.state.match.names if name]:
                Tag("p", "note", text("Players") + ": " + ", ".join(names))
            with Tag("div", "buttons"):
                link("/", text("Cancel"), props={"data-action": "cancel"})
                button = Button(accept, "button primary", text("Open it here"), {"data-action": "accept"})
            return
        if linked:
            Tag("p", text=text("This device already has that scoreboard. Open the link on the other one."))
        else:
            frame.client.status_code = 429 if blocked else 404
            frame.warn(
                text("Too many wrong tries. Wait a minute and try again.")
                if blocked
                else text("This link has been used or has expired. Make a new one.")
            )
            if not blocked:
                visitor.guesses.wrong(visitor.address)
        link("/", text("My scoreboard"))
