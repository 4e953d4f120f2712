"""A chart of how the chances moved over a game, for its result and for the history."""

from .. import coach
from ..scoreboard.thinking import think
from ..views.scene import Scene
from .components.elements import Tag
from .components.pictures import Series, line_chart
from .frame import Frame


def show_course(frame: Frame, scene: Scene, game: int, record: int | None = None) -> None:
    """It fills in once it is worked out. With a `record`, the chances are those of beating it."""
    text, played = scene.text, scene.match.games[game]
    title = text("Chances of winning") if record is None else text("Chance of a new record")

    async def fill() -> None:
        course = await think(played.rules, coach.course, played, sorted(played.results), record)
        if section.is_deleted:
            return
        with section:
            Tag("h3", text=title)
            lines = [
                Series(scene.name(seat), [100 * each[seat] for each in course.chances], scene.colours[seat])
                for seat in course.chances[0]
            ]
            line_chart(title, ["", *(str(swing.round) for swing in course.swings)], *lines, percent=True)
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

    if scene.match.rule_set.has_coach and len(played.results) > (record is None):
        section = Tag("section", "course for-screen")
        frame.later(fill())
