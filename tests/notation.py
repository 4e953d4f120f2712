"""Short ways to write cards and matches: a turn is "33355 full_house"."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone

from yahtzee_ui.files import backup
from yahtzee_ui.game import People, apply, new_match
from yahtzee_ui.game.actions import Correct, Key, Lock, NextGame, TapDie, Throw
from yahtzee_ui.rules import FACES, RULE_SETS, Card
from yahtzee_ui.rules.house_rules import switches
from yahtzee_ui.store.format import encode

NOW = datetime(2026, 3, 1, 0, 30, tzinfo=timezone(timedelta(hours=9)))

# 63 in the upper boxes and 313 in all, under the Yahtzee rules.
GOOD_GAME = (
    "11123 ones",
    "22213 twos",
    "33312 threes",
    "44412 fours",
    "55512 fives",
    "66612 sixes",
    "55524 three_kind",
    "66661 four_kind",
    "33355 full_house",
    "12346 small_straight",
    "23456 large_straight",
    "22222 five_kind",
    "66543 chance",
)


def dice(faces):
    return tuple(map(int, faces))


def card(*turns, rules="yahtzee"):
    result = Card(rules)
    for turn in turns:
        faces, box = turn.split()
        result = result.score(dice(faces), box)
    return result


def match(*turns, names=("",), rules="yahtzee", length=3, way="real", against=()):
    return play(new_match(NOW, names, rules, length, way, against), *turns)


def play(state, *steps):
    for action in actions_of(*steps):
        state = apply(state, action, NOW)
    return state


def correct(box, entry, game=0, seat=0, to_seat=None, to_box=None):
    """`entry` is the faces, or else the points."""
    how = {"dice": dice(entry)} if isinstance(entry, str) else {"points": entry}
    to_seat = seat if to_seat is None else to_seat
    return Correct(game=game, seat=seat, box=box, to_seat=to_seat, to_box=to_box or box, **how)


def for_each(players, turns=GOOD_GAME):
    return [turn for turn in turns for _ in range(players)]


def actions_of(*steps):
    """A step is an action, some faces to key, or faces and a box."""
    for step in steps:
        if isinstance(step, str):
            faces, *box = step.split()
            yield from map(Key, dice(faces))
            yield from map(Lock, box)
        else:
            yield step


def random_key(random, base=None):
    """A rule set with some house rules, in any order, and some at their usual value."""
    base = base or random.choice(list(RULE_SETS))
    offered = switches(RULE_SETS[base])
    pairs = [
        f"{name}={random.choice([*random.choices(offered[name].values, k=3), offered[name].usual or 1])}"
        for name in random.sample(list(offered), random.randint(1, len(offered)))
    ]
    return f"{base}:{','.join(pairs)}"


def play_out(state, random, box_first=False):
    """Finish the game in play with random rolls, keeps and boxes."""

    def faces(count=state.rule_set.dice):
        return tuple(random.choices(FACES, k=count))

    while not state.game.end:
        if box_first and state.takes_a_score:
            box = random.choice([box for box in state.card.open_boxes if not state.card.barred(None, box)])
            state = play(state, Lock(box.key, random.choice(box.holds)))
            continue
        real = not state.on_screen
        if not state.hand.rolls:
            state = play(state, *map(Key, faces())) if real else play(state, Throw(faces()))
        while state.rolls_left and random.random() < 0.7:
            some = set(random.sample(range(state.rule_set.dice), random.randint(1, 4)))
            taps = map(TapDie, some ^ set(state.hand.held))
            state = play(state, *taps, *(map(Key, faces(len(some))) if real else [Throw(faces())]))
        state = play(state, Lock(random.choice(list(state.card.options(state.hand.dice)))))
    return state


def finished(random, days_ago=0, box_first=False, **choices):
    """A whole match of random play."""
    state = play_out(match(**choices), random, box_first)
    while not state.over:
        state = play_out(play(state, NextGame()), random, box_first)
    at = NOW - timedelta(days=days_ago)
    games = tuple(replace(game, end=game.end._replace(at=at)) for game in state.games)
    return replace(state, games=games, played=at)


def backup_of(*matches, in_play=None):
    people, seated = People("0" * 32), []
    for each in (in_play or match(), *matches):
        people, each = people.seating(each)
        seated.append(each)
    history = ",".join(f'\n{{"seat":null,"match":{encode(each)}}}' for each in seated[1:])
    return (backup.opening(people, seated[0]) + history + backup.CLOSING).encode()
