"""A scored Yahtzee, over the board. A screen reader hears of it from the status line."""

from ...views.cheer import Cheer
from .elements import Part, Tag, flag, hero
from .people import who
from .pictures import confetti, fan


def cheer(part: Part) -> None:
    view: Cheer = part.view
    with Tag("div", "cheer", props={"aria-hidden": "true", "data-fanfare": flag(not view.dice)}):
        with hero(view.colour):
            if view.dice:
                fan(view.dice)
            Tag("p", "answer", view.word)
            if view.name:
                who(view.name, view.colour).classes("headword")
            Tag("p", "badge", view.points)
        confetti()
