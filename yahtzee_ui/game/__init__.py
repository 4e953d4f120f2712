"""People, a match, and the actions that change it. Pure and immutable."""

from .apply import apply
from .computers import LEVELS, Level
from .game import End, Game, Turn
from .hand import Hand, Roll
from .match import LENGTHS, Aids, Change, Match, News, Seat, Step, Waiting, Way, new_match
from .names import MOST_NAME_LENGTH, MOST_PLAYERS, clean_name, clean_names, name_key
from .people import COLOURS, People, Person
from .table import Table
