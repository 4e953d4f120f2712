"""Which of two copies of a match wins.

A match's trail has a short mark for every change to its cards or line-up, undoing included. A copy whose
trail begins with another's has grown out of it. If neither does, they have diverged, and both are kept.
"""

import zlib
from dataclasses import replace

from . import actions
from .game import Turn
from .match import Match

# A mark is the checksum of these words. They are part of the saved form, whatever the code is called.
_SPELLINGS: dict[type, str] = {
    actions.Undo: "Undo()",
    actions.Redo: "Redo()",
    actions.Skip: "Skip()",
    actions.Correct: "Correct(game={0.game}, seat={0.seat}, box={0.box!a}, to_seat={0.to_seat}, "
    "to_box={0.to_box!a}, dice={0.dice}, points={0.points})",
    actions.SetSavedRolls: "SetSavedRolls(seat={0.seat}, count={0.count})",
    actions.Rename: "Rename(seat={0.seat}, name={0.name!a}, person={0.person!a})",
    actions.AddPlayer: "AddPlayer(name={0.name!a}, catch_up={0.catch_up}, computer={0.computer!a})",
    actions.Remove: "Remove(seat={0.seat})",
    actions.Retire: "Retire(seat={0.seat}, retired={0.retired})",
    actions.MoveUp: "MoveUp(seat={0.seat})",
}
_NEWS = (
    "News(change=Change(kind={0.kind!a}, seat={0.seat}, name={0.name!a}, box={0.box!a}, points={0.points}, "
    "extra_bonus={0.extra_bonus}, totals={0.totals}), undone={1})"
)


def includes(match: Match, other: Match) -> bool:
    """Whether `match` has every change that `other` has. Of two with the same, the later has its dice."""
    if match.trail == other.trail:
        return match.revision >= other.revision
    return match.trail.startswith(other.trail)


def extended(after: Match, action: actions.Action) -> Match:
    """`after`, with the mark of the action that led to it."""
    if isinstance(action, actions.Lock):
        mark = turn_mark(after.game.turns[-1])
    elif isinstance(action, actions.NextGame):
        mark = NEXT_GAME
    else:
        mark = _mark(f"({_SPELLINGS[type(action)].format(action)}, {_NEWS.format(*after.news or ())})")
    return replace(after, trail=after.trail + mark)


def following(before: Match, after: Match, words: str) -> Match:
    """`after` as the later copy of `before`, by a change that is no action and that `words` describe."""
    return replace(after, trail=before.trail + _mark(words), revision=before.revision + 1)


def turn_mark(turn: Turn) -> str:
    return _mark(f"({turn.seat}, '{turn.box}', {turn.points}, {turn.dice})")


def _mark(spelling: str) -> str:
    return f"{zlib.crc32(spelling.encode()):08x}"[:6]


NEXT_GAME = _mark("NextGame()")
