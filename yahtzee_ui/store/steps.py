"""What the ledger keeps beside a match so that it plays on after a restart: Undo, Redo and the news."""

from collections.abc import Callable
from dataclasses import replace

import msgspec

from ..game import Change, Match, News, Step
from . import format

# The change, the match on its other side, and the progress. Another match that has a row is named by its id.
SavedStep = tuple[Change, str, int]


class SavedSteps(msgspec.Struct, omit_defaults=True):
    undo: list[SavedStep] = []
    redo: list[SavedStep] = []
    news: News | None = None
    unseen: tuple[News, ...] = ()
    furthest: str | None = None


def encode(match: Match) -> str:
    def saved(step: Step) -> SavedStep:
        has_a_row = step.match.id != match.id and step.match.begun
        return step.change, step.match.id if has_a_row else format.encode(step.match), step.progress

    steps = SavedSteps(
        undo=list(map(saved, match.undo)),
        # A match that Undo has left has no row any more.
        redo=[(step.change, format.encode(step.match), step.progress) for step in match.redo],
        news=match.news,
        unseen=match.unseen,
        furthest=format.encode(match.furthest) if match.furthest else None,
    )
    return msgspec.json.encode(steps).decode()


def decode(text: str, match: Match, find: Callable[[str], Match | None]) -> Match:
    """Return `match` with its steps. They are a convenience, so unreadable ones count as none."""

    def steps(rows: list[SavedStep]) -> tuple[Step, ...]:
        found = (
            (change, format.decode(body) if "{" in body else find(body), at) for change, body, at in rows
        )
        return tuple(Step(change, other, at) for change, other, at in found if other)

    try:
        saved = msgspec.json.decode(text, type=SavedSteps)
        match = replace(match, undo=steps(saved.undo), redo=steps(saved.redo))
        furthest = format.decode(saved.furthest) if saved.furthest else None
        return replace(match, news=saved.news, unseen=saved.unseen, furthest=furthest)
    except (msgspec.DecodeError, TypeError, format.Unreadable, format.Newer):
        return match
