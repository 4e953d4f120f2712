"""A match in play, private or shared. No method awaits, so no two changes can interleave."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from nicegui import Event

from ..game import Match, Sharing, actions, apply, new_match
from ..game.sharing import check_guest, new_code
from ..rules import Reason, Refused
from ..store.copies import Copy
from .keeper import Keeper, Storage


class Table:
    def __init__(self, keeper: Keeper, on_behind: Callable[["Table"], None]) -> None:
        self.keeper = keeper
        self.host = keeper.owner
        self.match = keeper.from_ledger() or new_match(datetime.now(UTC))
        self.sharing = keeper.ledger.sharing(self.host)
        self.turn = 0  # names the turn in play; a tap that carries another is late
        self.history_changes = 0  # tells pages when to look the best record up again
        self.moved = False  # this scoreboard was merged into another
        self.watchers: set[str] = set()
        self.changed: Event[[]] = Event()
        self._on_behind = on_behind

    def dispatch(self, who: str, action: actions.Action, now: datetime, turn: str | None = None) -> None:
        """Do `action` for `who`, or raise `Refused`. `turn` is the turn that their screen showed."""
        if self.moved:
            raise Refused(Reason.MOVED)
        if turn is not None:
            self.check_turn(turn)
        if who != self.host:
            check_guest(self.match, action, self.seat_of(who))
        self._change(apply(self.match, action, now), self.sharing, isinstance(action, actions.DiceAction))

    def check_turn(self, turn: str) -> None:
        if turn != str(self.turn):
            raise Refused(Reason.TOO_LATE)

    def seat_of(self, guest: str) -> int | None:
        return self.sharing.guests.get(guest) if self.sharing else None

    def attach(self, storage: Storage) -> None:
        """Take up the host's user storage. Of its copy and the table's, the higher revision wins."""
        if storage is self.keeper.storage:
            return
        self.keeper.storage = storage
        stored = self.keeper.from_storage()
        if stored and stored.revision > self.match.revision:
            self.match = stored
            self.turn += 1
            self.save()
        elif stored != self.match and self.match.revision:
            self.save()

    def share(self, who: str) -> None:
        self._need_host(who)
        if not self.sharing:
            self._seat(Sharing(new_code(), datetime.now(UTC)))

    def stop_sharing(self, who: str) -> None:
        self._need_host(who)
        if self.sharing:
            self._seat(None)

    def sit(self, guest: str, seat: int) -> None:
        """The host may sit too, which keeps guests out of that seat."""
        if seat not in range(len(self.match.seats)):
            raise Refused(Reason.NO_SUCH_SEAT)
        self._seat(self._shared().seated(guest, seat))

    def join(self, guest: str, name: str, now: datetime) -> None:
        """A guest adds themselves as a new player."""
        sharing = self._shared().seated(guest, len(self.match.seats))
        self._change(apply(self.match, actions.AddPlayer(name), now), sharing)

    def free(self, who: str, seat: int) -> None:
        """The host frees any seat, a guest their own."""
        if self.seat_of(who) != seat:
            self._need_host(who)
        self._seat(self._shared().freed(seat))

    def history_changed(self) -> None:
        self.history_changes += 1
        self.changed.emit()

    def save(self, only_dice: bool = False) -> None:
        self.keeper.save(self.match, self.sharing, only_dice)
        if self.keeper.behind:
            self._on_behind(self)
        self.changed.emit()

    def _seat(self, sharing: Sharing | None) -> None:
        self._change(replace(self.match, revision=self.match.revision + 1), sharing)

    def _change(self, match: Match, sharing: Sharing | None, only_dice: bool = False) -> None:
        before = self.match
        if match.id != before.id:
            self.keeper.queue(self.host, Copy(before))
        if sharing:
            sharing = replace(sharing, active=datetime.now(UTC))
            if match.id != before.id:
                sharing = sharing.carried(before, match)
            elif not only_dice:
                self._hand_out_copies(match, sharing)
        if _turn_of(match) != _turn_of(before):
            self.turn += 1
        self.match, self.sharing = match, sharing
        self.save(only_dice)

    def _hand_out_copies(self, match: Match, sharing: Sharing) -> None:
        """Ended games go to each guest's history, whether or not their phone is awake."""
        if _ended(match) != _ended(self.match):
            for guest, seat in sharing.guests.items():
                if guest != self.host:
                    self.keeper.queue(guest, Copy(match, seat))

    def _shared(self) -> Sharing:
        if not self.sharing:
            raise Refused(Reason.TABLE_CLOSED)
        return self.sharing

    def _need_host(self, who: str) -> None:
        if who != self.host:
            raise Refused(Reason.HOST_ONLY)


def _turn_of(match: Match) -> object:
    return match.id, match.position, len(match.game.turns), match.game.end is None


def _ended(match: Match) -> object:
    games = [game for game in match.games if game.end]
    return (match.names, games) if games else None
