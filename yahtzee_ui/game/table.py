"""Who is at a match, and on which device."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace

from .match import Match
from .people import is_nobody

WHOLE_TABLE = "*"  # In place of a person, this says that a device keeps the score for every seat.
IDLE_SECONDS = 24 * 3600  # A match's link stops working when nobody has played for this long.
IDLE_SECONDS_APART = 30 * IDLE_SECONDS


@dataclass(frozen=True)
class Table:
    host: str  # the id of the person who keeps the score
    code: str = ""  # of the link that lets guests in; empty while there is none
    # Each device that has sat down, with the id of its seat's person. That is empty once the seat was freed.
    players: Mapping[str, str] = field(default_factory=dict)
    touched: float = 0.0  # the timestamp of the last change

    def at(self, now: float, idle: float = IDLE_SECONDS) -> "Table":
        """Return the table without its link, if that has been idle for too long."""
        return self if now - self.touched < idle else replace(self, code="")

    def seating(self, device: str, person: str) -> "Table":
        return replace(self, players={**self.players, device: person})

    def without(self, *devices: str) -> "Table":
        return replace(self, players={each: at for each, at in self.players.items() if each not in devices})

    def following(self, before: Match, after: Match, away: Container[str] = ()) -> "Table":
        """Keep each device in its seat when that seat is given another name.

        A device that is `away` and does not see it loses a named seat, which may have gone to someone else.
        """
        now_in = {seat.person: after.seat_from(before, index) for index, seat in enumerate(before.seats)}
        renamed = {person: after.seats[index].person for person, index in now_in.items() if index is not None}
        players = {
            device: renamed.get(person, person) if device not in away or is_nobody(person) else person
            for device, person in self.players.items()
        }
        return replace(self, players=players)
