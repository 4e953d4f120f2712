"""A past match as one row of a list."""

from typing import NamedTuple

from .scene import Scene
from .summary import Summary, summary_of


class Scored(NamedTuple):
    name: str
    score: str
    won: bool
    colour: int


class Row(NamedTuple):
    id: str
    day: str
    under_day: str
    players: list[Scored]
    remark: str


def row_of(scene: Scene, usual_rules: str = "", diverged: bool = False, dated: bool = False) -> Row:
    """It names the rules unless they are the usual ones. Outside a month's list it must be `dated`."""
    match, text, summary = scene.match, scene.text, summary_of(scene)
    colours = {scene.name(seat): colour for seat, colour in enumerate(scene.colours)}
    remarks = [
        summary.rules if match.rules != usual_rules else "",
        *tags_of(scene, summary, diverged),
        match.note,
    ]
    return Row(
        match.id,
        str(match.played.day),
        text.date_as(match.played, "yMMM" if dated else "E"),
        [Scored(name, score, won, colours[name]) for name, score, won in summary.players],
        " · ".join(filter(None, remarks)),
    )


def tags_of(scene: Scene, summary: Summary, diverged: bool) -> list[str]:
    return [*summary.tags, *[scene.text("one of two copies that differ")] * diverged]
