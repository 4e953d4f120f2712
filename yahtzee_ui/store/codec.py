"""A match to and from its saved form. Reading never scores anything."""

import json
from datetime import datetime
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from ..game import End, Game, Hand, Match, Roll, Seat, Turn, Waiting, clean_names
from ..rules import Refused, Totals, rule_set
from .checks import Unreadable, check_shape
from .saved import VERSION, SavedGame, SavedHand, SavedMatch


class Newer(Unreadable):
    """Written by a later release."""


def encode(match: Match) -> str:
    saved = {
        "version": VERSION,
        "id": match.id,
        "revision": match.revision,
        "rules": match.rules,
        "way": match.way,
        "length": match.length,
        "played": match.played.isoformat(),
        "coach": match.coach,
        "seats": [seat._asdict() for seat in match.seats],
        "seat": match.seat,
        "hand": _hand_out(match.hand),
        "waiting": [waiting._asdict() | {"hand": _hand_out(waiting.hand)} for waiting in match.waiting],
        "games": [_game_out(game) for game in match.games],
    }
    return json.dumps(saved, ensure_ascii=False, separators=(",", ":"))


def decode(body: object) -> Match:
    """The match in a saved string, or `Unreadable`."""
    if not isinstance(body, str | bytes):
        raise Unreadable("not text")
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise Unreadable("not JSON") from None
    return from_data(data)


def from_data(data: object) -> Match:
    check_version(data)
    try:
        saved = SavedMatch.model_validate(data)
        rule_set(saved.rules)
        names = clean_names([seat.name for seat in saved.seats])
    except ValidationError as error:
        raise Unreadable(".".join(map(str, error.errors()[0]["loc"]))) from None
    except Refused as refusal:
        raise Unreadable(str(refusal)) from None
    match = Match(
        id=saved.id,
        rules=saved.rules,
        way=saved.way,
        length=saved.length,
        seats=tuple(Seat(name, seat.retired) for name, seat in zip(names, saved.seats, strict=True)),
        played=_time_in(saved.played),
        games=tuple(_game_in(saved.rules, game) for game in saved.games),
        seat=saved.seat,
        hand=_hand_in(saved.hand),
        waiting=tuple(Waiting(w.game, w.seat, w.round, _hand_in(w.hand)) for w in saved.waiting),
        coach=saved.coach,
        revision=saved.revision,
    )
    check_shape(match)
    return match


def check_version(data: object) -> None:
    if isinstance(data, dict) and isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise Newer("version")


def _game_out(game: Game) -> dict[str, Any]:
    end = game.end and {
        "at": game.end.at.isoformat(),
        "stopped": game.end.stopped,
        "totals": [totals._asdict() for totals in game.end.totals],
    }
    return {"turns": [_turn_out(turn) for turn in game.turns], "end": end, "coached": game.coached}


def _turn_out(turn: Turn) -> dict[str, Any]:
    saved = {"seat": turn.seat, "box": turn.box, "points": turn.points, "rolls": _rolls_out(turn.rolls)}
    rare = {"bonus": turn.bonus, "corrected": turn.corrected, "doubtful": turn.doubtful}
    return saved | {key: value for key, value in rare.items() if value}


def _hand_out(hand: Hand) -> dict[str, Any]:
    places = {"cup": hand.cup, "keyed": hand.keyed, "held": hand.held}
    return {"rolls": _rolls_out(hand.rolls), **places, "corrected": hand.corrected}


def _rolls_out(rolls: tuple[Roll, ...]) -> list[str]:
    return list(map(_roll_out, rolls))


@lru_cache(maxsize=20_000)  # every tap writes every roll of its match again
def _roll_out(roll: Roll) -> str:
    return "/".join("".join(map(str, part)) for part in roll if part)


def _game_in(rules: str, game: SavedGame) -> Game:
    turns = tuple(
        Turn(t.seat, t.box, t.points, t.bonus, _rolls_in(t.rolls), t.corrected, t.doubtful)
        for t in game.turns
    )
    end = None
    if game.end:
        totals = tuple(Totals(t.upper, t.bonus, t.lower, t.extra, t.total) for t in game.end.totals)
        end = End(_time_in(game.end.at), totals, game.end.stopped)
    return Game(rules, turns, end, game.coached)


def _hand_in(hand: SavedHand) -> Hand:
    keyed = tuple((place, face) for place, face in hand.keyed)
    return Hand(_rolls_in(hand.rolls), tuple(hand.cup), keyed, tuple(hand.held), hand.corrected)


def _rolls_in(rolls: list[str]) -> tuple[Roll, ...]:
    return tuple(Roll(tuple(map(int, roll[:5])), tuple(map(int, roll[6:]))) for roll in rolls)


def _time_in(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise Unreadable(f"time {text}") from None
    if time.tzinfo is None or not 1971 <= time.year <= 2999:
        raise Unreadable(f"time {text}")
    return time
