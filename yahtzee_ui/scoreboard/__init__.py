"""Scoreboards, their devices and their open matches, and who may do what to them."""

from .device import Device
from .ledger import Ledger
from .open_match import OpenMatch
from .registry import Registry
from .scoreboard import Scoreboard
from .state import GameState
