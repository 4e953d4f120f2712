"""One page's place at a table: what it is looking at, and its way to act."""

from collections.abc import Callable
from dataclasses import replace

from ..game import Match, actions
from ..stats import Score
from ..table import Table
from ..views.hints import hints_of
from ..views.result import best_record
from ..views.scene import Looking, Scene
from .frame import Frame


class Place:
    def __init__(self, frame: Frame, table: Table) -> None:
        self.frame = frame
        self.visitor = frame.visitor
        self.text = frame.text
        self.dialog = frame.dialog
        self.table = table
        self.host = table.host == self.visitor.owner
        self.looking: Looking | None = None
        self.alert = ""
        self.leaving = False  # the browser has been sent to another page
        self._record_for: object = None
        self._earlier_record: Score | None = None

    @property
    def match(self) -> Match:
        return self.table.match

    def act(self, action: actions.Action, turn: str | None = None) -> None:
        self.looking, self.alert = None, ""
        self.table.dispatch(self.visitor.owner, action, self.visitor.now(), turn)

    def scene(self) -> Scene:
        table = self.table
        scene = Scene(
            self.match,
            self.text,
            host=self.host,
            seat=table.seat_of(self.visitor.owner),
            guests=frozenset(table.sharing.guests.values()) if table.sharing else None,
            looking=self.looking,
            hints=hints_of(self.match),
        )
        return replace(scene, best=best_record(scene, self._record_before()))

    def while_same(self, fact: Callable[[Match], object]) -> Callable[[], bool]:
        """For a dialog whose question holds only while this match, and this fact about it, stay."""
        then = self.match.id, fact(self.match)
        return lambda: (self.match.id, fact(self.match)) == then

    def while_this_turn(self) -> Callable[[], bool]:
        return self.while_same(lambda match: (self.table.turn, match.hand))

    def _record_before(self) -> Score | None:
        """Looked up once a match, so that a tap costs the same however long the history is."""
        key = self.match.id, self.table.history_changes
        if key != self._record_for:
            ledger = self.visitor.server.tables.ledger
            self._record_for = key
            self._earlier_record = ledger.best(self.visitor.owner, self.match.rules, besides=self.match.id)
        return self._earlier_record
