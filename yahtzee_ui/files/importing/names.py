"""Who each name of a file is: a known person, someone new, or no player."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from ...game import LEVELS, People, Seat, name_key
from ...game.computers import IDS
from ...game.names import is_default
from ...game.people import derived_id, is_nobody, nobody_for
from ...rules import Reason, Refused
from ...text import LANGUAGES
from .games import Question, Reading, SheetGame

MOST_NAMES = 200
NEW, NO_PLAYER = "new", "none"  # the answers about a name, besides a person's id

OldGames = list[tuple[str, Sequence[tuple[str, int]]]]  # each one's day, and each person's id and total
Seats = dict[str, Seat | None]  # by the key of a name; None if it is no player's


def names_in(games: list[SheetGame]) -> dict[str, str]:
    """Return each name as it is first spelt, by its key."""
    names: dict[str, str] = {}
    for name, _ in (score for game in games for score in game.scores):
        names.setdefault(name_key(name), name)
    if len(names) > MOST_NAMES:
        raise Refused(Reason.FILE_TOO_MANY_NAMES, MOST_NAMES)
    return names


def seats_of(reading: Reading, names: dict[str, str], people: People, old: OldGames) -> Seats:
    """A new name is asked about if it may be a known person's, or that of a figure such as "Both"."""
    unnamed = [people.owner, *filter(None, (people.get(IDS[level]) for level in LEVELS))]
    called = {name_key(text.person(people, each)): each for text in LANGUAGES.values() for each in unnamed}
    # Someone who is left out of the statistics is still themselves.
    left_out = {each.same_as: each for each in people.everyone if is_nobody(each.same_as or "")}
    by_id = {each.id: out for each in people.everyone if (out := left_out.get(people.with_id(each.id).id))}
    called |= {name_key(each.name): by_id[each.id] for each in people.everyone if each.id in by_id}
    seats, new = Seats(), set[str]()
    for key, name in names.items():
        answer = reading.answers.get(("who", key), "")
        known = people.called(name) or called.get(key) if name else people.owner
        if answer == NO_PLAYER:
            seats[key] = None
        elif person := people.get(answer) or by_id.get(answer) or (None if answer == NEW else known):
            seats[key] = Seat(person.name, person.id)
        elif is_default(name):
            seats[key] = Seat(name, nobody_for(key))
        else:
            seats[key] = Seat(people.free_name(name) if known else name, derived_id(f"{key} {reading.now}"))
            new |= set() if answer else {key}
    if not new:
        return seats
    doubts, taken = new & _figures(reading.games), {people.at(seat).id for seat in seats.values() if seat}
    played = Counter(name_key(name) for game in reading.games for name, _ in game.scores)
    for (key, who), times in _same_totals(reading.games, old).most_common():
        if key in new and who not in taken and (person := people.get(who) or left_out.get(who)):
            seats[key], new, taken = Seat(person.name, person.id), new - {key}, taken | {who}
            doubts |= {key} if times < 2 or 2 * times < played[key] else set()
    reading.questions += [Question(("who", key), names[key]) for key in names if key in doubts]
    return seats


def _same_totals(games: list[SheetGame], old: OldGames) -> Counter[tuple[str, str]]:
    """Count how often each name stands over a person's total of an old game, as a renamed heading does."""
    by_totals = {(day, *sorted(total for _, total in scores)): scores for day, scores in old}
    olds = (by_totals.get((game.day, *sorted(total for _, total in game.scores)), ()) for game in games)
    pairs = (pair for game, was in zip(games, olds, strict=True) for pair in product(was, game.scores))
    return Counter((name_key(name), who) for (who, before), (name, total) in pairs if total == before)


def _figures(games: list[SheetGame]) -> set[str]:
    """Return the names whose every total is the sum of the others, or follows from those before it."""
    fit, misfit = set[str](), set[str]()
    for game in games:
        whole, before = sum(total for _, total in game.scores), list[int]()
        for name, total in game.scores[:20]:
            figures: list[float] = [whole - total] if game.scores[2:] else []
            if before[1:]:
                figures += sum(before), max(before), min(before), max(before) - min(before), fmean(before)
            if any(abs(total - figure) < 1 for figure in figures):
                fit.add(name_key(name))
                continue
            if before != [total]:  # It is no sign either way that the first two tie.
                misfit.add(name_key(name))
            before.append(total)
    return fit - misfit
