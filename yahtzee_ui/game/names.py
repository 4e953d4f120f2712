"""Players' names."""

import re
import unicodedata
from collections.abc import Sequence

from ..rules import Reason, Refused

MOST_NAME_LENGTH = 24
MOST_PLAYERS = 8

# Controls, halves of surrogate pairs, and marks that are invisible or turn the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def clean_name(name: str) -> str:
    """Trimmed and in NFC, so that one name typed on two keyboards is one player."""
    if len(name) <= 100 * MOST_NAME_LENGTH:
        name = unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub("", name).split()))
    if len(name) > MOST_NAME_LENGTH:
        raise Refused(Reason.NAME_TOO_LONG, MOST_NAME_LENGTH)
    return name


def clean_names(names: Sequence[str]) -> tuple[str, ...]:
    """The names of a whole table: one to eight, no two alike."""
    if not 1 <= len(names) <= MOST_PLAYERS:
        raise Refused(Reason.PLAYER_COUNT, MOST_PLAYERS)
    cleaned = tuple(map(clean_name, names))
    folded = [name.casefold() for name in cleaned]
    for index, name in enumerate(cleaned):
        if folded[index] in folded[:index]:
            raise Refused(Reason.NAME_TAKEN, name)
    return cleaned
