"""Solved tables in the user's cache folder. Only those used last are kept."""

import contextlib
import hashlib
import os
import zipfile
from pathlib import Path

import numpy as np
import platformdirs

from ..rules import RuleSet
from .keeps import Values
from .scoring import Scoring

LAYOUT = 2  # Raise this when the table's meaning changes, so that cached ones are solved again.
MOST_FILES = 24  # of 1 to 14 MB each


def read(scoring: Scoring) -> Values | None:
    path = _path(scoring.rules)
    try:
        with zipfile.ZipFile(path) as cached, cached.open(_member(scoring)) as member:
            table: Values = np.lib.format.read_array(member)
            member.read()  # the checksum is tested at the end of the member
    except Exception:  # missing, outdated or damaged in any way: the remedy is the same
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return table


def write(scoring: Scoring, table: Values) -> None:
    path = _path(scoring.rules)
    partial = path.with_suffix(f".{os.getpid()}.tmp")
    with contextlib.suppress(OSError):  # without a cache, the next start solves again
        path.parent.mkdir(parents=True, exist_ok=True)
        _make_room(path.parent)
        try:
            with zipfile.ZipFile(partial, "w") as cached, cached.open(_member(scoring), "w") as member:
                np.lib.format.write_array(member, table)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _make_room(folder: Path) -> None:
    """Delete the oldest tables. A file that a killed process left half written ages out with them."""
    files = sorted((*folder.glob("*.npz"), *folder.glob("*.tmp")), key=lambda path: -path.stat().st_mtime)
    for path in files[MOST_FILES - 1 :]:
        path.unlink(missing_ok=True)


def _path(rules: RuleSet) -> Path:
    """Return the table's file. House rules are hashed, since Windows allows no colon or long name."""
    name = rules.key
    if ":" in name:
        name = f"{rules.base}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"
    return platformdirs.user_cache_path("yahtzee-ui", appauthor=False) / f"{name}.npz"


def _member(scoring: Scoring) -> str:
    """Return the table's name inside its file, which is a fingerprint of all that it depends on."""
    rules = scoring.rules
    facts = LAYOUT, list(rules.boxes), rules.bonus, rules.bonus_at, rules.rolls, rules.order
    digest = hashlib.sha256(repr(facts).encode())
    digest.update(scoring.points.tobytes())
    digest.update(scoring.extras.data if scoring.fifty else b"")
    return f"{digest.hexdigest()}.npy"
