"""Chances of winning, for cards at the start of a turn."""

from collections.abc import Iterable, Sequence

from ..rules import Card, Reason, Refused
from .solutions import LAST_TURNS, need_coach, solution


def win_chances(cards: Iterable[Card]) -> list[float]:
    """Each card's chance of the highest total, a tie shared, if all play for the best mean. Sums to 1.

    A chance is exactly 0 or 1 only when no dice and no play can change it.
    """
    table = check_cards(cards)
    from .shares import shares
    from .spreads import spreads

    return shares(spreads(table))


def chance_to_beat(card: Card, total: int) -> float:
    """The chance of ending above `total`, playing for the best mean. It is 0 or 1 only when that is sure."""
    check_cards([card])
    from .spreads import spreads

    (odds,) = spreads([card])
    short, above = odds[: max(total + 1, 0)].sum(), odds[max(total + 1, 0) :].sum()
    return float(above / (short + above))


def plays_to_win(card: Card) -> bool:
    """Whether advice with rivals ranks this card's choices by their chance."""
    return 0 < len(card.open_boxes) <= LAST_TURNS


def points_needed(card: Card, rivals: Sequence[Card]) -> int | None:
    """What the card must still add to pass every rival, or None if it has. An upper bonus to come counts.

    A rival that has not finished is taken to end on its expected total.
    """
    check_cards([card, *rivals])
    totals = [round(solution(card.rules).expected(rival)) for rival in rivals]
    return max(totals) + 1 - card.total if totals and max(totals) >= card.total else None


def check_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    """One or more cards under the same rules, which have a coach; or refuse."""
    table = tuple(cards) if isinstance(cards, Iterable) else ()
    if not all(isinstance(card, Card) for card in table) or len({card.rules for card in table}) != 1:
        raise Refused(Reason.BAD_RIVALS, "chances need one or more cards, all under the same rules")
    need_coach(table[0].rules)
    return table
