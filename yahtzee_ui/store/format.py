"""A match to and from its saved form, which `docs/reference/format.md` describes.

Reading scores nothing and uses no rule's value, so a later change to the rules cannot alter or refuse an old
result.
"""

import re
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta

from ..game import LENGTHS, MOST_PLAYERS, Aids, End, Game, Hand, Match, Roll, Seat, Turn, Waiting, Way
from ..game.names import clean_name
from ..game.results import FIRST_YEAR, LAST_YEAR, clean_note
from ..rules import MOST_DICE, Refused, Totals, rule_set
from .soundness import checks

VERSION: Final = 4


class Unreadable(Exception):
    """A saved match that cannot be used. The message says what is wrong with it."""


class Newer(Exception):
    """What was saved by a later release, and must be left as it is."""


Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
Die = Annotated[int, Meta(ge=0, lt=MOST_DICE)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
GameNumber = Annotated[int, Meta(ge=0, le=max(LENGTHS))]
Points = Annotated[int, Meta(ge=0, le=99_999)]
# "33312/34": the faces, then the dice that were thrown again, where those are known.
Rolls = Annotated[tuple[str, ...], Meta(max_length=99)]


class Saved(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A part of the saved form. A field that has its default is not written."""


class SavedHand(Saved):
    rolls: Rolls
    cup: tuple[Die, ...]
    keyed: tuple[tuple[int, int], ...]
    held: tuple[Die, ...]
    corrected: bool
    other_dice: bool = False


class SavedWaiting(Saved):
    game: GameNumber
    seat: SeatNumber
    round: Annotated[int, Meta(ge=1, le=99)]
    hand: SavedHand


class SavedTurn(Saved):
    seat: SeatNumber
    box: str
    points: Points
    rolls: Rolls
    bonus: Points = 0
    corrected: bool = False
    doubtful: bool = False
    saved_rolls: Annotated[int, Meta(ge=-99, le=99)] = 0
    other_dice: bool = False  # the rolls are not of the kind that the seat now uses


class SavedEnd(Saved):
    at: str
    stopped: bool
    totals: list[dict[str, Points]]


class SavedGame(Saved):
    turns: list[SavedTurn]
    end: SavedEnd | None
    coached: bool


class SavedSeat(Saved, omit_defaults=False):
    name: str
    retired: bool
    person: Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")] = ""
    first_game: GameNumber = 0


class SavedMatch(Saved):
    version: Literal[4]
    id: Id
    revision: Annotated[int, Meta(ge=0, lt=2**50)]  # with room to rise
    rules: str
    way: Way
    length: int
    played: str
    coach: bool
    seats: Annotated[list[SavedSeat], Meta(max_length=MOST_PLAYERS)]
    seat: SeatNumber
    hand: SavedHand
    waiting: list[SavedWaiting]
    games: list[SavedGame]
    coach_after: bool = False
    chances: bool = False
    note: str = ""
    imported: str | None = None
    mode: Annotated[str, Meta(pattern=r"^(|apart|[0-9]{4}-[0-9]{2}-[0-9]{2})\Z")] = ""


def encode(match: Match) -> str:
    on_screen = [match.rolls_on_screen(seat) for seat in range(len(match.seats))]
    saved = SavedMatch(
        version=VERSION,
        id=match.id,
        revision=match.revision,
        rules=match.rules,
        way=match.way,
        length=match.length,
        played=match.played.isoformat(),
        coach=match.aids.coach != "off",
        seats=[SavedSeat(seat.name, seat.retired, seat.person, seat.first_game) for seat in match.seats],
        seat=match.seat,
        hand=_hand_out(match.hand, on_screen[match.seat]),
        waiting=[
            SavedWaiting(*each.position, _hand_out(each.hand, on_screen[each.seat])) for each in match.waiting
        ],
        games=[_game_out(game, on_screen) for game in match.games],
        coach_after=match.aids.coach == "after",
        chances=match.aids.chances,
        note=match.note,
        imported=match.imported.isoformat() if match.imported else None,
        mode=match.mode,
    )
    return msgspec.json.encode(saved).decode()


def decode(saved: object) -> Match:
    """Read the match in a saved string, or in the data parsed from one. Raises `Unreadable` or `Newer`."""
    try:
        if isinstance(saved, str):
            match = _match_in(msgspec.json.decode(saved, type=SavedMatch))
        else:
            match = _match_in(msgspec.convert(saved, SavedMatch))
    except (msgspec.DecodeError, Refused, ValueError, TypeError, IndexError) as error:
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


def _game_out(game: Game, on_screen: list[bool]) -> SavedGame:
    """Return a game's saved form. `on_screen` says for each seat which kind of dice it now uses."""
    turns = [
        SavedTurn(
            turn.seat,
            turn.box,
            turn.points,
            _rolls_out(turn.rolls),
            turn.extra_bonus,
            turn.corrected,
            turn.doubtful,
            turn.saved_rolls,
            _are_other_dice(turn.rolls, on_screen[turn.seat]),
        )
        for turn in game.turns
    ]
    if not (end := game.end):
        return SavedGame(turns, None, game.coached)
    totals = [each._asdict() for each in end.totals]
    return SavedGame(turns, SavedEnd(end.at.isoformat(), end.stopped, totals), game.coached)


def _hand_out(hand: Hand, on_screen: bool) -> SavedHand:
    other_dice = _are_other_dice(hand.rolls, on_screen)
    return SavedHand(_rolls_out(hand.rolls), hand.cup, hand.keyed, hand.held, hand.corrected, other_dice)


def _are_other_dice(rolls: tuple[Roll, ...], on_screen: bool) -> bool:
    return rolls[0].on_screen != on_screen if rolls else False


@lru_cache(maxsize=20_000)  # Every tap writes every roll of its match again.
def _rolls_out(rolls: tuple[Roll, ...]) -> tuple[str, ...]:
    return tuple(map(_roll_out, rolls))


def _roll_out(roll: Roll) -> str:
    faces, thrown = "".join(map(str, roll.dice)), "".join(map(str, roll.thrown))
    return f"{faces}/{thrown}" if thrown else faces


def _match_in(saved: SavedMatch) -> Match:
    known_rules(saved.rules)
    rules = rule_set(saved.rules).key
    seats = tuple(Seat(clean_name(s.name), s.person, s.retired, s.first_game) for s in saved.seats)
    on_screen = [saved.way == "screen" or bool(seat.computer) for seat in seats]
    return Match(
        id=saved.id,
        rules=rules,
        way=saved.way,
        length=saved.length,
        seats=seats,
        played=_time_in(saved.played),
        games=tuple(_game_in(rules, game, on_screen) for game in saved.games),
        seat=saved.seat,
        hand=_hand_in(saved.hand, on_screen[saved.seat]),
        waiting=tuple(
            Waiting(w.game, w.seat, w.round, _hand_in(w.hand, on_screen[w.seat])) for w in saved.waiting
        ),
        aids=Aids("off" if not saved.coach else "after" if saved.coach_after else "before", saved.chances),
        revision=saved.revision,
        note=clean_note(saved.note),
        imported=_time_in(saved.imported) if saved.imported else None,
        mode=saved.mode,
    )


def _game_in(rules: str, game: SavedGame, on_screen: list[bool]) -> Game:
    turns = tuple(
        Turn(
            turn.seat,
            turn.box,
            turn.points,
            turn.bonus,
            _rolls_in(turn, on_screen[turn.seat]),
            turn.corrected,
            turn.doubtful,
            turn.saved_rolls,
        )
        for turn in game.turns
    )
    if not (end := game.end):
        return Game(rules, turns, None, game.coached)
    totals = tuple(Totals(**each) for each in end.totals)
    return Game(rules, turns, End(_time_in(end.at), totals, end.stopped), game.coached)


def _hand_in(hand: SavedHand, on_screen: bool) -> Hand:
    return Hand(_rolls_in(hand, on_screen), hand.cup, hand.keyed, hand.held, hand.corrected)


def _rolls_in(saved: SavedTurn | SavedHand, on_screen: bool) -> tuple[Roll, ...]:
    return tuple([_roll_in(text, on_screen != saved.other_dice) for text in saved.rolls])


@lru_cache(maxsize=20_000)
def _roll_in(text: str, on_screen: bool) -> Roll:
    if not re.fullmatch("[1-6]{1,9}(/[0-8]{1,9})?", text):
        raise Unreadable("rolls")
    faces, _, thrown = text.partition("/")
    if len(set(thrown)) < len(thrown) or any(int(index) >= len(faces) for index in thrown):
        raise Unreadable("rolls")
    return Roll(tuple(map(int, faces)), tuple(map(int, thrown)), on_screen)


def _time_in(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None or not FIRST_YEAR <= time.year <= LAST_YEAR:
        raise Unreadable(text)
    return time
