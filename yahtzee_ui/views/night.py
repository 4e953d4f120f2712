"""A game night as its pages show it: the ranking, and who sits where."""

from datetime import datetime
from typing import NamedTuple

from ..game import Match, People
from ..game.night import Night, Place, Played, is_over, ranking, unfinished
from ..text import Text
from .games import Row, Scored

PODIUM = 3


class Rank(NamedTuple):
    place: int
    name: str
    colour: int
    value: str
    note: str = ""
    trend: str = ""
    is_top: bool = False
    is_playing: bool = False


class TableView(NamedTuple):
    title: str
    state: str
    names: str
    is_done: bool


def ranks(places: list[Place], text: Text) -> list[Rank]:
    def rank(each: Place) -> Rank:
        missed = [str(number) for number, points in enumerate(each.rounds, 1) if points is None]
        rounds = ", ".join(missed)
        note = rounds and text.plural(
            "missed round {rounds}", "missed rounds {rounds}", len(missed), rounds=rounds
        )
        trend = f"{'▲' if each.climbed > 0 else '▼'}{abs(each.climbed)}" if each.climbed else ""
        is_top = each.place <= PODIUM and each.points > 0
        name, colour, points = each.person.name or text("No name"), each.person.colour, str(each.points)
        return Rank(each.place, name, colour, points, note, trend, is_top, each.is_playing)

    return list(map(rank, places))


def table_view(index: int, match: Match | None, people: People, text: Text) -> TableView:
    title = text("Table {n}", n=index + 1)
    if not match:
        return TableView(title, text("deleted"), "", True)
    state = (
        text("turn {n} of {of}", n=match.round, of=match.rule_set.rounds)
        if match.begun
        else text("no scores yet")
    )
    if match.over:
        state = text("on paper") if match.game.is_result else text("Finished")
    names = " · ".join(people.name_of(seat) for seat in match.seats if not seat.retired)
    return TableView(title, state, names, match.over)


def table_name(number: int, index: int, text: Text) -> str:
    return f"{text('Round {n}', n=number + 1)} · {text('Table {n}', n=index + 1)}"


def progress(night: Night, played: Played, text: Text) -> str:
    if is_over(night, played):
        return text("Final ranking")
    waiting = unfinished(played)
    if len(played) >= night.length and waiting[-1][0] < len(played) - 1:
        return text("Waiting for {table}", table=table_name(*waiting[0], text))
    return text("Round {n} of {of}", n=len(played), of=night.length)


def night_row(night: Night, played: Played, at: datetime, people: People, text: Text) -> Row:
    """Return the night's one row in the history, which names those on the podium."""
    places, over = ranking(night, played, people), is_over(night, played)
    best = [
        Scored(each.person.name, str(each.points), over and each.place == 1, each.person.colour)
        for each in places[:PODIUM]
    ]
    about = [night.name, text.plural("{n} person", "{n} people", len(places)), progress(night, played, text)]
    return Row(f"/night/{night.id}", str(at.day), text.date_as(at, "E"), best, " · ".join(about))
