"""Whether a match that was read could have been played. Nothing here scores dice."""

from ..game import LENGTHS, Game, Hand, Match, Roll
from ..game.hand import PLACES
from ..rules import FACES


class Unreadable(Exception):
    """A saved match that cannot be used. The message names the place."""


def check_shape(match: Match) -> None:
    """What the app relies on. Every saved match must pass."""
    _need(match.length in LENGTHS and 1 <= len(match.games) <= match.length, "length")
    _need(bool(match.playing) and match.seat < len(match.seats), "seat")
    _need(all(game.end for game in match.games[:-1]), "games")
    _need(bool(match.game.end) or not match.game.is_full(match.seat), "seat")
    for hand in (match.hand, *(waiting.hand for waiting in match.waiting)):
        _need(_is_hand(hand), "hand")
    for index, game in enumerate(match.games):
        _check_game(match, game, f"games.{index}")


def check_scores(match: Match) -> None:
    """For files from outside: each score is one that its box can hold, and the sums add up."""
    rules = match.rule_set
    _need(match.revision < 2**50, "revision")  # it must have room to rise
    for index, game in enumerate(match.games):
        for number, turn in enumerate(game.turns):
            possible = turn.points in rules.boxes[turn.box].holds and turn.bonus in (0, rules.extra_bonus)
            _need(possible, f"games.{index}.turns.{number}.points")
        for seat in range(len(match.seats)):
            _need(game.totals(seat) == game.card(seat).totals, f"games.{index}.end.totals.{seat}")


def _check_game(match: Match, game: Game, where: str) -> None:
    boxes = match.rule_set.boxes
    taken = set()
    for number, turn in enumerate(game.turns):
        place = f"{where}.turns.{number}"
        _need(turn.seat < len(match.seats), f"{place}.seat")
        _need(turn.box in boxes and (turn.seat, turn.box) not in taken, f"{place}.box")
        _need(_are_rolls(turn.rolls) and (bool(turn.rolls) or match.way == "scores"), f"{place}.rolls")
        taken.add((turn.seat, turn.box))
    if game.end:
        _need(len(game.end.totals) == len(match.seats), f"{where}.end.totals")
        _need(game.end.stopped or bool(game.results), f"{where}.end")


def _are_rolls(rolls: tuple[Roll, ...]) -> bool:
    return all(_are_places(roll.thrown) for roll in rolls) and not (rolls and rolls[0].thrown)


def _is_hand(hand: Hand) -> bool:
    keyed = tuple(place for place, _ in hand.keyed)
    return (
        _are_rolls(hand.rolls)
        and all(map(_are_places, (hand.cup, hand.held, keyed)))
        and all(face in FACES for _, face in hand.keyed)
        and set(keyed) < set(hand.cup or PLACES)
        and (bool(hand.rolls) or not (hand.cup or hand.held))
        and (hand.rolls_left > 0 or not (hand.cup or keyed))
    )


def _are_places(places: tuple[int, ...]) -> bool:
    return len(set(places)) == len(places)


def _need(condition: bool, where: str) -> None:
    if not condition:
        raise Unreadable(where)
