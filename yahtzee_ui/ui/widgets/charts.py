"""Charts. The stylesheet colours their text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from nicegui import ui

from .elements import Tag
from .people import who

# The people's colours, in tones that suit both themes.
CHART_COLOURS = ("#1a9e78", "#4a80e8", "#dd6b2a", "#a260dc", "#e0508f", "#1a9fbb", "#96991c", "#7d8ba3")


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    colour: int = 0


def line_chart(
    label: str,
    along: Sequence[str] | Sequence[float],
    *lines: Series,
    percent: Callable[[float], str] | None = None,
) -> None:
    """Draw lines. `along` names each point or gives its round. With `percent`, values run to 100."""
    axis: dict[str, object] = {"type": "category", "data": list(along)}
    if scaled := not all(isinstance(each, str) for each in along):
        axis = {"type": "value", "max": along[-1], "interval": 1, "splitLine": {"show": False}}
        axis |= {"axisLabel": {"hideOverlap": True}, "axisPointer": {"label": {"precision": 1}}}
    series = (
        {
            "type": "line",
            "data": [[along[at], round(n)] if scaled else round(n) for at, n in enumerate(values)],
            "color": CHART_COLOURS[colour],
            "showSymbol": len(values) < 16,
        }
        for _, values, colour in lines
    )
    mark = percent and {"formatter": percent(0).replace("0", "{value}")}
    _chart(label, axis, {"min": 0, "max": 100, "interval": 50, "axisLabel": mark} if mark else {}, series)
    with Tag("p", "legend"):  # names stay out of the chart, which would read some of them as templates
        for name, _, colour in lines if len(lines) > 1 else ():
            who(name, colour)


def dot_chart(label: str, along: Sequence[str], dots: Series, line: Sequence[float]) -> None:
    """Draw single values as dots, under the line of their trend."""
    colour, few = CHART_COLOURS[dots.colour], len(along) < 30
    scattered = {"type": "scatter", "data": list(dots.values), "symbolSize": 9 if few else 5}
    trend = {"type": "line", "data": list(map(round, line)), "showSymbol": False, "z": 3}
    series = [
        scattered | {"color": colour, "itemStyle": {"opacity": 0.7 if few else 0.35}},
        trend | {"color": colour, "lineStyle": {"width": 3}},
    ]
    _chart(label, {"type": "category", "data": list(along)}, {}, series)


def lead_chart(label: str, leads: Sequence[tuple[str, int]], colours: Sequence[int]) -> None:
    """Draw the first person's lead above the line in their colour, and the second person's below it."""
    area = {"type": "line", "showSymbol": False, "lineStyle": {"width": 0}, "areaStyle": {"opacity": 0.85}}
    series = (
        area | {"data": [0, *(side(lead, 0) for _, lead in leads)], "color": CHART_COLOURS[colour]}
        for side, colour in zip((max, min), colours, strict=True)
    )
    days = {"type": "category", "data": ["", *(day for day, _ in leads)], "boundaryGap": False}
    unsigned = {":formatter": "(lead) => String(Math.abs(lead))"}
    _chart(label, days, {"scale": False, "splitNumber": 2, "axisLabel": unsigned}, series)


def _chart(
    label: str, across: Mapping[str, object], up: Mapping[str, object], series: Iterable[object]
) -> None:
    lines = {"splitLine": {"lineStyle": {"color": "#8884"}}}
    options = {
        "animation": False,
        "grid": {"left": 48, "right": 14, "top": 14, "bottom": 28},
        "tooltip": {"trigger": "axis", "renderMode": "richText"},
        "xAxis": across,
        "yAxis": {"type": "value", "scale": True, "splitNumber": 4, "minInterval": 1, **lines, **up},
        "series": list(series),
    }
    with Tag("div", "chart", props={"role": "img", "aria-label": label}):
        ui.echart(options, renderer="svg")
