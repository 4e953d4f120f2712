"""`/history/<id>/review/<game>`: what the coach makes of a finished game."""

import asyncio

from nicegui import background_tasks
from starlette.exceptions import HTTPException
from starlette.responses import Response

from ... import coach
from ...coach import Choice
from ...coach.review import Decision, Review, review
from ...rules import Reason, Refused
from ...text import N_
from ...views.scene import Scene
from ..components.elements import Tag, link
from ..components.pictures import Progress, Series, dice_row, line_chart
from ..components.rankings import figures
from ..frame import Frame
from ..solving import until_solved
from .history import past_scene
from .match import find_copy
from .plain import plain_page

COACH_HELP = N_(
    "The coach plays for the highest average score. That is not quite the same as the best chance of "
    "winning: when far behind, a gamble can be right."
)
COSTLIEST = 5
WORTH_A_MENTION = 0.05  # points


async def review_page(frame: Frame, match_id: str, game: str) -> Response | None:
    match, own_seat = await find_copy(frame, match_id)
    played = {str(number): each for number, each in enumerate(match.games, 1) if each.finished}.get(game)
    if not played:
        raise HTTPException(404)
    if not match.rule_set.has_coach:
        return plain_page(frame.text, frame.text.refusal(Refused(Reason.NO_COACH)), 404)
    text, scene, progress = frame.text, past_scene(frame, match), Progress()
    seats = {str(seat): seat for seat in played.results}
    seat = seats.get(frame.query.get("seat", str(own_seat)), min(played.results))

    async def fill() -> None:
        await until_solved(match.rules, progress.report)
        graded = await asyncio.to_thread(review, played, seat, match.way == "screen")
        if not frame.client.is_deleted:
            with body.clear():
                _review(scene, graded, played.results[seat])

    in_play = match.id == frame.scoreboard.state.match.id or (
        own_seat is not None and frame.visitor.home != "/"
    )
    title = text("Review: {game}", game=text.game(int(game) - 1)) if match.length > 1 else text("Review")
    with frame.page(title, back=None if in_play else f"/history/{match.id}"):
        if len(seats) > 1:
            with Tag("nav", "choices wrapping"):
                for other in seats.values():
                    props = {"aria-current": "page" if other == seat else None}
                    with link(f"?seat={other}", "", "choice", props):
                        Tag("span", "who", scene.name(other))
        with Tag("div", "stack") as body:
            Tag("p", text=text("The coach is working out this rule set…"))
            progress.bar(text("The coach is working out this rule set…"))
        Tag(
            "p",
            "note",
            text(COACH_HELP),
        )
    if coach.is_solved(match.rules):
        await fill()
    else:
        background_tasks.create(fill())
    return None


def _review(scene: Scene, graded: Review, total: int) -> None:
    text = scene.text
    if graded.luck is None:
        given_up = f"{graded.given_up:.1f}" if graded.decisions else "–"
        figures(
            [
                (text("Total"), str(total)),
                (text("Best-play mean"), f"{graded.expected[0]:.1f}"),
                (text("Given up"), given_up),
            ]
        )
    else:
        figures(
            [
                (text("Best-play mean"), f"{graded.expected[0]:.1f}"),
                (text("Luck"), f"{graded.luck:+.1f}".replace("-", "−")),
                (text("Given up"), f"−{graded.given_up:.1f}"),
                (text("Total"), f"= {total}"),
            ]
        )
    if scene.match.way != "screen":
        Tag("p", "note", text("With real dice, a keep is graded only if you tapped the dice to rethrow."))
    if graded.ungraded:
        Tag(
            "p",
            "note",
            text(
                "Not graded (no dice, or corrected): round {rounds}",
                rounds=", ".join(map(str, graded.ungraded)),
            ),
        )

    mistakes = sorted((d for d in graded.decisions if d.cost >= WORTH_A_MENTION), key=lambda d: -d.cost)
    if graded.decisions:
        with Tag("section", "panel"):
            Tag("h2", text=text("Costliest decisions"))
            for decision in mistakes[:COSTLIEST]:
                _decision(scene, decision)
            if not mistakes:
                Tag("p", text=text("Every graded decision was the best one."))
    with Tag("section", "panel"):
        Tag("h2", text=text("Expected total after each round"))
        line_chart(
            text("Expected total after each round"),
            list(map(str, range(len(graded.expected)))),
            Series("", graded.expected),
        )


def _decision(scene: Scene, decision: Decision) -> None:
    text = scene.text
    with Tag("div", "decision"):
        Tag("span", "note", text("Round {n}", n=decision.round))
        dice_row(decision.dice)
        Tag("b", text=f"−{decision.cost:.1f}")
        _choice(scene, text("Played"), decision.chosen)
        _choice(scene, text("Better"), decision.best)


def _choice(scene: Scene, label: str, choice: Choice) -> None:
    Tag("span", "note", label)
    with Tag("span", "move"):
        if choice.keep:
            dice_row(choice.keep)
            Tag("span", text=scene.text("kept"))
        else:
            Tag("span", text=scene.box_name(choice.box) if choice.box else scene.text("Rethrow all"))
