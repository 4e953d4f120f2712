"""What the coach says, in words. Dice stand in a sentence as the characters ⚀ to ⚅, which pages draw."""

from .. import coach
from ..coach import Choice, Decision
from ..rules import Dice
from ..text import N_, Text
from .hints import Hints, last_turn_of_a_person
from .scene import Scene

DIE_SIGNS = "⚀⚁⚂⚃⚄⚅"

COACH_HELP = N_(
    "The coach plays for the highest average score. Against other players it plays a card’s last three "
    "turns for the best chance of winning."
)


def signs(dice: Dice) -> str:
    return "".join(DIE_SIGNS[face - 1] for face in dice)


def coach_line(scene: Scene) -> str:
    hints, match = scene.hints, scene.match
    if scene.solving is not None:
        return scene.text("Working out the best play for these rules…")
    if not hints or scene.looking:
        return ""
    if match.aids.coach == "after":
        return verdict_line(scene, hints.verdict) or scene.text("The coach speaks once you have chosen")
    if hints.choices:
        return f"{choice_name(scene, hints.choices[0])} · {_reason(scene, hints)}"
    return scene.text("Playing to win") if hints.to_win and not need_line(scene) else ""


def need_line(scene: Scene) -> str:
    """In a card's last turns, say what its open boxes must score to put it ahead."""
    match, text = scene.match, scene.text
    wanted = match.aids.chances or match.aids.coach == "before"
    if not wanted or match.game.end or scene.looking or not coach.plays_to_win(match.card):
        return ""
    race = coach.race_at(match, [match.seat])
    if not coach.is_solved(match.rules) or not (need := coach.points_needed(race)):
        return ""
    points, rival = need
    fewer = coach.with_upper_bonus(match.card, points)
    if all(box.face for box in match.card.open_boxes):  # every point then goes toward the bonus
        points = fewer
    unsure = any(card.open_boxes for card in race.cards[1:])
    gaps = {
        "points": text("about {n}", n=points) if unsure else points,
        "name": scene.name(match.seat),
        "rival": scene.name(rival, in_a_sentence=True),
    }
    if scene.may_play and not scene.others_turn:
        line = text("You need {points} to pass {rival}", **gaps)
    elif scene.is_me(rival):
        line = text("{name} needs {points} to pass you", **gaps)
    else:
        line = text("{name} needs {points} to pass {rival}", **gaps)
    if fewer < points:
        line = text("{need}, or {points} with the upper bonus", need=line, points=fewer)
    if coach.decides_match(match, match.game_index):
        return text("Match: {need}", need=line)
    return text("This game: {need}", need=line) if match.length > 1 else line


def to_win(scene: Scene, chance: str, game: int) -> str:
    """Word a chance, and say whether it is of winning the game or the match."""
    if coach.decides_match(scene.match, game):
        return scene.text("{chance} to win the match", chance=chance)
    if scene.match.length > 1:
        return scene.text("{chance} to win this game", chance=chance)
    return scene.text("{chance} to win", chance=chance)


def choice_name(scene: Scene, choice: Choice) -> str:
    if choice.box:
        return scene.text("{points} in {box}", points=choice.points, box=scene.box_name(choice.box))
    return scene.text("Keep {dice}", dice=signs(choice.keep)) if choice.keep else scene.text("Rethrow all")


def verdict_line(scene: Scene, decision: Decision | None) -> str:
    """Say what the last choice cost, or why it cannot be judged. Before any choice, say nothing."""
    index, match = last_turn_of_a_person(scene.match), scene.match
    is_of_this_turn = bool(match.hand.rolls and not match.computer)
    if decision:
        dice = "" if decision.chosen.keep else signs(decision.dice) + " "  # a keep names its own dice
        whose = ""
        if index is not None and not is_of_this_turn and len(match.people_seats) > 1:
            whose = scene.name(match.game.turns[index].seat) + ": "
        return whose + dice + verdict(scene, decision)
    if index is None or match.game.turns[index].rolls or is_of_this_turn:
        return ""
    return scene.text("The coach needs the dice to judge a turn. Tap them in")


def _chance_lost(text: Text, decision: Decision) -> dict[str, str]:
    """Word the chances `before` and `after` a choice, with a decimal where they would look the same."""
    chances = {"before": decision.best.chance or 0, "after": decision.chosen.chance or 0}
    same = len(set(map(text.percent, chances.values()))) == 1
    return {when: text.percent(n, tenths=same) for when, n in chances.items()}


def _reason(scene: Scene, hints: Hints) -> str:
    text, goal, chance = scene.text, hints.goal, hints.choices[0].chance
    if hints.to_win and chance is not None and (not goal or chance == 1):
        return to_win(scene, text.percent(chance), scene.match.game_index)
    if not goal:
        return text("expect {total}", total=hints.expected[scene.match.seat])
    odds, box = text.percent(goal.chance), scene.match.rule_set.boxes[goal.box]
    if goal.count:
        return text("{chance} for {count} or more {face}s", chance=odds, count=goal.count, face=box.face)
    if goal.chance == 1:
        return text("{box} is safe", box=scene.box_name(box.key))
    return text("{chance} for {box}", chance=odds, box=scene.box_name(box.key))


def verdict(scene: Scene, decision: Decision) -> str:
    text, chosen, best = scene.text, choice_name(scene, decision.chosen), choice_name(scene, decision.best)
    if not decision.is_mistake:
        return text("{choice} was the best choice", choice=chosen)
    if decision.chosen.box and not decision.best.box and not decision.on_screen:
        return text("With a roll left, this was better: {best}", best=best)
    if decision.costs_chance:
        return text(
            "{choice} cut your chance from {before} to {after}. Better: {best}",
            choice=chosen,
            best=best,
            **_chance_lost(text, decision),
        )
    cost = text.decimal(decision.cost)
    return text("{choice} cost {cost} points. Better: {best}", choice=chosen, cost=cost, best=best)
