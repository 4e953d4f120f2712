"""Which of a file's games are new, which have changed, and which are here already."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Literal, NamedTuple

from ...game import People, name_key
from ...game.people import derived_id
from ...game.results import Result
from ...rules import Reason, Refused
from .games import Question, Reading, SheetGame
from .names import NEW, Seats, names_in, seats_of
from .tables import Answers

_ORDINARY = 150  # a total on which a game can end under any rules
EXPORT = "export"  # as `after`, it marks a game that came from our own export


class Facts(NamedTuple):
    """What is compared of a game. What a sheet does not say is empty."""

    day: str
    rules: str
    note: str
    scores: tuple[tuple[str, int], ...]  # each person's id and total, sorted
    boxes: str = ""


class Known(NamedTuple):
    """A game that the history has or had. Its key is its match's id and its number, as in "3f… 1"."""

    here: Facts | None  # None once it is deleted
    at: str = ""
    from_elsewhere: bool = False  # A game that was played here is never changed by a sheet.
    said: Facts | None = None  # what its sheet said when it was last imported
    after: str = ""  # the key of the game that stood above it there
    is_taken_back: bool = False  # The same game of a sheet then takes its place in the bin.


@dataclass
class Found:
    game: SheetGame
    result: Result
    facts: Facts
    key: str = ""
    after: str = ""
    words: str = ""  # its day, names and totals as they are written
    state: Literal["new", "changed", "kept", "known", "deleted"] = "new"  # "kept" is against a changed sheet
    was: Facts | None = None
    is_unsure: bool = False  # whether it may be another game than the one that it is taken for


class Plan(NamedTuple):
    reading: Reading
    names: dict[str, str]  # as each is first spelt, by its key
    seats: Seats
    found: list[Found]

    def count(self, state: str) -> int:
        return sum(each.state == state for each in self.found)

    @property
    def open_questions(self) -> int:
        columns, answers = sum(len(asked) for *_, asked in self.reading.tables), self.reading.answers
        others = sum(each.key not in answers for each in self.reading.questions)
        return columns + others + bool(self.reading.troubles)


def plan_of(reading: Reading, history: dict[str, Known], people: People) -> Plan:
    names, earlier = names_in(reading.games), [each.said or each.here for each in history.values()]
    seats = seats_of(reading, names, people, [(each.day, each.scores) for each in earlier if each])
    found = list(_checked(reading, seats, people))
    _trace(found, history, _recognise(found, history), reading.answers)
    for each, above in zip(found, [None, *found], strict=False):
        each.after = each.after or (above.key if above else "")
        first, is_whole = history.get(f"{each.key[:-2]} 1"), f"{each.key[:-2]} 2" not in history
        if known := history.get(each.key):
            _compare(each, known, reading, known.from_elsewhere and (each.after == EXPORT or is_whole))
        elif first and not first.from_elsewhere:  # Its match is being played here.
            each.state = "known"
    if any(not each.game.at and each.state == "new" for each in found):
        reading.questions.append(Question(("day",)))
    return Plan(reading, names, seats, found)


def _checked(reading: Reading, seats: Seats, people: People) -> Iterator[Found]:
    now, of_the_day = reading.now, Counter[datetime]()
    undated = datetime.fromisoformat(f"{reading.answers.get(('day',), now.date())}T12:00")
    for game in reading.games:
        players = [(seats[name_key(name)], total) for name, total in game.scores]
        cards = [card for card, (seat, _) in zip(game.cards, players, strict=False) if seat]
        scores, at = tuple((seat, total) for seat, total in players if seat), game.at or undated
        of_the_day[at] += 1  # The games of one day keep their order.
        at = at.replace(tzinfo=now.tzinfo) + timedelta(milliseconds=of_the_day[at] - 1)
        try:
            if not scores:
                raise Refused(Reason.ROW_WITHOUT_TOTALS)
            # A card vouches for its own total. That of a stopped game may be too low for a finished one.
            to_check = tuple((seat, _ORDINARY if cards else total) for seat, total in scores)
            result = Result(at, game.rules, to_check, game.note).checked(now)
            cleaned = zip(result.scores, scores, strict=True)
            result = result._replace(scores=tuple((seat, total) for (seat, _), (_, total) in cleaned))
        except Refused as why:
            reading.leave_out(game.rows, why)
            continue
        boxes = derived_id(str(sorted(sorted(card.points.items()) for card in cards))) if cards else ""
        totals = tuple(sorted((people.at(seat).id, total) for seat, total in scores))
        facts = Facts(game.day, game.rules * game.names_rules, result.note, totals, boxes)
        yield Found(game._replace(cards=cards), result, facts)


def _recognise(found: list[Found], history: dict[str, Known]) -> dict[str, Known]:
    """Give its key to each game that is here as it stands. Return the history's other games."""
    free, same, exported = dict(history), defaultdict[object, list[str]](list), set[str]()
    for key, known in reversed(history.items()):
        for facts in filter(None, (known.said, known.here)):
            same[facts.day, facts.scores].append(key)
    for each in found:
        if re.fullmatch(r"[0-9a-f]{32} [1-3]", key := each.game.match) and key not in exported:
            each.after, each.key = EXPORT, key * (key in history)
            exported.add(key)
            free.pop(key, None)
    for each, above in zip(found, [None, *found], strict=False):
        twins = [] if each.key else same[each.facts.day, each.facts.scores]
        while twins and twins[-1] not in free:
            twins.pop()
        # Only its place tells one undated solo game from another. Two exported games differ by their ids.
        after = free[twins[-1]].after if twins else ""
        is_vague = not each.facts.day and len(each.facts.scores) == 1
        is_elsewhere = is_vague and after != (above.key if above else "")
        if twins and not is_elsewhere and not each.after == after == EXPORT:
            each.key = twins.pop()
            del free[each.key]
        each.key = each.key or each.game.match * (each.after == EXPORT)
    return free


def _trace(found: list[Found], history: dict[str, Known], free: dict[str, Known], answers: Answers) -> None:
    """Give each other game the key of the old one that it is a change of, or else a key of its own."""
    alike, seen, traced = defaultdict[object, list[str]](list), Counter[str](), []
    told = {key for key, known in free.items() if known.said and not known.is_taken_back}
    for key, known in free.items():
        old = known.said or (known.here if known.from_elsewhere else None)
        for sign in (known.after, *_signs(old)) if old and known.after != EXPORT else ():
            alike[sign].append(key)
    for each, above, below in zip(found, [None, *found], [*found[1:], None], strict=False):
        if each.key:
            continue
        scores = " ".join(sorted(f"{name_key(name)}={total}" for name, total in each.game.scores))
        # Its words give it the same id on any scoreboard, so that two of them can be merged.
        each.words = words = f"result {each.result.at:%Y-%m-%d} {scores}"
        keys = (f"{derived_id(f'{words} {n}')} 1" for n in count(seen[words] + 1))
        own = next(k for k in keys if k not in seen and (k not in history or (k in free and k not in told)))
        before_next = history[below.key].after if below and below.key in history else ""
        elsewhere = [key for sign in _signs(each.facts) for key in alike[sign][:20]]
        for key in [] if own in free else [*(alike[above.key] if above else ()), before_next, *elsewhere]:
            if key in free and answers.get(("same", key, words)) != NEW:
                old, new = free[key].said or free[key].here or each.facts, each.facts
                shares, same_day = bool({*old.scores} & {*new.scores}), old.day == new.day
                is_mended = same_day and (shares or (old.day and not old.scores[1:]))
                if shares or same_day:
                    each.key, each.is_unsure = key, not (is_mended or old.scores == new.scores)
                    traced.append((each, above, below))
                    break
        each.key = each.key or own
        free.pop(each.key, None)
        seen.update((words, each.key))
    for each, above, below in traced:  # A neighbour vouches for its place, even one that has changed too.
        follows = above and history[each.key].after == above.key
        each.is_unsure |= not (follows or (below and history.get(below.key, Known(None)).after == each.key))


def _signs(facts: Facts) -> list[object]:
    """Two games of several players that share one of these differ in just the date, or in some totals."""
    return [facts.scores, *((facts.day, score) for score in facts.scores)] if facts.scores[1:] else []


def _compare(each: Found, known: Known, reading: Reading, may_change: bool) -> None:
    here, sheet = known.here, each.facts
    said = None if each.after == EXPORT != known.after else known.said
    if not here:
        each.state = "new" if known.is_taken_back or ("deleted",) in reading.answers else "deleted"
        return
    merged, each.state = Facts._make(new or old for new, old in zip(sheet, here, strict=True)), "known"
    differs = merged[:4] != here[:4]
    has_other_boxes = sheet.boxes and (not here.boxes or (said and said.boxes != sheet.boxes))
    is_by_id = not said and not each.is_unsure and each.after != EXPORT  # It has only been corrected here.
    if may_change and sheet != said and ((not is_by_id) if differs else has_other_boxes):
        changed_here = not said or any(old and old != now for old, now in zip(said[:4], here, strict=False))
        key = ("same", each.key, each.words)
        if differs and (each.is_unsure or changed_here):
            reading.questions.append(Question(key))
        each.state, each.was = "kept" if reading.answers.get(key) == "here" else "changed", here
    at = datetime.fromisoformat(known.at) if merged.day == here.day else each.result.at
    rules = each.result.rules if each.game.cards else merged.rules
    each.result = each.result._replace(at=at, rules=rules, note=merged.note)
