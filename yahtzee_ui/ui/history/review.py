"""`/history/<id>/review/<game>`: what the coach makes of a finished game."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from ... import coach
from ...coach import Choice, Review
from ...rules import Reason, Refused
from ...scoreboard.practice import Mistake
from ...scoreboard.thinking import think
from ...views.advice import COACH_HELP, choice_name, to_win
from ...views.review import review_view
from ...views.scene import Scene
from ..page.frame import Frame
from ..server.plain import plain_page
from ..widgets.charts import Series, line_chart
from ..widgets.elements import Tag, fold, link, panel
from ..widgets.lists import figures
from ..widgets.pictures import Progress, dice_row, with_dice
from .browsing import find_entry, past_scene
from .query import with_same_query


async def review_page(frame: Frame, match_id: str, game: str) -> Response | None:
    entry = await find_entry(frame, match_id)
    scene = past_scene(frame, entry.match)
    match = scene.match  # without those who wait for the next game, so its seats are numbered anew
    played = {str(number): each for number, each in enumerate(match.games, 1) if each.finished}.get(game)
    if not played:
        raise HTTPException(404)
    if not match.rule_set.has_coach:
        return plain_page(frame.text, frame.text.refusal(Refused(Reason.NO_COACH)), 404)
    text, progress = frame.text, Progress()
    seats = {str(seat): seat for seat in played.results}
    index = int(game) - 1
    own = [at for at in played.results if entry.own_seat == entry.match.seat_from(match, at)]
    likeliest = [*own, *coach.reviewable(match, index), *played.results][0]
    seat = seats.get(frame.query.get("seat", ""), likeliest)

    async def fill() -> None:
        carried = coach.carried_into(match, index)
        graded = await think(match.rules, coach.review, played, seat, carried, on_progress=progress.report)
        with body.clear():
            _review(scene, graded, index, seat)

    in_play = frame.visitor.home.endswith(match.id)
    title = text("Review: {game}", game=text.game(index)) if match.length > 1 else text("Review")
    with frame.page(title, back=None if in_play else with_same_query(frame, f"/history/{match.id}")):
        if len(seats) > 1:
            with Tag("nav", "choices wrapping"):
                for other in seats.values():
                    props = {"aria-current": "page" if other == seat else None}
                    with link(with_same_query(frame, frame.path, seat=str(other)), "", "choice", props):
                        Tag("span", "who", scene.name(other))
        with Tag("div", "stack") as body:
            Tag("p", text=text("Working out the best play for these rules…"))
            progress.bar(text("Working out the best play for these rules…"))
    if coach.is_solved(match.rules):
        await fill()
    else:
        frame.later(fill())
    return None


def _review(scene: Scene, graded: Review, game: int, seat: int) -> None:
    text, played = scene.text, scene.match.games[game]
    on_screen = all(turn.on_screen for turn in played.turns_of(seat))
    view = review_view(scene, graded, played.results[seat], on_screen)
    with_dice("p", view.lesson, "panel lesson")
    figures(view.figures)
    if view.mistakes:
        with panel(text.plural("{n} mistake", "{n} mistakes, costliest first", len(view.mistakes))):
            Tag("p", "note", text("Tap one to play it again."))
            for decision, cost in view.mistakes:
                _decision(scene, Mistake(scene.match, game, seat, decision), cost)
        link("/practise", text("Practise your mistakes"), "button primary")
    with panel(text("Expected total after each round")):
        rounds = list(map(str, range(len(graded.expected))))
        line_chart(text("Expected total after each round"), rounds, Series("", graded.expected))
    with fold(text("How the coach grades")):
        for note in [text(COACH_HELP), *view.notes]:
            Tag("p", "note", note)


def _decision(scene: Scene, mistake: Mistake, cost: str) -> None:
    text, game, decision = scene.text, mistake.game, mistake.decision
    with link(f"/practise?mistake={mistake.key}", "", "decision"):
        Tag("span", "note", text("Round {n}", n=decision.round))
        dice_row(decision.dice)
        Tag("b", text=cost)
        _choice(scene, game, text("Played"), decision.chosen)
        _choice(scene, game, text("Better"), decision.best)


def _choice(scene: Scene, game: int, label: str, choice: Choice) -> None:
    text = scene.text
    Tag("span", "note", label)
    with Tag("span", "move"):
        with_dice("span", choice_name(scene, choice))
        if choice.chance is not None:
            Tag("small", text=to_win(scene, text.percent(choice.chance), game))
