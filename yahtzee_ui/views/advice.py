"""The coach's line, in words."""

from ..coach import Choice, Decision
from .hints import Hints
from .scene import Scene

WORTH_A_MENTION = 0.05  # points
CHANCE_WORTH_A_MENTION = 0.005


def coach_line(scene: Scene) -> str:
    hints, text = scene.hints, scene.text
    if scene.solving is not None:
        return text("Working out the best play for these rules…")
    if not hints or scene.looking:
        return ""
    if scene.match.aids.coach == "after":
        return (
            _verdict(scene, hints.verdict) if hints.verdict else text("The coach speaks once you have chosen")
        )
    if scene.match.computer:
        return ""
    said = [
        text("You need {points}", points=hints.need) if hints.need else text("Playing to win")
    ] * hints.to_win
    if hints.choices:
        said.append(choice_name(scene, hints.choices[0]))
    if reason := _reason(scene, hints):
        said.append(reason)
    return " · ".join(said)


def choice_name(scene: Scene, choice: Choice) -> str:
    if choice.box:
        return scene.box_name(choice.box)
    if choice.keep:
        return scene.text("Keep {dice}", dice=" ".join(map(str, choice.keep)))
    return scene.text("Rethrow all")


def is_mistake(decision: Decision) -> bool:
    return decision.cost >= WORTH_A_MENTION or decision.chance_cost >= CHANCE_WORTH_A_MENTION


def minus(amount: float, unit: str = "") -> str:
    """A loss to one decimal. One that rounds to nothing has no sign."""
    return f"−{amount:.1f}{unit}" if round(amount, 1) > 0 else f"0.0{unit}"


def _reason(scene: Scene, hints: Hints) -> str:
    text, goal = scene.text, hints.goal
    if goal and goal.count:
        face = scene.match.rule_set.boxes[goal.box].face
        return text(
            "{chance} for {count} or more {face}s",
            chance=text.percent(goal.chance),
            count=goal.count,
            face=face,
        )
    if goal:
        return text("{chance} for {box}", chance=text.percent(goal.chance), box=scene.box_name(goal.box))
    if hints.choices and hints.choices[0].chance is not None:
        return text("{chance} to win", chance=text.percent(hints.choices[0].chance))
    return "" if hints.to_win else text("expect {total}", total=hints.expected[scene.match.seat])


def _verdict(scene: Scene, decision: Decision) -> str:
    text, chosen, best = scene.text, choice_name(scene, decision.chosen), choice_name(scene, decision.best)
    if not is_mistake(decision) and decision.chosen.box and scene.match.way != "screen":
        return text("{box} was the best box for those dice", box=chosen)  # stopping is not graded
    if not is_mistake(decision):
        return text("{choice}: the best choice", choice=chosen)
    if decision.chance_cost >= CHANCE_WORTH_A_MENTION:
        cost = text.percent(decision.chance_cost)
        return text("That cost {cost} of your chance. Better: {best}", cost=cost, best=best)
    return text("That cost {cost} points. Better: {best}", cost=round(decision.cost, 1), best=best)
