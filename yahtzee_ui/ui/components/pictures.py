"""Small things to look at: dice, a box's pattern, confetti, a QR code, a chart, a progress bar."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

import segno
from nicegui import binding, ui

from ...rules import Dice
from ...views.advice import DIE_SIGNS
from .elements import Tag

SCRAPS = 24
# The people's colours, in tones that suit both themes.
CHART_COLOURS = ("#1a9e78", "#4a80e8", "#dd6b2a", "#a260dc", "#e0508f", "#1a9fbb", "#96991c", "#7d8ba3")


def dice_row(dice: Dice) -> None:
    with Tag("span", "dice-row", props={"role": "img", "aria-label": " ".join(map(str, dice))}):
        for face in dice:
            Tag("span", "die", props={"data-pips": face})


def with_dice(tag: str, sentence: str, classes: str = "") -> Tag:
    """An element that holds a sentence, with the dice in it drawn."""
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
    """What a lower box asks for, from `Box.pattern`, and what it pays."""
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
            Tag("i", props={"style": f"--n:{index};--far:{index * 7 % 5}"})


def qr_code(url: str, label: str) -> None:
    Tag("img", "qr", props={"src": _qr_picture(url), "alt": label})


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


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    colour: int = 0


def line_chart(
    label: str, along: Sequence[str] | Sequence[float], *lines: Series, percent: bool = False
) -> None:
    """`along` names each point, or places it on a scale of rounds. The stylesheet colours the text."""
    axis: dict[str, object] = {"type": "category", "data": list(along)}
    if scaled := not all(isinstance(each, str) for each in along):
        axis = {"type": "value", "max": along[-1], "interval": 1, "splitLine": {"show": False}}
        axis |= {"axisLabel": {"hideOverlap": True}, "axisPointer": {"label": {"precision": 1}}}
    options = {
        "animation": False,
        "grid": {"left": 44, "right": 14, "top": 14, "bottom": 28},
        "tooltip": {"trigger": "axis", "renderMode": "richText"},
        "xAxis": axis,
        "yAxis": {
            "type": "value",
            "scale": True,
            "splitNumber": 4,
            "minInterval": 1,
            "splitLine": {"lineStyle": {"color": "#8884"}},
            **(
                {"min": 0, "max": 100, "interval": 50, "axisLabel": {"formatter": "{value}%"}}
                if percent
                else {}
            ),
        },
        "series": [
            {
                "type": "line",
                "data": [[along[at], round(n)] if scaled else round(n) for at, n in enumerate(values)],
                "color": CHART_COLOURS[colour],
                "showSymbol": len(values) < 16,
            }
            for _, values, colour in lines
        ],
    }
    with Tag("div", "chart", props={"role": "img", "aria-label": label}):
        ui.echart(options, renderer="svg")
    with Tag("p", "legend"):  # names stay out of the chart, which would read some of them as templates
        for name, _, colour in lines if len(lines) > 1 else ():
            Tag("span", "who", name, {"style": f"--own:{CHART_COLOURS[colour]}"})
