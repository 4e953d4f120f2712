"""The lines between the card and the tray: what just happened, what to do, and what the coach says."""

from dataclasses import dataclass

from ..game import Match, actions
from ..game.match import PRACTICE
from ..game.undo import box_change
from ..rules import Dice
from .advice import coach_line, need_line
from .news import news_line
from .scene import Scene


@dataclass(frozen=True, kw_only=True)
class StatusView:
    alert: str
    dice: Dice  # those that the computer, or a player who is apart, has just scored
    line: str
    strong: bool  # the line is more than a hint
    need: str
    coach: str
    roomy: bool  # it may grow, so that no line ends up under the tray
    solving: float | None
    can_redo: bool
    can_clear: bool
    can_mend: bool


def status_view(scene: Scene) -> StatusView:
    match, hand = scene.match, scene.match.hand
    keys_dice = scene.may_play and not match.on_screen
    marked = scene.hints and scene.hints.choices  # the line then says what the marks want
    line, dice = scene.note or _looking_line(scene) or ("" if marked else _joker_line(scene)), Dice()
    if not line:
        line, dice = news_line(scene), _unseen_dice(scene)
    need = need_line(scene)
    coach = coach_line(scene)
    if hand.rolls and scene.hints and scene.hints.verdict:  # beside Typo and Clear, both would hide boxes
        need = ""
    return StatusView(
        alert=scene.alert,
        dice=dice,
        line=line or _hint(scene),
        strong=bool(line),
        need=need,
        coach=coach,
        roomy=bool(need or dice or coach),
        solving=scene.solving,
        can_redo=bool(match.redo) and scene.may(actions.Redo()),
        can_clear=keys_dice and bool(hand.rolls or hand.keyed),
        can_mend=keys_dice and _may_be_a_typo(match),
    )


def _unseen_dice(scene: Scene) -> Dice:
    """Return the last turn's dice if the news is about it, and it was the computer's or played apart."""
    match, news, turn = scene.match, scene.match.news, scene.match.last_turn
    if not (turn and news) or news.undone or news.change != box_change(match, turn):
        return ()
    is_unseen = turn.seat != scene.seat if match.apart else match.seats[turn.seat].computer and not news.by
    return turn.dice or () if is_unseen else ()


def _may_be_a_typo(match: Match) -> bool:
    """Say whether a die is being replaced or has just been, or no roll is left to replace one in."""
    hand = match.hand
    return bool(hand.rolls) and (bool(hand.cup) or len(hand.rolls[-1].thrown) == 1 or not match.rolls_left)


def _looking_line(scene: Scene) -> str:
    match, text = scene.match, scene.text
    if not scene.looking:
        return ""
    game, seat = scene.looking
    if game is None:
        return text("Only finished games count")
    if match.game.end:
        return ""
    what = scene.name(seat) if game == match.game_index else text.game(game)
    back = text.game(match.game_index) if match.solo else scene.name(match.seat)
    return text("Looking at {what}. Tap {back} to play on", what=what, back=back)


def _joker_line(scene: Scene) -> str:
    card, dice, text = scene.match.card, scene.match.hand.dice, scene.text
    if not dice or not card.is_extra(dice) or scene.match.news:
        return ""
    rules = card.rule_set
    own_box, yahtzee = (text.row(rules.key, box.key) for box in (rules.upper[dice[0] - 1], rules.yahtzee))
    said = [text("Another {box}", box=yahtzee)]
    if extra_bonus := max(card.extra_bonus(dice, box) for box in card.options(dice)):
        said[0] += f" +{extra_bonus}"
    elif rules.extra and not all(card.yahtzees):
        said = [text("No bonus after a 0")]
    if rules.joker == "highest":
        said.append(text("top-score joker"))
    elif card.is_joker(dice):
        said.append(text("joker: {box} is filled", box=own_box))
    elif rules.joker != "none":
        said.append(text("no joker: {box} is open", box=own_box))
    return " · ".join(said)


def _hint(scene: Scene) -> str:
    match, text, hand, hints = scene.match, scene.text, scene.match.hand, scene.hints
    if match.game.end or scene.picking:
        return ""
    if scene.others_turn or not scene.may_play:
        return scene.whose_turn()
    if match.mode == PRACTICE:
        return text("What is best here? Take a box, or hold dice and roll")
    if hints and hints.box:
        return text("Tap the ★ box")
    if hints and hints.dice:
        if match.on_screen:
            return text("Tap the ★ dice, then roll")
        return text("Tap the ★ dice") if hand.cup else text("Tap the ★ dice, then rethrow them")
    if hints and hints.roll and hand.rolls:
        return text("Now roll again")
    if hand.dice and not match.rolls_left:
        return text("That was the last roll. Tap a box")
    if match.on_screen:
        return text("Tap dice to hold them, or tap a box") if hand.dice else ""
    if hand.dice:
        return text("Tap a box, or tap dice to rethrow them")
    if match.takes_a_score and match.rule_set.order != "free":
        box, *others = (box for box in match.card.open_boxes if not match.card.barred(None, box))
        if not others:
            return text("Next is {box}. Tap in your dice, or tap the box", box=scene.box_name(box.key))
    if match.takes_a_score:
        return text("Tap in your {n} dice, or just tap a box", n=match.rule_set.dice)
    if hand.rolls and not hand.cup:
        return text(
            "Tap in all {n} dice. Or go back with ⌫, and first tap the dice that you rethrew",
            n=match.rule_set.dice,
        )
    return (
        text("Rethrow those, and tap in their new faces")
        if hand.cup
        else text("Tap in the rest of your dice")
    )
