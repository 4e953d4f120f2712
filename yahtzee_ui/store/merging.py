"""Taking a copy of a match from elsewhere into the ledger, so that nothing played is lost or doubled."""

import uuid
from dataclasses import replace
from typing import Literal

from ..game import Match, trail
from . import matches, old_formats
from .database import ScoreboardRows
from .format import Copy

Outcome = Literal["added", "updated", "diverged", "known"]


def includes(match: Match, other: Match) -> bool:
    """Whether `match` is the copy `other`, or has grown out of it."""
    if match.trail.startswith(other.trail):
        return trail.includes(match, other)
    return old_formats.corrects(match, other)


def kept_as(stored: ScoreboardRows, match: Match) -> Copy | None:
    """The stored copy that includes `match`, if there is one."""
    return next(
        (each for each in matches.copies_of(stored, match.origin) if includes(each.match, match)), None
    )


def merge(stored: ScoreboardRows, copy: Copy) -> Outcome:
    """A copy replaces only one that it grew out of, and never one that is on a table."""
    match, others = copy.match, [each.match for each in matches.copies_of(stored, copy.match.origin)]
    if any(includes(each, match) for each in others):
        return "known"
    free = (each for each in others if not matches.is_on_a_table(stored, each.id))
    older = next((each.id for each in free if includes(match, each)), None)
    match_id = older or (uuid.uuid4().hex if matches.rows(stored, [match.id]) else match.id)
    matches.put(stored, copy._replace(match=replace(match, id=match_id)))
    return "updated" if older else "diverged" if others else "added"
