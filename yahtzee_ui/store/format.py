"""A match to and from its saved form, which `docs/reference/format.md` describes.

Reading scores nothing and uses no rule's value, so a later change to the rules cannot alter or refuse an old
result.
"""

import re
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from ..game import (
    LENGTHS,
    MOST_PLAYERS,
    Aids,
    End,
    Game,
    Hand,
    Match,
    Roll,
    Seat,
    Turn,
    Waiting,
    Way,
    clean_name,
)
from ..game.results import FIRST_YEAR, LAST_YEAR, clean_note
from ..rules import MOST_DICE, Refused, Totals, rule_set
from .soundness import checks

VERSION = 4


class Unreadable(Exception):
    """A saved match that cannot be used. The message names the field at fault."""


class Newer(Exception):
    """What was saved by a later release, and must be left as it is."""


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None or not FIRST_YEAR <= time.year <= LAST_YEAR:
        raise ValueError(text)
    return time


@lru_cache(maxsize=20_000)
def _roll(text: str, on_screen: bool) -> Roll:
    faces, _, thrown = text.partition("/")
    if len(set(thrown)) < len(thrown) or any(int(index) >= len(faces) for index in thrown):
        raise Unreadable("rolls")
    return Roll(tuple(map(int, faces)), tuple(map(int, thrown)), on_screen)


T = TypeVar("T")
Many = Annotated[list[T], Field(fail_fast=True)]  # or a flood of bad items becomes a flood of errors
Id = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Name = Annotated[str, AfterValidator(clean_name)]
Die = Annotated[int, Field(ge=0, lt=MOST_DICE)]
SeatNumber = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
GameNumber = Annotated[int, Field(ge=0, le=max(LENGTHS))]
Points = Annotated[int, Field(ge=0, le=99_999)]
# "33312/34": the faces, then the dice that were thrown again, where those are known.
Rolls = Annotated[list[Annotated[str, Field(pattern="^[1-6]{1,9}(/[0-8]{1,9})?$")]], Field(max_length=99)]


class Saved(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class SavedHand(Saved):
    rolls: Rolls
    cup: Many[Die]
    keyed: Many[Annotated[list[int], Field(min_length=2, max_length=2)]]
    held: Many[Die]
    corrected: bool
    other_dice: bool = False


class SavedWaiting(Saved):
    game: GameNumber
    seat: SeatNumber
    round: Annotated[int, Field(ge=1, le=99)]
    hand: SavedHand


class SavedTurn(Saved):
    seat: SeatNumber
    box: str
    points: Points
    rolls: Rolls
    bonus: Points = 0
    corrected: bool = False
    doubtful: bool = False
    saved_rolls: Annotated[int, Field(ge=-99, le=99)] = 0
    other_dice: bool = False  # the rolls are not of the kind that the seat now uses


class SavedEnd(Saved):
    at: str
    stopped: bool
    totals: Many[dict[Literal["upper", "bonus", "lower", "extra", "total"], Points]]


class SavedGame(Saved):
    turns: Many[SavedTurn]
    end: SavedEnd | None
    coached: bool


class SavedSeat(Saved):
    name: Name
    retired: bool
    person: Id | Literal[""] = ""
    first_game: GameNumber = 0


class SavedMatch(Saved):
    version: Literal[4]
    id: Id
    revision: Annotated[int, Field(ge=0, lt=2**50)]  # with room to rise
    rules: str
    way: Way
    length: int
    played: str
    coach: bool
    seats: Annotated[list[SavedSeat], Field(max_length=MOST_PLAYERS)]
    seat: SeatNumber
    hand: SavedHand
    waiting: Many[SavedWaiting]
    games: Many[SavedGame]
    coach_after: bool = False
    chances: bool = False
    note: Annotated[str, AfterValidator(clean_note)] = ""
    imported: str | None = None
    mode: Annotated[str, Field(pattern="^(|apart|[0-9]{4}-[0-9]{2}-[0-9]{2})$")] = ""


def encode(match: Match) -> str:
    saved = {
        "version": VERSION,
        "id": match.id,
        "revision": match.revision,
        "rules": match.rules,
        "way": match.way,
        "length": match.length,
        "played": match.played.isoformat(),
        "coach": match.aids.coach != "off",
        **({"coach_after": True} if match.aids.coach == "after" else {}),
        **({"chances": True} if match.aids.chances else {}),
        "seats": [seat._asdict() for seat in match.seats],
        "seat": match.seat,
        "hand": _hand_out(match, match.seat, match.hand),
        "waiting": [
            each._asdict() | {"hand": _hand_out(match, each.seat, each.hand)} for each in match.waiting
        ],
        "games": [_game_out(match, game) for game in match.games],
        **({"note": match.note} if match.note else {}),
        **({"imported": match.imported.isoformat()} if match.imported else {}),
        **({"mode": match.mode} if match.mode else {}),
    }
    return msgspec.json.encode(saved).decode()


def decode(saved: object) -> Match:
    """Read the match in a saved string, or in the data parsed from one. Raises `Unreadable` or `Newer`."""
    try:
        read = SavedMatch.model_validate_json if isinstance(saved, str) else SavedMatch.model_validate
        match = _match_in(read(saved))  # type: ignore[arg-type]
    except ValidationError as error:
        raise Unreadable(".".join(map(str, error.errors()[0]["loc"]))) from None
    except (Refused, ValueError, TypeError) as error:
        raise Unreadable(str(error)) from None
    if where := next((where for holds, where in checks(match) if not holds), None):
        raise Unreadable(where)
    return match


def known_rules(key: object) -> None:
    """Raise `Newer` for what has the form of a rule set's key, but is none that this release knows."""
    if isinstance(key, str) and re.fullmatch(r"[a-z][-\w:=,]*", key):
        try:
            rule_set(key)
        except Refused:
            raise Newer(key) from None


def describe(damaged: str) -> str:
    """Return the date and names that can still be made out in a match that cannot be read."""
    found = re.findall(r'"played": ?"([\d-]{10})|"name": ?"([^"\\]{1,24})"', damaged[:100_000])
    words = sorted(found[: MOST_PLAYERS + 1], key=lambda each: not each[0])
    return " · ".join(map("".join, words)).encode(errors="replace").decode() or "?"


def _game_out(match: Match, game: Game) -> dict[str, Any]:
    end = game.end and {
        "at": game.end.at.isoformat(),
        "stopped": game.end.stopped,
        "totals": [totals._asdict() for totals in game.end.totals],
    }
    return {"turns": [_turn_out(match, turn) for turn in game.turns], "end": end, "coached": game.coached}


def _turn_out(match: Match, turn: Turn) -> dict[str, Any]:
    saved = {"seat": turn.seat, "box": turn.box, "points": turn.points, "rolls": _rolls_out(turn.rolls)}
    rare = {
        "bonus": turn.extra_bonus,
        "corrected": turn.corrected,
        "doubtful": turn.doubtful,
        "saved_rolls": turn.saved_rolls,
        "other_dice": _are_other_dice(match, turn.seat, turn.rolls),
    }
    return saved | {key: value for key, value in rare.items() if value} if any(rare.values()) else saved


def _hand_out(match: Match, seat: int, hand: Hand) -> dict[str, Any]:
    rare = {"other_dice": True} if _are_other_dice(match, seat, hand.rolls) else {}
    return vars(hand) | {"rolls": _rolls_out(hand.rolls)} | rare


def _are_other_dice(match: Match, seat: int, rolls: tuple[Roll, ...]) -> bool:
    return bool(rolls) and rolls[0].on_screen != match.rolls_on_screen(seat)


@lru_cache(maxsize=20_000)  # every tap writes every roll of its match again
def _rolls_out(rolls: tuple[Roll, ...]) -> list[str]:
    return ["/".join("".join(map(str, part)) for part in roll[:2] if part) for roll in rolls]


def _match_in(saved: SavedMatch) -> Match:
    known_rules(saved.rules)
    rules = rule_set(saved.rules).key
    seats = tuple(Seat(**vars(seat)) for seat in saved.seats)
    on_screen = {index for index, seat in enumerate(seats) if saved.way == "screen" or seat.computer}
    return Match(
        id=saved.id,
        rules=rules,
        way=saved.way,
        length=saved.length,
        seats=seats,
        played=_time(saved.played),
        games=tuple(_game_in(rules, game, on_screen) for game in saved.games),
        seat=saved.seat,
        hand=_hand_in(saved.hand, saved.seat in on_screen),
        waiting=tuple(
            Waiting(w.game, w.seat, w.round, _hand_in(w.hand, w.seat in on_screen)) for w in saved.waiting
        ),
        aids=Aids("off" if not saved.coach else "after" if saved.coach_after else "before", saved.chances),
        revision=saved.revision,
        note=saved.note,
        imported=_time(saved.imported) if saved.imported else None,
        mode=saved.mode,
    )


def _game_in(rules: str, game: SavedGame, on_screen: set[int]) -> Game:
    turns = tuple(
        Turn(
            t.seat,
            t.box,
            t.points,
            extra_bonus=t.bonus,
            rolls=_rolls_in(t, t.seat in on_screen),
            corrected=t.corrected,
            doubtful=t.doubtful,
            saved_rolls=t.saved_rolls,
        )
        for t in game.turns
    )
    end = (
        End(_time(game.end.at), tuple(Totals(**t) for t in game.end.totals), game.end.stopped)
        if game.end
        else None
    )
    return Game(rules, turns, end, game.coached)


def _rolls_in(saved: SavedTurn | SavedHand, on_screen: bool) -> tuple[Roll, ...]:
    return tuple(_roll(text, on_screen != saved.other_dice) for text in saved.rolls)


def _hand_in(hand: SavedHand, on_screen: bool) -> Hand:
    keyed = tuple((index, face) for index, face in hand.keyed)
    return Hand(_rolls_in(hand, on_screen), tuple(hand.cup), keyed, tuple(hand.held), hand.corrected)
