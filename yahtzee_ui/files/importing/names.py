"""Who each name of a file is: a known person, someone new, or no player."""

from collections import Counter
from collections.abc import Sequence

from ...game import LEVELS, People, Person, Seat, name_key
from ...game.computers import IDS
from ...game.names import is_default
from ...game.people import derived_id, is_nobody, nobody_for
from ...rules import Reason, Refused
from ...text import LANGUAGES
from .figures import figures_among
from .games import Question, Reading, SheetGame

MOST_NAMES = 200
NEW, NO_PLAYER = "new", "none"  # the answers about a name, besides a person's id

OldGames = list[tuple[str, Sequence[tuple[str, int]]]]  # each one's day, and each person's id and total
Seats = dict[str, Seat | None]  # by the key of a name; None if it is no player's


def names_in(games: list[SheetGame]) -> dict[str, str]:
    """Return each name as it is first spelt, by its key."""
    names: dict[str, str] = {}
    for name in dict.fromkeys(score.name for game in games for score in game.scores):
        names.setdefault(name_key(name), name)
    if len(names) > MOST_NAMES:
        raise Refused(Reason.FILE_TOO_MANY_NAMES, MOST_NAMES)
    return names


def seats_of(reading: Reading, names: dict[str, str], people: People, old: OldGames) -> Seats:
    """Give each name a seat. A new one is asked about if it may be a known person's, or a figure's."""
    seats, new, uncounted = Seats(), set[str](), _uncounted(people)
    # Our own export writes "Me" and the computer's names in the language of its page.
    unnamed = [people.owner, *filter(None, (people.get(IDS[level]) for level in LEVELS))]
    others = {name_key(text.person(people, each)): each for text in LANGUAGES.values() for each in unnamed}
    others |= {name_key(each.name): uncounted[each.id] for each in people.everyone if each.id in uncounted}
    for key, name in names.items():
        answer = reading.answers.get(("who", key), "")
        namesake = (people.called(name) or others.get(key)) if name else people.owner
        person = None if answer == NEW else people.get(answer) or uncounted.get(answer) or namesake
        if answer == NO_PLAYER:
            seats[key] = None
        elif person:
            seats[key] = Seat(person.name, person.id)
        elif is_default(name):
            seats[key] = Seat(name, nobody_for(key))
        else:
            free_name = people.free_name(name) if namesake else name
            seats[key] = Seat(free_name, derived_id(f"{key} {reading.now}"))
            if not answer:
                new.add(key)
    if not new:
        return seats
    doubts = new & figures_among([(name, total) for name, total, _ in game.scores] for game in reading.games)
    taken = {people.at(seat).id for seat in seats.values() if seat}
    played = Counter(name_key(score.name) for game in reading.games for score in game.scores)
    for (key, who), times in _same_totals(reading.games, old).most_common():
        person = people.get(who) or uncounted.get(who)
        if person and key in new and who not in taken:
            seats[key] = Seat(person.name, person.id)
            new.remove(key)
            taken.add(who)
            if times < 2 or 2 * times < played[key]:  # So few may be chance.
                doubts.add(key)
    reading.questions += [Question(("who", key), names[key]) for key in names if key in doubts]
    return seats


def _uncounted(people: People) -> dict[str, Person]:
    """Return those who are left out of the statistics, by each id under which they can be met."""
    by_stand_in = {each.same_as: each for each in people.everyone if each.same_as and is_nobody(each.same_as)}
    stand_ins = {each.id: people.with_id(each.id).id for each in people.everyone}
    return by_stand_in | {own: by_stand_in[now] for own, now in stand_ins.items() if now in by_stand_in}


def _same_totals(games: list[SheetGame], old: OldGames) -> Counter[tuple[str, str]]:
    """Count how often each name stands over a person's total of an old game, as a renamed heading does."""
    by_totals = {(day, *sorted(total for _, total in scores)): scores for day, scores in old}
    times = Counter[tuple[str, str]]()
    for game in games:
        for who, total in by_totals.get((game.day, *sorted(score.total for score in game.scores)), ()):
            times.update((name_key(score.name), who) for score in game.scores if score.total == total)
    return times
