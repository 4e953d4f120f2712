"""What one household keeps: its people, its match in play and its history."""

from .ledger import Ledger
from .registry import Scoreboards
from .scoreboard import Scoreboard
from .state import GameState
from .table import Table

__all__ = ["GameState", "Ledger", "Scoreboard", "Scoreboards", "Table"]
