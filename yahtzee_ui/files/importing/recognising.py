"""Which game of the history each game of a file is. Each old game is claimed once, by the surest sign.

1. Our own export gives a game's key.
2. A game has the day and the scores that an old one has, or had in its sheet.
3. A game's words give the id of an old one. That finds it where no sheet is remembered, as after a restore.
4. A game shares its day or a score with an old one whose place it has, or differs from one only in part.
5. A game has the day and the people of an old one that has gone from its sheet.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, zip_longest

from ...game import name_key
from ...game.people import derived_id
from .imports import History
from .names import NEW
from .plan import Facts, SheetGame, scores_of
from .tables import Answers

_EXPORTED_KEY = re.compile(r"[0-9a-f]{32} [1-3]")
_MOST_ALIKE = 20  # old games that are tried for one sign, which bounds the work


def give_keys(games: list[SheetGame], history: History, answers: Answers) -> None:
    """Give each game the key of the old one that it is, or else a key of its own."""
    unclaimed = dict(history)
    _claim_exported(games, unclaimed)
    _claim_same(games, unclaimed)
    changed = _claim_changed(games, history, unclaimed, answers)
    for above, each, below in _with_neighbours(games):
        each.after = above
        if each.key in changed:  # A neighbour vouches for its place, even one that has changed too.
            follows = above and history[each.key].after == above
            precedes = below in history and history[below].after == each.key
            each.is_unsure |= not (follows or precedes)


def _with_neighbours(games: list[SheetGame]) -> Iterator[tuple[str, SheetGame, str]]:
    """Yield each game between the keys of those above and below it, as far as they have keys by then."""
    for at, each in enumerate(games):
        yield games[at - 1].key if at > 0 else "", each, games[at + 1].key if at + 1 < len(games) else ""


def _claim_exported(games: list[SheetGame], unclaimed: History) -> None:
    seen = set()
    for each in games:
        if _EXPORTED_KEY.fullmatch(key := each.lines[0].about.get("game", "")) and key not in seen:
            seen.add(key)
            each.is_exported = True
            if unclaimed.pop(key, None):
                each.key = key


def _claim_same(games: list[SheetGame], unclaimed: History) -> None:
    """Give each game the key of its oldest twin, which is an old game with the same day and scores."""
    twins_of = defaultdict[object, list[str]](list)  # Each list ends with the oldest.
    next_scores = {known.after: known.said.scores for known in unclaimed.values() if known.said}
    for key, known in reversed(unclaimed.items()):
        two_above = unclaimed[known.after].after if known.after in unclaimed else ""
        for facts in filter(None, (known.said, known.here)):
            for sign in _twin_signs(facts, known.after, next_scores.get(key), two_above):
                twins_of[sign].append(key)
    above = ""  # the last game that was found
    for each, below in zip_longest(games, games[1:]):
        for sign in _twin_signs(each.facts, above, below and below.facts.scores, above):
            twins = twins_of.get(sign, [])
            while twins and twins[-1] not in unclaimed:
                twins.pop()
            # Two exported games differ by their ids.
            if twins and not each.key and not (each.is_exported and unclaimed[twins[-1]].is_exported):
                each.key = above = twins.pop()
                del unclaimed[above]
        if each.is_exported and not each.key:
            each.key = each.lines[0].about["game"]


def _twin_signs(facts: Facts, above: str, next_scores: object, two_above: str) -> list[object]:
    """Return the signs that a game shares with its twin, the surest first.

    Only their neighbours tell undated solo games apart: the key of the game `above`, the scores of the next
    game, or the key of the game `two_above`, in case the row between has been changed or removed.
    """
    if facts.day or len(facts.scores) > 1:
        return [(facts.day, facts.scores)]
    weaker = [(facts.scores, "near", each) for each in (next_scores, two_above) if each]
    return [(facts.scores, above), *weaker]


def _claim_changed(games: list[SheetGame], history: History, unclaimed: History, said: Answers) -> set[str]:
    """Give the remaining games their keys, and return those of the old games that have changed."""
    alike = defaultdict[object, list[str]](list)  # by the key of the game above, and by each sign
    for key, known in unclaimed.items():
        old = known.said or (known.here if known.from_elsewhere else None)
        if old and not known.is_exported:
            is_from_sheet = bool(known.said and known.here and known.from_elsewhere)
            for sign in (known.after, *_signs(old, is_from_sheet)):
                alike[sign].append(key)
    changed, given, twins = set[str](), set[str](), Counter[str]()

    def is_free(key: str) -> bool:
        """Say whether the key is unused, or that of an old game for which no sheet's row is remembered."""
        if known := unclaimed.get(key):
            return not known.said or known.is_taken_back
        return key not in history and key not in given

    for above, each, below in _with_neighbours(games):
        if each.key:
            continue
        scores = " ".join(sorted(f"{name_key(name)}={total}" for name, total in scores_of(each.lines)))
        each.words = f"result {each.result.at:%Y-%m-%d} {scores}"
        twins[each.words] += 1
        # Its words give it the same id on any scoreboard, so that two scoreboards can be merged.
        keys = (f"{derived_id(f'{each.words} {n}')} 1" for n in count(twins[each.words]))
        each.key = next(filter(is_free, keys))
        if unclaimed and each.key not in unclaimed:
            candidates = [*alike[above]] if above else []
            candidates += [history[below].after] if below in history else []
            candidates += [key for sign in _signs(each.facts, True) for key in alike[sign][:_MOST_ALIKE]]
            for key in filter(unclaimed.__contains__, candidates):
                old = unclaimed[key].said or unclaimed[key].here or each.facts
                is_alike = old.day == each.facts.day or {*old.scores} & {*each.facts.scores}
                if is_alike and said.get(("same", key, each.words)) != NEW:
                    each.key, each.is_unsure = key, not _is_plainly_mended(old, each.facts)
                    changed.add(key)
                    break
        unclaimed.pop(each.key, None)
        given.add(each.key)
    return changed


def _signs(facts: Facts, by_people: bool) -> list[object]:
    """Return the signs by which a game can still be found after its date, names or totals were corrected.

    With `by_people`, its day and its players are enough, whatever they scored.
    """
    signs = [facts.scores, (facts.day, _totals(facts)), *((facts.day, score) for score in facts.scores)]
    people = [(facts.day, *(who for who, _ in facts.scores))] if by_people and facts.day else []
    return [*signs, *people] if len(facts.scores) > 1 else [*people]  # A lone total may repeat by chance.


def _totals(facts: Facts) -> tuple[int, ...]:
    return tuple(sorted(total for _, total in facts.scores))


def _is_plainly_mended(old: Facts, new: Facts) -> bool:
    """Say whether only the date differs, or the names, or some totals, or a dated solo game's total."""
    if old.day != new.day:
        return old.scores == new.scores
    is_alike = len(old.scores) == 1 or _totals(old) == _totals(new)
    return bool({*old.scores} & {*new.scores}) or (bool(old.day) and is_alike)
