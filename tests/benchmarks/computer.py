"""The computer's mean at each level, and what playing to win gains over playing for the mean."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import mean, stdev

from tests.coach.cards import played_card, played_turn, race
from yahtzee_ui.coach import computer_choice, solution
from yahtzee_ui.game import LEVELS

GAMES = 2000
OPENINGS = 1000  # of ten rounds, for both seats
ENDINGS = 3  # of each opening, from each seat


def computer():
    solution("yahtzee")  # once, for the cache folder to hand on
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for level in LEVELS:
            totals = list(pool.map(partial(_total, level), range(GAMES), chunksize=50))
            print(f"{level}: mean {mean(totals):.1f} ± {_error(totals):.1f} over {GAMES} games", flush=True)
        gains = list(pool.map(_gain, range(OPENINGS), chunksize=20))
    rate, games = 50 + 100 * mean(gains), OPENINGS * ENDINGS * 2
    print(f"best against the mean: wins {rate:.2f}% ± {100 * _error(gains):.2f} of {games} paired games")


def _total(level, seed):
    return played_card(seed, level=level).total


def _gain(opening):
    """Best's wins, less those of play for the mean with the same seat and dice: by symmetry, half."""
    start = [played_card(f"{opening}/{seat}", turns=10) for seat in (0, 1)]
    gains = []
    for ending in range(ENDINGS):
        even = _ended(start, f"{opening}/{ending}", best=None)
        for seat in (0, 1):
            gains.append(_won(_ended(start, f"{opening}/{ending}", best=seat), seat) - _won(even, seat))
    return mean(gains)


def _ended(start, seed, best):
    cards = list(start)
    for seat in (0, 1) * 3:
        rivals = [cards[1 - seat]] if seat == best else []
        choose = partial(_best, rivals)
        cards[seat] = played_turn(cards[seat], f"{seed}/{seat}", choose)
    return cards


def _best(rivals, card, *roll):
    return computer_choice("best", race(card, *rivals), *roll, "")


def _won(cards, seat):
    lead = cards[seat].total - cards[1 - seat].total
    return (lead > 0) + (lead == 0) / 2


def _error(values):
    return stdev(values) / len(values) ** 0.5
