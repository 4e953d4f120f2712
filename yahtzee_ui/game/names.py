"""Names as they are typed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from ..rules import Reason, Refused

MOST_NAME_LENGTH = 24
MOST_PLAYERS = 8

_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Control}\p{Surrogate}\N{BRAILLE PATTERN BLANK}]"
# Joiners, variation selectors and tags stay in a name, because they shape emoji and some scripts.
_UNWANTED = regex.compile(rf"(?![\s\p{{Join_Control}}\p{{Variation_Selector}}\p{{Block=Tags}}]){_INVISIBLE}")
_IGNORED = regex.compile(rf"\s|{_INVISIBLE}")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return a key shared by names that differ only in case, spacing, Unicode form or unseen characters."""
    return unicodedata.normalize("NFKC", _without(_IGNORED, unicodedata.normalize("NFKD", name)).casefold())


@lru_cache(maxsize=4096)
def clean_name(name: str) -> str:
    """Return the name trimmed and in NFC. A name that shows nothing becomes empty."""
    if len(name) <= 100 * MOST_NAME_LENGTH:
        name = unicodedata.normalize("NFC", " ".join(_without(_UNWANTED, name).split()))
    if len(name) > MOST_NAME_LENGTH:
        raise Refused(Reason.NAME_TOO_LONG, MOST_NAME_LENGTH)
    return name if name_key(name) else ""


def is_default(name: str) -> bool:
    """Say whether this is what a seat is called, in any language, when no name was typed."""
    return bool(re.fullmatch(r"(Player|플레이어|Spieler|Spelare) \d+", name))


def other_name(name: str, others: Sequence[str]) -> str:
    """Return `name` cleaned, or raise `Refused` if it is one of `others`."""
    name = clean_name(name)
    if name_key(name) in map(name_key, others):
        raise Refused(Reason.NAME_TAKEN, name)
    return name


def clean_names(names: Sequence[str]) -> tuple[str, ...]:
    """Clean the names of a match. There must be one to eight, and no two alike."""
    if not 1 <= len(names) <= MOST_PLAYERS:
        raise Refused(Reason.PLAYER_COUNT, MOST_PLAYERS)
    return tuple(other_name(name, names[:index]) for index, name in enumerate(names))


def _without(pattern: regex.Pattern[str], name: str) -> str:
    # A worker that dropped and retook the GIL for each name would keep taps waiting for seconds.
    return pattern.sub("", name, concurrent=False)
