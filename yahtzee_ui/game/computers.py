"""The computer's levels. Each is a person that every scoreboard knows, so a seat needs only its id."""

from typing import Literal, get_args

Level = Literal["easy", "fair", "best"]

LEVELS: tuple[Level, ...] = get_args(Level)
IDS = {level: "c" * 31 + str(number) for number, level in enumerate(LEVELS)}
LEVEL_OF = {person_id: level for level, person_id in IDS.items()}
NAMES = {level: f"Computer ({level})" for level in LEVELS}  # These are saved, and never shown.
