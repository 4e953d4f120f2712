"""The computer at a table: one more player, who sends the same actions, at a pace that can be followed."""

import asyncio
import contextlib
from collections.abc import Callable
from datetime import datetime

from nicegui import background_tasks

from ..coach import computer_choice, race_at
from ..game import Match, actions
from .thinking import think

COMPUTER = "computer"  # in place of a scoreboard's id
# Seconds before each kind of move. A turn of three rolls comes to 3.1.
PAUSES = {"first": 0.8, actions.TapDie: 0.5, actions.Throw: 0.3, actions.Lock: 0.7}


class Computer:
    """`match` gives the match in play, or None once the table has gone. `act` is the table's."""

    def __init__(
        self, match: Callable[[], Match | None], act: Callable[[str, actions.Action, datetime], None]
    ) -> None:
        self._match, self._act = match, act
        self._task: asyncio.Task[None] | None = None
        self._hurried = asyncio.Event()

    def wake(self) -> None:
        """Play until it is a person's turn. Calling it again meanwhile does nothing."""
        if (match := self._match()) and match.computer and (not self._task or self._task.done()):
            self._hurried.clear()
            self._task = background_tasks.create(self._play())

    def hurry(self) -> None:
        self.wake()
        self._hurried.set()

    async def _play(self) -> None:
        while (match := self._match()) and match.computer:
            moves = await think(match.rules, next_moves, match, for_table=True)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(
                    self._hurried.wait(), PAUSES[type(moves[0]) if match.hand.rolls else "first"]
                )
            if (now := self._match()) and now.revision == match.revision:  # or else it thinks again
                for move in moves:
                    self._act(COMPUTER, move, datetime.now(match.played.tzinfo))


def next_moves(match: Match) -> list[actions.Action]:
    """They follow from the match alone, so after an undo or a restart the computer does the same again."""
    hand = match.hand
    if not hand.dice:
        return [actions.Throw()]
    seed = f"{match.origin}/{match.game_index}/{match.computer}"
    choice = computer_choice(
        str(match.computer), race_at(match, [match.seat]), hand.dice, match.rolls_left, seed
    )
    if choice.box:
        return [actions.Lock(choice.box)]
    return [*map(actions.TapDie, hand.taps_to_keep(choice.keep or (), on_screen=True))] or [actions.Throw()]
