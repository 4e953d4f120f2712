"""A review in figures that add up as they are shown."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from ..coach import Decision, Review
from ..text import N_, Text
from .advice import choice_name
from .scene import Scene

TREND_GAMES = 3  # the fewest on each side of a comparison


class ReviewView(NamedTuple):
    lesson: str  # what to do differently
    figures: list[tuple[str, str]]
    notes: list[str]  # what was not graded
    mistakes: list[tuple[Decision, str]]  # all of them, costliest first, each with its cost


def review_view(scene: Scene, graded: Review, total: int, on_screen: bool) -> ReviewView:
    text = scene.text
    mistakes = sorted(
        (each for each in graded.decisions if each.is_mistake),
        key=lambda each: (-each.cost, -each.chance_cost),
    )
    mean, spent = round(graded.expected[0], 1), round(graded.spent, 1)
    given_up = shown_loss(graded)
    luck = round(total - mean + given_up + spent, 1)  # it takes up the rounding of the others
    figures = [
        (text("Best-play average"), text.decimal(mean)),
        (
            text("Luck, and what was not graded") if graded.luck is None else text("Luck"),
            "+" + text.decimal(luck) if luck > 0 else text.loss(-luck),
        ),
        (text("Given up"), text.loss(given_up)),
        *([(text("Spent on playing to win"), text.loss(spent))] if spent else []),
        (text("Total"), f"= {total}"),
    ]

    notes = []
    if not on_screen:
        notes.append(text("With real dice, a keep is graded only if you tapped the dice to rethrow."))
    if rounds := _spans(graded.stopped_early):
        notes.append(
            text(
                "Not graded: whether to roll again, where not all rolls were tapped in. Round {rounds}",
                rounds=rounds,
            )
        )
    if rounds := _spans(graded.ungraded):
        notes.append(text("Not graded (no dice, or corrected): round {rounds}", rounds=rounds))

    lesson = text("Every graded decision was the best one.")
    if mistakes:
        lesson = _lesson(scene, mistakes[0])
    elif not graded.decisions:
        lesson, figures = text("The coach needs the dice to judge a turn. Tap them in"), []
    elif graded.stopped_early:
        lesson = text("You took the best box each time. Rolling again might have been better.")
    return ReviewView(lesson, figures, notes, [(mistake, text.loss(mistake.cost)) for mistake in mistakes])


def shown_loss(graded: Review) -> float:
    """Return the sum of the mistakes' costs as the review lists them."""
    return sum(round(each.cost, 1) for each in graded.decisions if each.is_mistake)


def trend_line(text: Text, losses: Sequence[float]) -> str:
    """Compare what was given up in the later half of these games with the earlier half."""
    if (half := len(losses) // 2) < TREND_GAMES:
        return ""
    then, now = fmean(losses[:-half]), fmean(losses[-half:])
    sentence = N_("Giving up about as much as before: {now} points a game, against {then}.")
    if now <= then - 1:
        sentence = N_("Giving up less than before: {now} points a game, down from {then}.")
    elif now >= then + 1:
        sentence = N_("Giving up more than before: {now} points a game, up from {then}.")
    return text(sentence, now=text.decimal(now), then=text.decimal(then))


def _lesson(scene: Scene, worst: Decision) -> str:
    return scene.text(
        "{advice}: in round {n}, “{best}” was better than “{choice}”.",
        advice=scene.text(_advice(worst), box=scene.box_name("chance")),
        n=worst.round,
        best=choice_name(scene, worst.best),
        choice=choice_name(scene, worst.chosen),
    )


def _advice(mistake: Decision) -> str:
    chosen, best = mistake.chosen, mistake.best
    if chosen.box and best.box:
        return (
            N_("Save {box} for a bad roll")
            if chosen.box == "chance"
            else N_("Compare the boxes before you take one")
        )
    if chosen.box:
        return N_("Use the rolls that you have left")
    if best.box:
        return N_("Stop when you have a good score")
    return N_("Look again at which dice you keep")


def _spans(rounds: tuple[int, ...]) -> str:
    """Write rounds that follow each other as one span, from the first to the last."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(rounds), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
