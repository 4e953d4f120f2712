"""Results from a paper sheet: adding one, and correcting it."""

from datetime import datetime

from ..game import Match
from ..game.people import with_nobodies
from ..game.results import Result, merged_edit, result_of, rewritten
from ..rules import Reason, Refused
from ..stats import statistics
from ..store import matches
from .device import Device
from .history import at_home


def add(device: Device, result: Result, now: datetime) -> Match:
    device.need_member()
    typed = result.checked(now).as_match()
    match = with_nobodies(typed, typed)
    device.people.check_seats(match)
    people, match = device.people.seating(match)
    device.scoreboard.change(lambda stored: matches.put(stored, match), people)
    return match


def is_there(device: Device, result: Result, now: datetime) -> bool:
    """Say whether the history has a game of that day with the same people and totals."""
    people, match = device.people.seating(result.checked(now).as_match())
    return device.scoreboard.read(statistics.has_twin, people, match)


def correct(device: Device, seen: Match, result: Result, now: datetime) -> None:
    """Write what the form changed in the result as it was `seen`, and keep what others changed meanwhile."""
    open_match = at_home(device, seen.id)
    if not open_match.match.game.is_result:
        raise Refused(Reason.NO_SUCH_MATCH)
    typed = with_nobodies(result.checked(now).as_match(), seen)
    device.people.check_seats(typed)
    opened, mine, current = map(result_of, (seen, device.people.seating(typed)[1], open_match.match))
    totals = [{seat.person: total for seat, total in each.scores} for each in (opened, mine, current)]
    seats = {seat.person: seat for seat, _ in (*mine.scores, *current.scores)}
    merged = {seat: merged_edit(*(each.get(who) for each in totals)) for who, seat in seats.items()}
    result = Result(
        merged_edit(opened.at, mine.at, current.at),
        merged_edit(opened.rules, mine.rules, current.rules),
        tuple((seat, total) for seat, total in merged.items() if total is not None),
        merged_edit(opened.note, mine.note, current.note),
    )
    match = rewritten(open_match.match, result.checked(now))
    device.people.check_seats(match)
    open_match.save(match, plays=False)
