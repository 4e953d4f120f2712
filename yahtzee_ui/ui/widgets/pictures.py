"""Small things to look at: dice, a box's pattern, confetti, a QR code, a progress bar."""

import re
from functools import lru_cache
from urllib.parse import quote

import segno
from nicegui import binding

from ...rules import Dice
from ...text import Text
from ...views.advice import DIE_SIGNS
from .elements import Tag

SCRAPS = 48


def dice_row(dice: Dice) -> None:
    with Tag("span", "dice-row", props={"role": "img", "aria-label": " ".join(map(str, dice))}):
        for face in dice:
            Tag("span", "die", props={"data-pips": face})


def fan(dice: Dice) -> None:
    """Draw dice as they lie after a throw. They are only an ornament."""
    with Tag("div", "fan", props={"aria-hidden": "true"}):
        for face in dice:
            Tag("span", "die", props={"data-pips": face})


def logo() -> Tag:
    return Tag("span", "die logo", props={"data-pips": 5})


def with_dice(tag: str, sentence: str, classes: str = "") -> Tag:
    """Return an element that holds the sentence, with a small die in place of each sign for one."""
    first, *rest = re.split(f"([‘“„”]?)([{DIE_SIGNS}]+)([’“”.]*)", sentence)
    with Tag(tag, f"with-dice {classes}", first) as element:
        for opening, dice, closing, words in zip(*(rest[start::4] for start in range(4)), strict=True):
            with Tag("span", "unbroken", opening):  # or a line could end on the quotation mark
                dice_row(tuple(DIE_SIGNS.index(sign) + 1 for sign in dice))
                if closing:
                    Tag("span", text=closing)
            Tag("span", text=words)
    return element


def pattern(marks: str, value: str) -> None:
    """Draw what a lower box asks for, beside what it pays.

    Each of the `marks` is a die: "." is any face, "a" and "b" are two different faces, and a digit is a step
    of a straight.
    """
    rise = 10 / len(marks)
    shapes = {
        ".": "<rect x='{x}.5' y='3.5' width='6' height='6' rx='1' fill='none' stroke='#000'/>",
        "a": "<rect x='{x}' y='3' width='7' height='7' rx='1.5'/>",
        "b": "<rect x='{x}' y='3' width='7' height='7' rx='3.5'/>",
    } | {
        str(step): f"<rect x='{{x}}' y='{10 - rise * step}' width='7' height='{rise * step}' rx='1'/>"
        for step in range(1, len(marks) + 1)
    }
    drawn = "".join(shapes[mark].format(x=8 * index) for index, mark in enumerate(marks))
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {8 * len(marks)} 10'>{drawn}</svg>"
    Tag("small", "pattern", value, {"style": f'--icon:url("data:image/svg+xml,{quote(svg, " =/:")}")'})


def confetti() -> None:
    with Tag("div", "confetti", props={"aria-hidden": "true"}):
        for index in range(SCRAPS):
            Tag("i", props={"style": f"--n:{index};--far:{index * index % 7}"})


def qr_code(url: str, text: Text) -> Tag:
    return Tag("img", "qr", props={"src": _qr_picture(url), "alt": text("QR code of the link")})


@lru_cache(maxsize=16)
def _qr_picture(url: str) -> str:
    return str(segno.make(url, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True))


@binding.bindable_dataclass
class Progress:
    share: float = 0.0

    def report(self, share: float) -> None:
        self.share = round(share, 2)

    def bar(self, label: str) -> None:
        bar = Tag("progress", props={"aria-label": label, "max": 1})
        bar.bind_props_from(self, "share", lambda share: {"value": share})
