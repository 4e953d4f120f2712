"""Which of two copies of a match wins.

A match's trail has a short mark for every change to its cards or line-up, undoing included. A copy whose
trail begins with another's has grown out of it. If neither does, they have diverged, and both are kept.
"""

import zlib
from dataclasses import replace
from itertools import zip_longest
from typing import Protocol

from . import actions
from .match import Match, Turn


class Traced(Protocol):
    @property
    def trail(self) -> str: ...
    @property
    def revision(self) -> int: ...


def covers(copy: Traced, other: Traced) -> bool:
    """Whether `copy` holds all that `other` does. With equal trails, that is a matter of dice."""
    return (
        copy.revision >= other.revision if copy.trail == other.trail else copy.trail.startswith(other.trail)
    )


def holds(match: Match, other: Match) -> bool:
    """Like `covers`, but it also knows a copy from before a correction that was made in format 1."""
    if match.trail.startswith(other.trail):
        return covers(match, other)
    if len(match.games) < len(other.games) or other.trail != as_played(other):
        return False
    pairs = [
        pair
        for mine, theirs in zip(match.games, other.games, strict=False)
        for pair in zip_longest(mine.turns, theirs.turns)
    ]
    return all(
        not theirs or (mine and (_turn_mark(mine) == _turn_mark(theirs) or mine.corrected > theirs.corrected))
        for mine, theirs in pairs
    )


def extended(after: Match, action: actions.Action) -> Match:
    if isinstance(action, actions.Lock):
        mark = _turn_mark(after.game.turns[-1])
    else:
        mark = _mark(action if isinstance(action, actions.NextGame) else (action, after.news))
    return replace(after, trail=after.trail + mark)


def as_played(match: Match) -> str:
    """The trail that the match would have if nothing was ever taken back. Format 1 saved none."""
    games = ["".join(map(_turn_mark, game.turns)) for game in match.games]
    stopped = [""] if match.game.end and match.game.end.stopped else []
    return _mark(actions.NextGame()).join(games + stopped)


def _turn_mark(turn: Turn) -> str:
    return _mark((turn.seat, turn.box, turn.points, turn.dice))


def _mark(what: object) -> str:
    return f"{zlib.crc32(ascii(what).encode()):08x}"[:6]
