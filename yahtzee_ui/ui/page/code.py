"""`/join`: typing a code, and what happens when a code or link is wrong."""

from collections.abc import Callable
from typing import TypeVar

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from ...game.codes import LONG_CODE, clean_code
from ...rules import Reason, Refused
from ..server.strangers import Uninvited
from ..widgets.elements import Button, Tag, link
from ..widgets.fields import Field
from .frame import Frame

T = TypeVar("T")


async def join_page(frame: Frame) -> Response | None:
    """Ask for a code, or follow the one that a plain form without scripts has sent as `?code=`."""
    if code := clean_code(frame.query.get("code", "")):
        return RedirectResponse(_path_of(code), 303)
    ask_code(frame)
    return None


def _path_of(code: str) -> str:
    return f"/invite/{code}" if len(code) == LONG_CODE else f"/table/{code}"


def find_by_code(frame: Frame, code: str, find: Callable[[str], T | None], problem: str = "") -> T | None:
    """Return what the code leads to. After a wrong code, or too many, say so and ask for another."""
    text, guesses, address = frame.text, frame.visitor.guesses, frame.visitor.address
    if guesses.too_many(address):  # a right guess too, or the limit would hide nothing
        ask_code(frame, text("Too many wrong tries. Wait a minute and try again."), 429, code)
    elif found := find(code):
        return found
    else:
        guesses.wrong(address, code)
        ask_code(frame, problem or text.refusal(Refused(Reason.LINK_USED)), 404, code)
    return None


def ask_code(frame: Frame, problem: str = "", status: int = 200, typed: str = "") -> None:
    if frame.device.is_stranger:
        raise Uninvited(problem, status if problem else 403)
    text = frame.text
    request = text("Enter the code of a table or an invitation.")

    def join() -> None:
        if code := clean_code(field.value):
            ui.navigate.to(_path_of(code))
        else:
            frame.warn(request)

    frame.client.status_code = status
    with frame.page(text("Join with a code"), back="/", width="narrow"):
        frame.warn(problem)
        Tag("p", text=request)
        field = Field(text("Code"), typed[:64], text("Code"), join).set_props(
            {"autocapitalize": "characters", "spellcheck": "false"}
        )
        with Tag("div", "buttons"):
            link("/", text("My scoreboard"), props={"data-action": "cancel"})
            Button(join, "button primary", text("Join"), {"data-action": "accept"})
