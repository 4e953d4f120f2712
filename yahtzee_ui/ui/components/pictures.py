"""Small things to look at: dice, confetti, a QR code, a chart, a progress bar."""

from collections.abc import Sequence

import segno
from nicegui import ui

from ...rules import Dice
from .elements import Live, Tag

SCRAPS = 24


def dice_row(dice: Dice) -> None:
    with Tag("span", "dice-row", look={"role": "img", "aria-label": " ".join(map(str, dice))}):
        for face in dice:
            Tag("span", "die", look={"data-pips": face})


def confetti() -> None:
    with Tag("div", "confetti", look={"aria-hidden": "true"}):
        for index in range(SCRAPS):
            Tag("i", look={"style": f"--n:{index};--far:{index * 7 % 5}"})


def qr_code(url: str, label: str) -> None:
    picture = segno.make(url, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
    Tag("img", "qr", look={"src": picture, "alt": label})


def progress_bar(label: str, share: Live[float]) -> Tag:
    return Tag("progress", look={"aria-label": label, "max": 1}).follow(share, lambda now: {"value": now})


def line_chart(label: str, along: Sequence[str], values: Sequence[float]) -> None:
    """Its colours suit both themes; the stylesheet sets those of its text."""
    options = {
        "animation": False,
        "grid": {"left": 40, "right": 14, "top": 14, "bottom": 28},
        "tooltip": {"trigger": "axis", "renderMode": "richText"},
        "xAxis": {"type": "category", "data": list(along)},
        "yAxis": {
            "type": "value",
            "scale": True,
            "splitNumber": 4,
            "splitLine": {"lineStyle": {"color": "#8884"}},
        },
        "series": [{"type": "line", "data": [round(value) for value in values], "color": "#1a9e78"}],
    }
    with Tag("div", "chart", look={"role": "img", "aria-label": label}):
        ui.echart(options, renderer="svg")
