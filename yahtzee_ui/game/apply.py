"""What each action does to a match."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ..rules import Reason, Refused, check_dice
from . import actions
from .correction import corrected
from .game import Turn
from .hand import Hand, Roll
from .line_up import changed_line_up
from .match import Aids, Change, Match, News, Seat, new_match
from .saved_rolls import with_saved_rolls
from .turns import ended, need_open_game, pass_turn, set_dice_aside
from .undo import box_change, furthest_after, noted, redone, repeats_redo, undone, undone_game

MOST_UNSEEN = 3  # for each player


def apply(match: Match, action: actions.Action, now: datetime, by: str = "") -> Match:
    """Return the match after `action`, or raise `Refused`. `by` is the id of the person who does it."""
    if isinstance(action, actions.DiceAction):
        after = _with_dice(match, action)
    elif isinstance(action, actions.SetAids):
        after = replace(match, aids=action.aids)
    elif isinstance(action, actions.ChangeDice):
        after = _with_other_dice(match, action.on_screen)
    elif isinstance(action, actions.Start):
        after = replace(action.match, aids=Aids() if action.match.mode else match.aids)
    else:
        after, change = _changed(match, action, now)
        if not isinstance(action, actions.Undo | actions.Redo) and repeats_redo(match, after, change):
            return apply(match, actions.Redo(), now, by)
        news = News(change, isinstance(action, actions.Undo), by, isinstance(action, actions.Redo))
        furthest = furthest_after(match, after, action)
        after = replace(after, news=news, unseen=_unseen_with(match, after, news), furthest=furthest)
    if after.unseen and (names := [seat.name for seat in after.seats if seat.person == by]):
        after = replace(after, unseen=tuple(each for each in after.unseen if each.change.name not in names))
    if after.coaching and not after.game.coached and not after.game.end and after.hand.rolls:
        after = after.with_game(replace(after.game, coached=True))
    elif isinstance(action, actions.DiceAction) and not match.on_screen:
        return after
    return replace(after, revision=max(match.revision, after.revision) + 1)


def _unseen_with(before: Match, after: Match, news: News) -> tuple[News, ...]:
    """Return the news that players have yet to see, with `news` added. Each keeps only the last few."""
    unseen = before.unseen if before.id == after.id else ()
    if not news.by or news.change.kind not in ("box", "correction", "skip"):
        return unseen
    theirs = [each for each in (*unseen, news) if each.change.name == news.change.name]
    return (*(each for each in unseen if each not in theirs), *theirs[-MOST_UNSEEN:])


def _changed(
    match: Match, action: actions.CardAction | actions.LineUpAction, now: datetime
) -> tuple[Match, Change]:
    match action:
        case actions.Undo():
            return undone(match, now)
        case actions.Redo():
            return redone(match)
        case actions.Lock():
            after = _locked(match, action, now)
            change = box_change(after, after.game.turns[-1])
        case actions.Correct():
            after, change = corrected(match, action, now)
            change = change._replace(box=action.to_box)
        case actions.SetSavedRolls(seat, count):
            after, change = with_saved_rolls(match, seat, count)
        case actions.NextGame():
            after, change = _next_game(match, now), Change("next_game")
            after = replace(after, played=now) if match.apart else after  # The wait for a turn begins anew.
        case actions.GiveUp(seat):
            after, change = _given_up(match, seat, now), Change("give_up", seat, match.names[seat])
        case actions.Reset():
            after, change = replace(afresh(match, match.seats, now), note=match.note), Change("reset")
        case actions.Rematch():
            after, change = afresh(match, _rematch_order(match), now), Change("rematch")
        case _:
            after, change = changed_line_up(match, action, now)
    return replace(noted(match, after, change), redo=()), change


def _with_dice(match: Match, action: actions.DiceAction) -> Match:
    need_open_game(match)
    on_screen, hand, count = match.on_screen, match.hand, match.rule_set.dice
    if not match.rolls_left and not isinstance(action, actions.Back | actions.Clear | actions.Mend):
        raise Refused(Reason.NO_ROLLS_LEFT)
    match action:
        case actions.Key(face) if not on_screen:
            hand = hand.key(face, count)
        case actions.Back() if not on_screen:
            hand = hand.back()
        case actions.Clear() if not on_screen:
            hand = Hand()
        case actions.Mend(dice, gives_roll_back) if not on_screen:
            hand = hand.mend(check_dice(dice, count), gives_roll_back)
        case actions.TapDie(index):
            hand = hand.hold(index) if on_screen else hand.lift(index)
        case actions.Throw(faces) if on_screen:
            # Redo would make this roll a free look.
            return replace(match, hand=hand.throw(check_dice(faces[:count], count)), news=None, redo=())
        case _:
            raise Refused(Reason.WRONG_WAY)
    return replace(match, hand=hand, news=None if hand.rolls else match.news)


def _with_other_dice(match: Match, on_screen: bool) -> Match:
    after = replace(match, way="screen" if on_screen else "real", news=None)
    if match.computer or match.on_screen == on_screen:
        return after
    if match.hand.rolls:
        raise Refused(Reason.TURN_BEGUN)
    return replace(after, hand=Hand())


def _locked(match: Match, lock: actions.Lock, now: datetime) -> Match:
    need_open_game(match)
    match.card.open_box(lock.box)
    if lock != actions.Lock(lock.box) and not match.takes_a_score:
        raise Refused(Reason.WRONG_WAY)
    if lock.dice is not None:
        match = replace(match, hand=Hand((Roll(check_dice(lock.dice, match.rule_set.dice)),)))
    if dice := match.hand.dice:
        card = match.card.score(dice, lock.box)
    elif lock.points is not None:
        card = match.card.write(lock.points, lock.box)
    else:
        raise Refused(Reason.NEED_ROLL if match.on_screen else Reason.NEED_DICE)
    rolls = match.hand.rolls  # a turn without any is taken to have used just its own
    saved = match.rule_set.rolls - len(rolls) if rolls and match.rule_set.saves_rolls else 0
    turn = Turn(match.seat, *card.scores[-1], rolls=rolls, corrected=match.hand.corrected, saved_rolls=saved)
    game = replace(match.game, turns=(*match.game.turns, turn), coached=match.game.coached or match.coaching)
    return pass_turn(replace(match.with_game(game), hand=Hand(), played=now), now)


def _next_game(match: Match, now: datetime) -> Match:
    if match.over:
        raise Refused(Reason.MATCH_OVER)
    if not match.game.end:
        match = ended(set_dice_aside(match), now, stopped=True)
    return match if match.over else pass_turn(replace(match, games=(*match.games, undone_game(match))), now)


def _given_up(match: Match, seat: int, now: datetime) -> Match:
    if match.over:
        raise Refused(Reason.MATCH_OVER)
    match = replace(changed_line_up(match, actions.Retire(seat), now)[0], played=now)
    while not match.over and len(set(match.playing) & set(match.people_seats)) < 2:
        match = _next_game(match, now)
    return match


def _rematch_order(match: Match) -> list[Seat]:
    """Return the seats for a rematch: whoever opened goes last, and those who retired are left out."""
    if match.apart:  # Whoever gave up did not leave the table.
        return [*match.seats[1:], match.seats[0]]
    first, *others = (seat for at, seat in enumerate(match.seats) if match.has_played(at) or not seat.retired)
    return [seat for seat in (*others, first) if not seat.retired]


def afresh(match: Match, seats: Sequence[Seat], now: datetime) -> Match:
    """Return an empty match for these seats, with the same choices."""
    fresh = new_match(now, rules=match.rules, length=match.length, way=match.way)
    seats = tuple(seat._replace(retired=False, first_game=0) for seat in seats)
    return replace(fresh, seats=seats, aids=match.aids, mode=match.mode)
