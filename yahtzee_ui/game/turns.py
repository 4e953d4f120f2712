"""Whose turn it is, and what happens to the dice when a turn is interrupted."""

from dataclasses import replace
from datetime import datetime

from ..rules import Reason, Refused
from .game import End
from .hand import Hand
from .match import Match, Waiting


def line(match: Match) -> list[int]:
    """Return the seats with a box left to fill, starting with whoever is furthest behind."""
    game = match.game
    return sorted(
        (seat for seat in match.playing if not game.is_full(seat)), key=lambda seat: len(game.turns_of(seat))
    )


def turns_before(match: Match, seat: int) -> int:
    """Count the turns that will be played before this seat's next, with the one in play."""
    played = {each: len(match.game.turns_of(each)) + (each == match.seat) for each in match.playing}
    return 1 + sum(max(played[seat] + (other < seat) - count, 0) for other, count in played.items())


def skipped(match: Match) -> list[int]:
    """Return the seats that were skipped in this game, and have had no turn since."""
    return [
        seat
        for change, then, _ in match.undo
        if change.kind == "skip"
        and (then.id, then.game_index) == (match.id, match.game_index)
        and (seat := match.seat_from(then, then.seat)) is not None
        and len(then.game.turns_of(then.seat)) == len(match.game.turns_of(seat))
    ]


def pass_turn(match: Match, now: datetime) -> Match:
    """Hand the dice to the first in line, or finish the game, which leaves the winner's card in view."""
    if not match.playing:
        raise Refused(Reason.LAST_PLAYER)
    if seats := line(match):
        return hand_to(match, seats[0])
    match = ended(match, now, stopped=False)
    results = match.deciding_results
    return replace(match, seat=max(match.playing, key=lambda seat: results.get(seat, -1)))


def hand_to(match: Match, seat: int) -> Match:
    """Make it this seat's turn, with any dice that were set aside for it."""
    match = replace(match, seat=seat)
    hand = next((each.hand for each in match.waiting if each.position == match.position), Hand())
    return replace(match, hand=hand, waiting=_waiting_besides(match))


def set_dice_aside(match: Match) -> Match:
    """Keep the dice in hand until their turn comes again."""
    if match.hand == Hand():
        return match
    return replace(
        match, hand=Hand(), waiting=(*_waiting_besides(match), Waiting(*match.position, match.hand))
    )


def pass_dice_on(match: Match) -> Match:
    """Empty the hand for the next player. Real dice are forgotten, and on-screen ones are set aside."""
    return set_dice_aside(match) if match.on_screen else replace(match, hand=Hand())


def ended(match: Match, now: datetime, stopped: bool) -> Match:
    totals = tuple(match.game.card(seat).totals for seat in range(len(match.seats)))
    return match.with_game(replace(match.game, end=End(now, totals, stopped)))


def reopened(match: Match) -> Match:
    return match.with_game(replace(match.game, end=None))


def need_open_game(match: Match) -> None:
    if match.game.end:
        raise Refused(Reason.MATCH_OVER if match.over else Reason.GAME_OVER)


def _waiting_besides(match: Match) -> tuple[Waiting, ...]:
    """Return the waiting dice, less those of the turn in play and of turns played since."""
    return tuple(
        each
        for each in match.waiting
        if each.position != match.position
        and (each.game != match.game_index or each.round > len(match.game.turns_of(each.seat)))
    )
