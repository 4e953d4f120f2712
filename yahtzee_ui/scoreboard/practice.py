"""Practice: a position from a past game, on a card that is never saved."""

import json
import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from math import inf
from typing import NamedTuple

from .. import coach
from ..coach import Decision
from ..game import Aids, Game, Hand, Match, Roll, Table, actions, apply
from ..game.line_up import without_waiting
from ..game.match import PRACTICE
from ..rules import Dice, Reason, Refused, rule_set
from ..store import entries
from ..store.database import ONE_OF
from ..store.matches import MatchAndTable
from .device import Device
from .open_match import OpenMatch
from .thinking import think

GAMES = 30  # Mistakes come from this many of a person's latest games.
WORTH_PRACTISING = 1  # points
REST_SECONDS = 600  # A mistake that was missed again waits this long, unless no other is left.
KEY = "practised "  # in the table `remembered`, with the time of the last miss, or "inf" once it was solved


class Mistake(NamedTuple):
    match: Match
    game: int
    seat: int
    decision: Decision

    @property
    def key(self) -> str:
        decision = self.decision
        return f"{self.match.id}-{self.game}-{self.seat}-{decision.round}-{decision.rolls_left}"

    def position(self) -> Match:
        """Return the match as it stood when the choice was made, with the dice on the screen."""
        match, game, decision = self.match, self.match.games[self.game], self.decision
        at = game.turns.index(game.turns_of(self.seat)[decision.round - 1])
        rolls = (Roll(decision.dice, on_screen=True),) * (match.rule_set.rolls - decision.rolls_left)
        stayed = {turn.seat for turn in game.turns[at:]}
        return replace(
            match,
            id=uuid.uuid4().hex,
            mode=PRACTICE,
            way="screen",
            seats=tuple(each._replace(retired=n not in stayed) for n, each in enumerate(match.seats)),
            games=(*match.games[: self.game], Game(match.rules, game.turns[:at])),
            seat=self.seat,
            hand=Hand(rolls),
            aids=Aids(),
        )


class Practice(OpenMatch):
    """Dice can be held as ever. A roll or a box is not played, but passed to `on_choice`."""

    def __init__(self, device: Device, mistake: Mistake, on_choice: Callable[[str | Dice], object]) -> None:
        saved = MatchAndTable(mistake.position(), Table(device.member.person), 0)
        super().__init__(device.registry, device.scoreboard, saved, is_saved=False)
        self._on_choice = on_choice

    def seat_of(self, device: str) -> int:
        return self.match.seat

    def act(self, device: str, action: actions.Action, now: datetime) -> None:
        self.check(device, action, now)
        after, hand = apply(self.match, action, now), self.match.hand  # This refuses what the rules do.
        if isinstance(action, actions.TapDie):
            self.match = after
            self.show()
        else:
            kept = tuple(self.match.faces[index] for index in hand.held)
            self._on_choice(action.box if isinstance(action, actions.Lock) else kept)

    def save(self, *_: object, **__: object) -> None:
        raise Refused(Reason.NOT_FAIR)


async def mistakes_in(match: Match, game: int, seat: int) -> list[Mistake]:
    if game >= len(match.games) or seat not in coach.reviewable(match, game):
        return []
    graded = await think(match.rules, coach.review, match.games[game], seat, coach.carried_into(match, game))
    return [Mistake(match, game, seat, each) for each in graded.decisions if each.is_mistake]


async def next_mistake(device: Device) -> Mistake | None:
    """Return the costliest mistake of the device's person that they have not put right since."""
    home, people, found = device.scoreboard, device.people, []
    theirs = f"status = 'finished' AND way != '' AND person {ONE_OF} ORDER BY time DESC LIMIT {GAMES}"
    ids = json.dumps(people.ids_of(people.owner))
    for card in await home.ask(lambda stored: stored.select("cards", theirs, ids)):
        if rule_set(card["rules"]).has_coach and (entry := await home.ask(entries.get, card["match_id"])):
            match = without_waiting(entry.match)
            if (seat := match.seat_from(entry.match, card["seat"])) is not None:
                found += await mistakes_in(match, card["game"], seat)
    rows = home.read(lambda stored: stored.select("remembered", "key GLOB ?", f"{KEY}*"))
    missed, rested = {row["key"]: float(row["value"]) for row in rows}, time.time() - REST_SECONDS
    left = [m for m in found if m.decision.cost >= WORTH_PRACTISING and missed.get(KEY + m.key) != inf]
    return min(left, key=lambda m: (max(missed.get(KEY + m.key, 0), rested), -m.decision.cost), default=None)


def note_answer(device: Device, mistake: Mistake, is_right: bool) -> None:
    """Remember how a try went, unless the mistake was someone else's."""
    if device.people.at(mistake.match.seats[mistake.seat]).id == device.people.owner.id:
        row = KEY + mistake.key, str(inf if is_right else time.time())
        device.scoreboard.write(lambda stored: stored.put("remembered", row))
