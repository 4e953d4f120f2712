"""Devices, the tables that they host, and the scoreboards that they belong to."""

from .device import Device
from .ledger import Ledger
from .registry import Registry
from .scoreboard import Scoreboard
from .state import GameState
from .table import Table
