"""The saved form, version 1, as `docs/data.md` describes it. A change here needs a new version."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..game import MOST_PLAYERS, Way

VERSION = 1

Place = Annotated[int, Field(ge=0, le=4)]
SeatNumber = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
Points = Annotated[int, Field(ge=0, le=9999)]
Time = Annotated[str, Field(max_length=40)]
# "33312/34": the five faces, then the places that were thrown again, where those are known.
Rolls = Annotated[list[Annotated[str, Field(pattern="^[1-6]{5}(/[0-4]{1,5})?$")]], Field(max_length=3)]


class Saved(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class SavedHand(Saved):
    rolls: Rolls
    cup: list[Place]
    keyed: list[Annotated[list[int], Field(min_length=2, max_length=2)]]
    held: list[Place]
    corrected: bool


class SavedWaiting(Saved):
    game: Annotated[int, Field(ge=0, le=2)]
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


class SavedTotals(Saved):
    upper: Points
    bonus: Points
    lower: Points
    extra: Points
    total: Points


class SavedEnd(Saved):
    at: Time
    stopped: bool
    totals: list[SavedTotals]


class SavedGame(Saved):
    turns: list[SavedTurn]
    end: SavedEnd | None
    coached: bool


class SavedSeat(Saved):
    name: str
    retired: bool


class SavedMatch(Saved):
    version: Literal[1]
    id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    revision: Annotated[int, Field(ge=0, lt=2**53)]
    rules: str
    way: Way
    length: int
    played: Time
    coach: bool
    seats: list[SavedSeat]
    seat: SeatNumber
    hand: SavedHand
    waiting: list[SavedWaiting]
    games: list[SavedGame]
