"""Whatever is tapped, in whatever order, the match stays whole, does as it says, and survives being saved."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.notation import NOW, correct, match, play, play_out, random_key
from yahtzee_ui import Card, Refused
from yahtzee_ui.game import People, actions, apply
from yahtzee_ui.rules import FACES, RULE_SETS
from yahtzee_ui.store import steps as saved_steps
from yahtzee_ui.store.format import decode, encode
from yahtzee_ui.text import LANGUAGES
from yahtzee_ui.views import card, correction, games, header, news, result, sheet, status, tray
from yahtzee_ui.views.scene import Scene

faces = st.integers(1, 6)
rolls = st.tuples(*[faces] * 6) | faces.map(lambda face: (face,) * 6)
boxes = st.sampled_from(["total", *RULE_SETS["maxi-yatzy"].boxes])
seats = st.integers(-1, 3)
scores = st.sampled_from([0, 5, 12, 25, 50])
one_action = st.one_of(
    st.builds(actions.Key, st.integers(0, 7)),
    st.builds(actions.TapDie, st.integers(-1, 5)),
    st.builds(actions.Throw, rolls),
    st.builds(actions.Lock, boxes, st.none() | scores),
    st.builds(
        actions.Correct,
        game=st.integers(0, 1),
        seat=seats,
        box=boxes,
        to_seat=seats,
        to_box=boxes,
        dice=st.none() | rolls | rolls.map(lambda roll: roll[:5]),
        points=scores,
    ),
    st.builds(actions.Remove, seats),
    st.builds(actions.MoveUp, seats),
    st.builds(actions.Retire, seats, st.booleans()),
    st.builds(actions.Rename, seats, st.text(max_size=26)),
    st.builds(actions.AddPlayer, st.text(max_size=3), st.booleans(), st.sampled_from([None, "easy"])),
    st.builds(actions.SetSavedRolls, seats, st.integers(-1, 5)),
    st.sampled_from([actions.Back(), actions.Undo(), actions.NextGame(), actions.Rematch(), actions.Reset()]),
    st.builds(actions.Mend, rolls.map(lambda roll: roll[:5]), st.booleans()),
    st.sampled_from(
        [actions.Clear(), actions.ChangeDice(on_screen=True), actions.ChangeDice(on_screen=False)]
    ),
    st.sampled_from([actions.Undo(), actions.Redo(), actions.Skip()]),
)
whole_turn = st.builds(
    lambda roll, count, box: [*map(actions.Key, roll[:count]), actions.Throw(roll), actions.Lock(box)],
    rolls,
    st.sampled_from([5, 5, 6]),
    boxes,
)
matches = st.builds(
    match,
    names=st.sampled_from([[""], "AB", "ABC"]),
    rules=st.sampled_from([*RULE_SETS, "maxi-yatzy:rolls=saved"])
    | st.integers(0, 99).map(lambda seed: random_key(Random(seed))),
    length=st.sampled_from([1, 3]),
    way=st.sampled_from(["real", "screen"]),
)


def scene_of(state, **more):
    return Scene(match=state, people=People("0" * 32), text=LANGUAGES["en"], **more)


def facts(state):
    return state.id, state.seats, [(game.turns, game.end) for game in state.games]


def draw_everything(state):
    for text in LANGUAGES.values():
        scene = Scene(match=state, people=People("0" * 32), text=text, landed=True)
        for view in (
            header.header_view,
            header.strip_view,
            sheet.sheet_view,
            tray.tray_view,
            games.row_of,
            status.status_view,
            news.last_turns,
        ):
            view(scene)
        if state.game.end:
            result.as_message(scene)
    return card.card_view(scene)


def check_promises(state, action, after):
    check_redo(state, action, after)
    if isinstance(action, actions.Lock):
        check_lock(state, action, after)
    elif isinstance(action, actions.Correct):
        check_correction(state, action, after)
    elif isinstance(action, actions.SetSavedRolls):
        assert after.game.saved_rolls(action.seat) == action.count
    if after.news and after.news.change.kind == "skip" and not after.news.undone:
        check_order(after)


def check_redo(state, action, after):
    """Redo is lost only to a change other than its own. A roll on screen is one."""
    if not state.redo or isinstance(action, actions.Undo | actions.Redo | actions.Throw):
        return
    redone = play(state, actions.Redo())
    if isinstance(action, actions.DiceAction | actions.ChangeDice):
        assert after.redo == state.redo
    elif (after.news, after.seats, turns_of(after)) == (redone.news, redone.seats, turns_of(redone)):
        assert after.redo == redone.redo


def turns_of(state):
    return [game.turns for game in state.games]


def check_lock(state, lock, after):
    """The turn is what its box or the picker showed, and it saves just the rolls that were left."""
    turn = after.game.turns_of(state.seat)[-1]
    if state.hand.dice:
        (cell,) = [
            cell for cell in card.cells_of(scene_of(state), *state.position[:2]) if cell.key == lock.box
        ]
        shown = cell.points, cell.extra_bonus
    else:
        picker = tray.picker_view(scene_of(state, picking=lock.box))
        extras = {extra.dice: (extra.points, extra.bonus) for extra in picker.extras}
        shown = extras[lock.dice] if lock.dice else (lock.points, picker.bonuses.get(lock.points, 0))
    assert turn.score == (lock.box, *shown)
    kept = state.rolls_left if state.hand.dice and state.rule_set.saves_rolls else None
    assert after.game.saved_rolls(state.seat) == (
        state.game.saved_rolls(state.seat) if kept is None else kept
    )


def check_correction(state, fix, after):
    result = state if correction.only_confirms(state, fix) else after
    shown = re.findall(r"→ (\d+)$", correction.outcome(scene_of(state), fix), re.MULTILINE)
    seats = dict.fromkeys((fix.seat, fix.to_seat))
    assert shown == [str(result.games[fix.game].totals(seat).total) for seat in seats]


def check_order(state):
    """The skipped player's turn comes when the line says."""
    said = re.search(r"will play after (this|\d+) turns?$", news.news_line(scene_of(state)))[1]
    skipped, state = state.news.change.seat, replace(state, redo=())
    for _ in range(1 if said == "this" else int(said)):
        assert state.seat != skipped
        state = play(state, *a_turn(state, Random(0)))
    assert state.seat == skipped


def a_turn(state, random):
    """The actions of a turn that is allowed, often with all dice alike."""
    count, hand = state.rule_set.dice, state.hand
    roll = tuple(random.choices(random.choice([FACES, [random.choice(FACES)]]), k=count))
    if hand.dice:
        rolling, roll = [], hand.dice
    elif state.rolls_on_screen(state.seat):
        rolling = [*[actions.Clear()] * (not state.on_screen), actions.Throw(roll)]
    else:
        again = random.randint(1, state.rule_set.rolls + state.game.saved_rolls(state.seat))
        rolling = [actions.Clear(), *map(actions.Key, roll * again)]
    boxes = list(state.card.options(roll))
    return [*rolling, actions.Lock("five_kind" if "five_kind" in boxes else random.choice(boxes))]


def a_score(state, random):
    box = random.choice(state.card.open_boxes)
    extras = tray.picker_view(scene_of(state, picking=box.key)).extras
    if extras and random.random() < 0.5:
        return [actions.Lock(box.key, dice=random.choice(extras).dice)]
    return [actions.Lock(box.key, random.choice([*box.holds[-2:], random.choice(box.holds)]))]


def a_correction(state, random):
    if not state.game.turns:
        return []
    turn = random.choice([*state.game.turns, *[turn for turn in state.game.turns if turn.extra_bonus] * 9])
    seat = random.choice([turn.seat, random.randrange(len(state.seats))])
    box = random.choice([turn.box, random.choice(list(state.rule_set.boxes))])
    entry = "".join(map(str, turn.dice)) if turn.dice and random.random() < 0.5 else turn.points
    return [correct(turn.box, entry, state.game_index, turn.seat, seat, box)]


def likely_actions(state, random, made):
    """What players do, which blind taps seldom hit on. `made` are the changes so far."""
    plain = [actions.Skip(), actions.NextGame(), actions.Rematch(), actions.AddPlayer(f"P{len(state.seats)}")]
    others = [actions.Redo(), actions.ChangeDice(not state.on_screen), actions.SetSavedRolls(state.seat, 1)]
    back = random.randint(1, 3)
    choices = [
        [random.choice(plain)],
        [random.choice([*others, actions.Skip()])],
        [*[actions.Undo()] * back, *made[-back:]],
        a_correction(state, random),
    ]
    if not state.game.end:
        choices += [a_turn(state, random), a_turn(state, random), a_score(state, random)]
    return random.choice(choices)


@pytest.mark.parametrize("rules", ["yahtzee", "kniffel", "kniffel:joker=highest", "maxi-yatzy:rolls=saved"])
def test_what_the_screen_promises_is_what_happens(rules):
    for random in map(Random, range(6)):
        state, made = match(names="ABC"[: random.randint(1, 3)], rules=rules), []
        for _ in range(80):
            for action in likely_actions(state, random, made):
                try:
                    after = apply(state, action, NOW)
                except Refused:
                    continue
                check_promises(state, action, after)
                if not isinstance(
                    action, actions.DiceAction | actions.ChangeDice | actions.Undo | actions.Redo
                ):
                    made.append(action)
                    assert play(after, actions.Undo()).seat == state.seat or state.game.end
                state = after


@settings(max_examples=150)
@given(
    matches, st.booleans(), st.lists(one_action.map(lambda one: [one]) | whole_turn, min_size=10, max_size=40)
)
def test_any_sequence_of_actions(state, from_the_end, steps):
    if from_the_end:
        state = play(play_out(state, Random(0)), actions.Undo())
    for action in (action for step in steps for action in step):
        try:
            after = apply(state, action, NOW)
        except Refused:
            continue
        is_keying = isinstance(action, actions.DiceAction) and not state.on_screen
        assert after.revision == state.revision if is_keying else after.revision > state.revision
        check_promises(state, action, after)
        assert after.game.end or after.seat in after.playing
        assert decode(encode(after)) == replace(after, undo=(), redo=(), news=None, furthest=None)
        if isinstance(action, actions.Undo):
            rows = {step.match.id: step.match for step in after.undo}
            assert saved_steps.decode(saved_steps.encode(after), after, rows.get).redo == after.redo
            assert facts(apply(after, actions.Redo(), NOW)) == facts(state)
        elif after.news and not isinstance(action, actions.DiceAction) and not state.computer:
            assert facts(apply(after, actions.Undo(), NOW)) == facts(state)
        state = after
    shown = draw_everything(state)
    assert {
        cell.key: cell.points for cell in shown.upper + shown.lower if cell.state == "locked"
    } == state.card.points


@given(matches, st.integers(0, 1000))
@settings(max_examples=30)
def test_a_game_adds_up_as_a_replay_does_and_undoes_to_nothing(state, seed):
    state = play_out(state, Random(seed))
    for seat, total in state.game.results.items():
        replay = Card(state.rules)
        for turn in state.game.turns_of(seat):
            replay = replay.score(turn.dice, turn.box)
        assert replay.total == total
    for turn in reversed(state.game.turns):
        state = play(state, actions.Undo())
        assert (state.seat, state.hand.rolls) == (turn.seat, turn.rolls)
    assert not state.game.turns
