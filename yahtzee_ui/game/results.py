"""Results from elsewhere, and what is said of a match afterwards: its date and a note.

A result is kept as a match of one game that has an end and no turns.
"""

import unicodedata
import uuid
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple, Self, TypeVar

from ..rules import Reason, Refused, Totals, rule_set
from .game import End, Game
from .match import Match, Seat
from .names import clean_names

T = TypeVar("T")

MOST_NOTE_LENGTH = 200
FIRST_YEAR, LAST_YEAR = 1971, 2999  # A saved match must be dated within these.


class Result(NamedTuple):
    at: datetime
    rules: str
    scores: tuple[tuple[Seat, int], ...]  # each one's total
    note: str = ""

    def checked(self, now: datetime) -> Self:
        """Return the result with clean names and note, or refuse it if it cannot have been played."""
        rules, seats = rule_set(self.rules), [seat for seat, _ in self.scores]
        _check_day(self.at.date(), now)
        names = clean_names([seat.name for seat in seats])
        if any(seat.computer for seat in seats) and (not rules.has_coach or all(s.computer for s in seats)):
            raise Refused(Reason.NO_COMPUTER)
        for _, total in self.scores:
            if not rules.can_end_on(total):
                raise Refused(Reason.IMPOSSIBLE_TOTAL, total)
        scores = tuple((s._replace(name=name), t) for name, (s, t) in zip(names, self.scores, strict=True))
        return self._replace(rules=rules.key, scores=scores, note=clean_note(self.note))

    def as_match(self, match_id: str = "", imported: datetime | None = None) -> Match:
        match_id = match_id or uuid.uuid4().hex
        end = End(self.at, tuple(Totals(0, 0, 0, 0, total) for _, total in self.scores))
        return Match(
            id=match_id,
            rules=self.rules,
            way="real",
            length=1,
            seats=tuple(seat for seat, _ in self.scores),
            played=self.at,
            games=(Game(self.rules, end=end),),
            note=self.note,
            imported=imported,
        )


def merged_edit(opened: T, mine: T, now: T) -> T:
    """Return what a form saves: `mine` if the field was edited since `opened`, else its value `now`."""
    if mine != opened and now not in (opened, mine):
        raise Refused(Reason.CHANGED_MEANWHILE)
    return now if mine == opened else mine


def result_of(match: Match) -> Result:
    scores = tuple((match.seats[seat], total) for seat, total in match.game.results.items())
    return Result(match.played, match.rules, scores, match.note)


def rewritten(match: Match, result: Result) -> Match:
    """Return `match`, which is a result from elsewhere, corrected to say what `result` does."""
    return replace(result.as_match(match.id, match.imported), revision=match.revision + 1)


def described(match: Match, day: date, note: str, now: datetime) -> Match:
    """Return the match with another note, moved to `day`. Its games keep their times of day."""
    shift, note = day - match.played.date(), clean_note(note)
    if shift:
        _check_day(day, now)
    games = tuple(
        replace(game, end=game.end and game.end._replace(at=game.end.at + shift)) for game in match.games
    )
    after = replace(match, played=match.played + shift, games=games, note=note, undo=(), redo=(), news=None)
    return replace(after, revision=match.revision + 1)


def day_in(written: str) -> date:
    """Return the day that a date field holds."""
    try:
        return date.fromisoformat(written)
    except ValueError:
        raise Refused(Reason.BAD_DATE if written else Reason.DATE_NEEDED, written) from None


def clean_note(note: str) -> str:
    """Return the note on one line, and without control characters."""
    if len(note) <= 100 * MOST_NOTE_LENGTH:
        shown = (each for each in " ".join(note.split()) if unicodedata.category(each) not in ("Cc", "Cs"))
        note = unicodedata.normalize("NFC", "".join(shown))
    if len(note) > MOST_NOTE_LENGTH:
        raise Refused(Reason.NOTE_TOO_LONG, MOST_NOTE_LENGTH)
    return note


def _check_day(day: date, now: datetime) -> None:
    if day.year <= FIRST_YEAR or day > now.date():
        raise Refused(Reason.DATE_OUT_OF_RANGE, day)
