"""Whether the facts of a match that was read agree with each other."""

from collections.abc import Iterator, Sequence

from ..game import LENGTHS, Game, Hand, Match, Roll
from ..rules import FACES, rule_set


def checks(match: Match) -> Iterator[tuple[bool, str]]:
    """Yield each check's outcome and field. Later checks rely on earlier ones, so stop at a failure."""
    yield match.length in LENGTHS and 1 <= len(match.games) <= match.length, "length"
    yield bool(match.playing) and match.seat < len(match.seats), "seat"
    yield any(not (seat.retired or seat.computer) for seat in match.seats), "seats"
    yield match.rule_set.has_coach or not any(seat.computer for seat in match.seats), "seats"
    yield match.length == 1 or not any(game.is_result for game in match.games), "games"
    yield all(game.end for game in match.games[:-1]), "games"
    yield bool(match.game.end) or not match.game.is_full(match.seat), "seat"
    yield all(waiting.seat < len(match.seats) for waiting in match.waiting), "waiting"
    count = match.rule_set.dice
    for seat, hand in [(match.seat, match.hand), *((each.seat, each.hand) for each in match.waiting)]:
        yield _is_hand(hand, count) and not (match.seats[seat].computer and _is_real(hand)), "hand"
    for index, game in enumerate(match.games):
        filled = {(turn.seat, turn.box) for turn in game.turns}
        known = all(seat < len(match.seats) and box in match.rule_set.boxes for seat, box in filled)
        sound = (
            known and len(filled) == len(game.turns) and all(_are_rolls(t.rolls, count) for t in game.turns)
        )
        yield sound, f"games.{index}.turns"
        if game.end:
            yield len(game.end.totals) == len(match.seats), f"games.{index}.end.totals"
            yield game.end.stopped or bool(game.results), f"games.{index}.end"
            yield all(_adds_up(game, seat) for seat in range(len(match.seats))), f"games.{index}.end.totals"


def _adds_up(game: Game, seat: int) -> bool:
    turns, totals, rules = game.turns_of(seat), game.totals(seat), rule_set(game.rules)
    if game.is_result:
        return not any(totals[:-1])
    return (
        totals.upper + totals.lower == sum(t.points * rules.weights[rules.boxes[t.box].column] for t in turns)
        and totals.extra == sum(turn.extra_bonus for turn in turns)
        and totals.total == totals.upper + totals.bonus + totals.lower + totals.extra
    )


def _are_rolls(rolls: tuple[Roll, ...], count: int) -> bool:
    return not (rolls and rolls[0].thrown) and all(len(roll.dice) == count for roll in rolls)


def _is_hand(hand: Hand, count: int) -> bool:
    keyed = tuple(index for index, _ in hand.keyed)
    return (
        _are_rolls(hand.rolls, count)
        and all(map(_differ, (hand.cup, hand.held, keyed)))
        and all(face in FACES for _, face in hand.keyed)
        and set(keyed) < set(hand.cup or range(count))
        and (bool(hand.rolls) or not (hand.cup or hand.held))
        and all(index < count for index in (*hand.cup, *hand.held))
    )


def _is_real(hand: Hand) -> bool:
    return bool(hand.cup or hand.keyed or (hand.rolls and not hand.rolls[0].on_screen))


def _differ(indexes: Sequence[object]) -> bool:
    return len(set(indexes)) == len(indexes)
