"""A review in figures that add up as they are shown."""

from itertools import groupby
from typing import NamedTuple

from ..coach import Decision, Review
from ..text import Text


class ReviewView(NamedTuple):
    figures: list[tuple[str, str]]
    notes: list[str]  # what was not graded
    verdict: str  # empty if nothing was
    mistakes: list[tuple[Decision, str]]  # all of them, costliest first, each with its cost


def review_view(text: Text, graded: Review, total: int, on_screen: bool) -> ReviewView:
    mistakes = sorted(
        (each for each in graded.decisions if each.is_mistake),
        key=lambda each: (-each.cost, -each.chance_cost),
    )
    mean, spent = round(graded.expected[0], 1), round(graded.spent, 1)
    given_up = sum(round(mistake.cost, 1) for mistake in mistakes)
    figures = [(text("Best-play mean"), text.decimal(mean))]
    if graded.luck is None:
        figures += [
            (text("Given up"), text.loss(given_up) if graded.decisions else "–"),
            (text("Total"), str(total)),
        ]
    else:
        luck = round(total - mean + given_up + spent, 1)  # it takes up the rounding of the others
        figures += [
            (text("Luck"), "+" + text.decimal(luck) if luck > 0 else text.loss(-luck)),
            (text("Given up"), text.loss(given_up)),
        ]
        if spent:
            figures.append((text("Spent on playing to win"), text.loss(spent)))
        figures.append((text("Total"), f"= {total}"))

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

    verdict = text("Every graded decision was the best one.") if graded.decisions else ""
    if mistakes:
        verdict = text.plural("{n} mistake", "{n} mistakes, costliest first", len(mistakes))
    elif graded.stopped_early:
        verdict = text("You took the best box each time. Rolling again might have been better.")
    return ReviewView(figures, notes, verdict, [(mistake, text.loss(mistake.cost)) for mistake in mistakes])


def _spans(rounds: tuple[int, ...]) -> str:
    """Rounds that follow each other become one span."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(rounds), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
