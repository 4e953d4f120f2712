"""Whatever is tapped, in whatever order, the match stays whole and survives being saved."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.notation import NOW, match, play, play_out, random_key
from yahtzee_ui import Card, Refused
from yahtzee_ui.game import People, actions, apply
from yahtzee_ui.rules import RULE_SETS
from yahtzee_ui.store.format import decode, decode_steps, encode, encode_steps
from yahtzee_ui.text import LANGUAGES
from yahtzee_ui.views import card, header, news, result, sheet, status, summary, tray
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
            summary.summary_of,
            status.status_view,
            card.landing_view,
            news.last_turns,
        ):
            view(scene)
        if state.game.end:
            result.as_message(scene)
    return card.card_view(scene)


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
        assert after.revision > state.revision
        assert all(
            after.game.saved_rolls(seat) <= after.game.most_saved_rolls(seat) for seat in after.playing
        )
        assert after.game.end or after.seat in after.playing
        assert decode(encode(after)) == replace(after, undo=(), redo=(), news=None)
        if isinstance(action, actions.Undo):
            assert decode_steps(encode_steps(after.redo)) == after.redo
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
