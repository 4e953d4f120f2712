"""A chart of how the chances moved over a game, for its result and for the history."""

import contextlib
from collections.abc import Mapping, Sequence

from ... import coach
from ...rules import Refused
from ...scoreboard.thinking import think
from ...stats import statistics
from ...text.language import whole_percent
from ...views.hints import whole_percents
from ...views.scene import Scene
from ..widgets.charts import Series, line_chart
from ..widgets.elements import Tag
from .frame import Frame


def show_course(frame: Frame, scene: Scene, game: int) -> None:
    """Draw the chart once it is worked out. A solo game shows the chance of beating the record then."""
    text, played = scene.text, scene.match.games[game]
    carried, title = coach.carried_into(scene.match, game), text("Chances of winning")
    if scene.match.solo:
        title = text("Chance of a new record")
    elif coach.decides_match(scene.match, game):
        title = text("Chances of winning the match")
    elif scene.match.length > 1:
        title = text("Chances of winning this game")

    async def fill() -> None:
        record = None
        if scene.match.solo and played.end:
            with contextlib.suppress(Refused):
                best = await frame.scoreboard.ask(
                    statistics.best, played.rules, before=played.end.at.timestamp()
                )
                record = best.total if best else None
        if len(played.results | dict(carried)) < 2 and record is None:
            return
        course = await think(played.rules, coach.course, played, sorted(played.results), record, carried)
        if section.is_deleted:
            return
        shown = [
            whole_percents(each) if record is None else {0: whole_percent(each[0])} for each in course.chances
        ]
        lines = [
            Series(scene.name(seat), [each[seat] for each in shown], scene.colours[seat]) for seat in shown[0]
        ]
        with section:
            names_the_game = scene.match.length > 1 and not scene.live
            Tag("h3", text=f"{title} · {text.game(game)}" if names_the_game else title)
            if course.swing:
                Tag("p", "swing", _swing_line(scene, course.swing, shown))
            along = [step / len(played.results) for step in range(len(shown))]  # in rounds
            line_chart(title, along, *lines, percent=text.percent)
            Tag("p", "note", text("Chances assume that everyone plays their best from here on."))

    if scene.match.rule_set.has_coach and played.results:
        section = Tag("section", "course for-screen")
        frame.later(fill())


def _swing_line(scene: Scene, swing: coach.Swing, percents: Sequence[Mapping[int, int]]) -> str:
    text, turn = scene.text, swing.turn
    return text(
        "The turn that swung it: round {n}, {name}, {points} in {box} ({before} → {after})",
        n=swing.round,
        name=scene.name(turn.seat),
        points=turn.points + turn.extra_bonus,
        box=scene.box_name(turn.box),
        before=text.percent(percents[swing.step - 1][turn.seat] / 100),
        after=text.percent(percents[swing.step][turn.seat] / 100),
    )
