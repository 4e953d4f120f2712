"""Who each name of a file is: a known person, someone new, or no player."""

from collections import Counter

from ...game import LEVELS, People, Person, Seat, name_key
from ...game.computers import IDS
from ...game.names import is_default
from ...game.people import derived_id, is_nobody, nobody_for
from ...rules import Reason, Refused
from ...text import LANGUAGES
from .figures import figures_among
from .imports import History
from .plan import Line, Plan, Question, scores_of

MOST_NAMES = 200
NEW, NO_PLAYER = "new", "none"  # the answers about a name, besides a person's id


def give_seats(plan: Plan, games: list[list[Line]], history: History) -> None:
    """Give each name a seat. A new one is asked about if it may be a known person's, or a figure's."""
    people, names, seats = plan.people, plan.names, plan.seats
    played = Counter[str]()
    for name, times in Counter(name for lines in games for name, _ in scores_of(lines)).items():
        names.setdefault(name_key(name), name)
        played[name_key(name)] += times
    if len(names) > MOST_NAMES:
        raise Refused(Reason.FILE_TOO_MANY_NAMES, MOST_NAMES)
    new, uncounted = set[str](), _uncounted(people)
    # Our own export writes "Me" and the computer's names in the language of its page.
    unnamed = [people.owner, *filter(None, (people.get(IDS[level]) for level in LEVELS))]
    others = {name_key(text.person(people, each)): each for text in LANGUAGES.values() for each in unnamed}
    others |= {name_key(each.name): uncounted[each.id] for each in people.everyone if each.id in uncounted}
    for key, name in names.items():
        answer = plan.answers.get(("who", key), "")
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
            seats[key] = Seat(free_name, derived_id(f"{key} {plan.now}"))
            if not answer:
                new.add(key)
    if not new:
        return
    readable = (lines for lines in games if not any(line.fault and line.total is None for line in lines))
    doubts = new & figures_among(map(scores_of, readable))
    # A new name over someone's old totals is taken for a new heading of that person.
    taken = {people.at(seat).id for seat in seats.values() if seat}
    for (key, who), times in _same_totals(games, history).most_common():
        person = people.get(who) or uncounted.get(who)
        if person and key in new and who not in taken:
            seats[key] = Seat(person.name, person.id)
            new.remove(key)
            taken.add(who)
            if times < 2 or 2 * times < played[key]:  # So few like totals may be a coincidence.
                doubts.add(key)
    plan.questions += [Question(("who", key), names[key]) for key in names if key in doubts]


def _uncounted(people: People) -> dict[str, Person]:
    """Return those who are left out of the statistics, by each id under which they can be met."""
    by_stand_in = {each.same_as: each for each in people.everyone if each.same_as and is_nobody(each.same_as)}
    stand_ins = {each.id: people.with_id(each.id).id for each in people.everyone}
    return by_stand_in | {own: by_stand_in[now] for own, now in stand_ins.items() if now in by_stand_in}


def _same_totals(games: list[list[Line]], history: History) -> Counter[tuple[str, str]]:
    """Count how often each name stands over a person's total of an old game, as a renamed heading does."""
    old = filter(None, (each.said or each.here for each in history.values()))
    by_totals = {(each.day, *sorted(total for _, total in each.scores)): each.scores for each in old}
    times = Counter[tuple[str, str]]()
    for lines in games if by_totals else ():
        day, scores = lines[0].at.date().isoformat() if lines[0].at else "", scores_of(lines)
        for who, old_total in by_totals.get((day, *sorted(total for _, total in scores)), ()):
            times.update((name_key(name), who) for name, total in scores if total == old_total)
    return times
