"""The computer in a match: one more player, who sends the same actions, at a pace that can be followed."""

import asyncio
import contextlib
from collections.abc import Callable
from datetime import datetime

from nicegui import background_tasks

from ..coach import computer_choice, race_at
from ..game import Match, actions
from ..rules import Refused
from .thinking import think

COMPUTER = "computer"  # in place of a device's id
# Seconds to read the turn before, a roll, the dice that it holds, and its last dice. A roll tumbles for 0.7.
PAUSES = {"first": 1.2, "roll": 1.6, "held": 0.5, "last": 2.0}
QUICK = 0.35  # the share of them that is left at the quick pace


class Computer:
    """`match` gives the match in play, or None once that is closed. `act` makes a move in it."""

    def __init__(
        self, match: Callable[[], Match | None], act: Callable[[str, actions.Action, datetime], None]
    ) -> None:
        self._match, self._act = match, act
        self.quick = False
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
        just_held = False
        while (match := self._match()) and match.computer:
            moves = await think(match.rules, next_moves, match, for_play=True)
            pause = "last" if isinstance(moves[0], actions.Lock) else "held" if just_held else "roll"
            seconds = PAUSES[pause if match.hand.rolls else "first"] * (QUICK if self.quick else 1)
            just_held = isinstance(moves[0], actions.TapDie)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), seconds)
            if (now := self._match()) and now.revision == match.revision:  # or else it thinks again
                try:
                    for move in moves:
                        self._act(COMPUTER, move, datetime.now(match.played.tzinfo))
                except Refused:  # The ledger cannot take the move. The next tap or page wakes it again.
                    return


def next_moves(match: Match) -> list[actions.Action]:
    """Return its moves. They depend on the match alone, so they are the same after an Undo or a restart."""
    hand = match.hand
    if not hand.dice:
        return [actions.Throw()]
    seed = f"{match.id}/{match.game_index}/{match.computer}"
    choice = computer_choice(
        str(match.computer), race_at(match, [match.seat]), hand.dice, match.rolls_left, seed
    )
    if choice.box:
        return [actions.Lock(choice.box)]
    return [*map(actions.TapDie, hand.taps_to_keep(choice.keep or (), on_screen=True))] or [actions.Throw()]
