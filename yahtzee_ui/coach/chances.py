"""Chances of winning, for cards at the start of a turn."""

from collections.abc import Iterable
from itertools import zip_longest
from numbers import Integral

from ..rules import Card, Reason, Refused
from .race import Race
from .solutions import LAST_TURNS, need_coach, solution

MOST_EARLIER = 99_999  # points


def win_chances(cards: Iterable[Card], earlier: Iterable[int] = ()) -> list[float]:
    """Return each card's chance of the highest total, a tie shared, if all play for the best mean.

    `earlier` adds each card's points from earlier games. Any further numbers in it are the totals of players
    who sit this game out; their chances follow those of the cards.
    A chance is exactly 0 or 1 only when no dice and no play can change it.
    """
    table = check_cards(cards)
    leads = check_earlier(earlier, len(table))
    from .shares import shares, shifted
    from .spreads import spreads

    return shares(shifted(spreads(table), leads))


def chance_to_beat(card: Card, total: int) -> float:
    """Return the chance of ending above `total` under best play. It is 0 or 1 only when that is sure."""
    check_cards([card])
    from .spreads import spreads

    (odds,) = spreads([card])
    short, above = odds[: max(total + 1, 0)].sum(), odds[max(total + 1, 0) :].sum()
    return float(above / (short + above))


def plays_to_win(card: Card) -> bool:
    """Say whether advice with rivals ranks this card's choices by their chance."""
    return 0 < len(card.open_boxes) <= LAST_TURNS


def points_needed(race: Race) -> tuple[int, int] | None:
    """Return what the first card must add to pass everyone and the seat to pass, or None if it leads.

    An upper bonus to come counts. A rival that has not finished is taken to end on its expected total.
    """
    card, *rivals = race.cards
    totals = [card.total, *(round(solution(card.rules).expected(rival)) for rival in rivals)]
    own, *others = map(sum, zip_longest(totals, race.earlier, fillvalue=0))
    if not others or max(others) < own:
        return None
    return max(others) + 1 - own, race.seats[1 + others.index(max(others))]


def with_upper_bonus(card: Card, points: int) -> int:
    """Return the least that the open boxes must score to add these points, helped by the upper bonus."""
    rules = card.rule_set
    left = rules.bonus_at - card.totals.upper
    in_reach = 0 < left <= rules.dice * sum(box.face for box in card.open_boxes)
    return min(points, max(left, points - rules.bonus)) if in_reach else points


def check_earlier(earlier: Iterable[int], cards: int) -> tuple[int, ...]:
    """Return each player's lead over whoever brings the fewest points, or raise `Refused`."""
    points = (tuple(earlier) or (0,) * cards) if isinstance(earlier, Iterable) else ()
    are_sound = all(isinstance(n, Integral) and 0 <= int(n) <= MOST_EARLIER for n in points)
    if len(points) < cards or not are_sound:
        raise Refused(Reason.BAD_RIVALS, f"earlier needs a whole number up to {MOST_EARLIER} for each card")
    return tuple(each - min(points) for each in points)


def check_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the cards, or refuse unless there are some and all have the same rules with a coach."""
    table = tuple(cards) if isinstance(cards, Iterable) else ()
    if not all(isinstance(card, Card) for card in table) or len({card.rules for card in table}) != 1:
        raise Refused(Reason.BAD_RIVALS, "chances need one or more cards, all under the same rules")
    need_coach(table[0].rules)
    return table
