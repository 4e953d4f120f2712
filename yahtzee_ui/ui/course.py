"""A chart of how the chances moved over a game, for its result and for the history."""

import contextlib
from itertools import accumulate

from .. import coach
from ..rules import Refused
from ..scoreboard.thinking import think
from ..text import N_
from ..views.scene import Scene
from .components.elements import Tag
from .components.pictures import Series, line_chart
from .frame import Frame

ASSUMES = N_("Chances assume that everyone plays their best from here on.")


def show_course(frame: Frame, scene: Scene, game: int) -> None:
    """It fills in once it is worked out. A solo game's chances are those of beating the record of its day."""
    text, played = scene.text, scene.match.games[game]
    title = text("Chances of winning") if not scene.match.solo else text("Chance of a new record")

    async def fill() -> None:
        record = None
        if scene.match.solo and played.end:
            with contextlib.suppress(Refused):
                record = await frame.scoreboard.history.record_before(played.rules, played.end.at)
        if len(played.results) < 2 and record is None:
            return
        course = await think(played.rules, coach.course, played, sorted(played.results), record)
        if section.is_deleted:
            return
        with section:
            Tag("h3", text=f"{title} · {text.game(game)}" if scene.match.solo and not scene.live else title)
            lines = [
                Series(scene.name(seat), [100 * each[seat] for each in course.chances], scene.colours[seat])
                for seat in course.chances[0]
            ]
            if swing := course.swing:
                Tag(
                    "p",
                    "swing",
                    text(
                        "The turn that swung it: round {n}, {name}, {points} in {box} ({before} → {after})",
                        n=swing.round,
                        name=scene.name(swing.turn.seat),
                        points=swing.turn.points + swing.turn.extra_bonus,
                        box=scene.box_name(swing.turn.box),
                        before=text.percent(swing.before),
                        after=text.percent(swing.after),
                    ),
                )
            rounds = accumulate((swing.round for swing in course.swings), max)  # a latecomer's are behind
            line_chart(title, ["", *map(str, rounds)], *lines, percent=True)
            Tag("p", "note", text(ASSUMES))

    if scene.match.rule_set.has_coach and played.results:
        section = Tag("section", "course for-screen")
        frame.later(fill())
