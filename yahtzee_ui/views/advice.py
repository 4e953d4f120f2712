"""The coach's line, in words."""

from ..coach import Choice, Decision
from .hints import Hints
from .scene import Scene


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
    said = [_need(scene, hints.need)] if hints.to_win else []
    if hints.choices:
        said.append(choice_name(scene, hints.choices[0]))
    if reason := _reason(scene, hints):
        said.append(reason)
    return " · ".join(said)


def choice_name(scene: Scene, choice: Choice) -> str:
    if choice.box:
        return scene.text("{points} in {box}", points=choice.points, box=scene.box_name(choice.box))
    if choice.keep:
        return scene.text("Keep {dice}", dice=" ".join(map(str, choice.keep)))
    return scene.text("Rethrow all")


def _need(scene: Scene, points: int | None) -> str:
    if not points:
        return scene.text("Playing to win")
    if any(rival.open_boxes for rival in scene.match.rivals):
        return scene.text("You need about {points}", points=points)
    return scene.text("You need {points}", points=points)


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
    if hints.to_win and hints.choices and hints.choices[0].chance is not None:
        return text("{chance} to win", chance=text.percent(hints.choices[0].chance))
    return text("expect {total}", total=hints.expected[scene.match.seat]) if hints.choices else ""


def _verdict(scene: Scene, decision: Decision) -> str:
    text, chosen, best = scene.text, choice_name(scene, decision.chosen), choice_name(scene, decision.best)
    if not decision.is_mistake:
        return text("{choice} was the best choice", choice=chosen)
    if decision.chosen.box and not decision.best.box and scene.match.way != "screen":
        return text("With a roll left, this was better: {best}", best=best)
    if decision.costs_chance:
        cost = text.percent(decision.chance_cost)
        return text(
            "{choice} cost {cost} of your chance. Better: {best}", choice=chosen, cost=cost, best=best
        )
    cost = text.decimal(decision.cost)
    return text("{choice} cost {cost} points. Better: {best}", choice=chosen, cost=cost, best=best)
