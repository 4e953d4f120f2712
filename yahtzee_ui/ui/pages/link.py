"""`/link/<code>`: this device takes up a scoreboard from another, after seeing whose it is."""

from nicegui import ui

from ...game.codes import LINK_LENGTH, clean_code
from ...rules import Refused
from ...scoreboard import Scoreboard
from ...views.summary import overview_lines
from ..components.elements import Button, Tag, link
from ..frame import Frame
from .table import TOO_MANY_GUESSES, ask_code


async def link_page(frame: Frame, token: str) -> None:
    visitor, text, scoreboards = frame.visitor, frame.text, frame.visitor.scoreboards
    dead = text("This link has been used or has expired. Make a new one.")
    if len(clean_code(token)) == LINK_LENGTH:  # format 1 had longer ones, whose case mattered
        token = clean_code(token)

    async def accept() -> None:
        frame.scoreboard.need_saved()  # before the link is used up
        button.set_props({"disabled": True})
        try:
            if not (linked := await scoreboards.linked(token, use=True)):
                frame.warn(dead)
                return
            if linked is not frame.scoreboard:
                await scoreboards.merge(frame.scoreboard, linked, visitor.now())
        except Refused:
            button.set_props({"disabled": None})
            raise
        ui.navigate.to("/")

    async def show(title: str, scoreboard: Scoreboard) -> None:
        overview = await scoreboard.history.overview()
        with Tag("section", "panel"):
            Tag("h2", text=title)
            Tag("p", "lines", "\n".join(overview_lines(text, overview)))

    if visitor.guesses.too_many(visitor.address):
        return ask_code(frame, text(TOO_MANY_GUESSES), 429, token)
    if not (linked := await scoreboards.linked(token)):
        visitor.guesses.wrong(visitor.address, token)
        return ask_code(frame, dead, 404, token)
    with frame.page(text("Open a scoreboard here"), back="/"), Tag("div", "stack narrow"):
        if linked is frame.scoreboard:
            Tag("p", text=text("This device already has that scoreboard. Open the link on the other one."))
            link("/", text("My scoreboard"))
            return None
        await show(text("The scoreboard that will open"), linked)
        if (await frame.scoreboard.history.overview()).matches:
            await show(text("This device’s own, which joins it for good"), frame.scoreboard)
        if frame.scoreboard.state.sharing:
            Tag(
                "p",
                "alert",
                text("This device is hosting a shared table. Linking ends that table for everyone."),
            )
        Tag(
            "p",
            "note",
            text("From then on both devices show the same scoreboard. Cancel if it is not yours."),
        )
        with Tag("div", "buttons"):
            link("/", text("Cancel"), props={"data-action": "cancel"})
            button = Button(accept, "button primary", text("Open it here"), {"data-action": "accept"})
    return None
