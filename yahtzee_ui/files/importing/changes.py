"""Which of a file's games are new, which have changed, and which are here already."""

from datetime import datetime
from typing import NamedTuple

from ...game import People
from .found import Facts, Found, History, Known, found_in
from .games import Question, Reading
from .names import Seats, names_in, seats_of
from .recognising import give_keys


class Plan(NamedTuple):
    reading: Reading
    names: dict[str, str]  # as each is first spelt, by its key
    seats: Seats
    found: list[Found]

    def count(self, state: str) -> int:
        return sum(each.state == state for each in self.found)

    @property
    def open_questions(self) -> int:
        columns = sum(len(asked) for *_, asked in self.reading.tables)
        others = sum(each.key not in self.reading.answers for each in self.reading.questions)
        return columns + others + bool(self.reading.troubles)


def plan_of(reading: Reading, history: History, people: People) -> Plan:
    names, earlier = names_in(reading.games), [each.said or each.here for each in history.values()]
    seats = seats_of(reading, names, people, [(each.day, each.scores) for each in earlier if each])
    found = list(found_in(reading, seats, people))
    give_keys(found, history, reading.answers)
    for each in found:
        known, first_game = history.get(each.key), history.get(f"{each.match_id} 1")
        if known and known.here:
            # A sheet's game would replace its whole match, so only an export can change one of several.
            may_change = known.from_elsewhere and (each.is_exported or f"{each.match_id} 2" not in history)
            _compare(each, known, known.here, reading, may_change)
        elif known:
            each.state = "new" if known.is_taken_back or ("deleted",) in reading.answers else "deleted"
        elif first_game and not first_game.from_elsewhere:  # Its match is being played here.
            each.state = "known"
    if any(not each.game.at and each.state == "new" for each in found):
        reading.questions.append(Question(("day",)))
    return Plan(reading, names, seats, found)


def _compare(each: Found, known: Known, here: Facts, reading: Reading, may_change: bool) -> None:
    """Decide whether the sheet changes a game that is here, and ask if both sides may have changed it."""
    sheet, each.state = each.facts, "known"
    said = None if each.is_exported and not known.is_exported else known.said  # That was another sheet.
    if differs := sheet.contradicts(here):
        # A game that only its id has found is as it was imported, so it is here that it was corrected.
        has_news = bool(said) or each.is_unsure or each.is_exported
    else:
        has_news = bool(sheet.boxes) and (not here.boxes or bool(said and said.boxes != sheet.boxes))
    if may_change and has_news and sheet != said:
        key, may_have_changed_here = ("same", each.key, each.words), not said or said.contradicts(here)
        if differs and (each.is_unsure or may_have_changed_here):
            reading.questions.append(Question(key))
        each.state = "kept" if reading.answers.get(key) == "here" else "changed"
        each.was = here
    # What the sheet does not say stays as it is here, and so does the time of day.
    merged = sheet.filled_from(here)
    at = datetime.fromisoformat(known.at) if merged.day == here.day else each.result.at
    rules = each.result.rules if each.game.cards else merged.rules
    each.result = each.result._replace(at=at, rules=rules, note=merged.note)
