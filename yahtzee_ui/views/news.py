"""What has just happened, in words, and the turns before it."""

from typing import NamedTuple

from ..game import computers
from ..game.match import Kind, News
from ..game.turns import turns_before
from ..rules import Dice
from ..text import N_
from .scene import Scene

LAST_TURNS = 8

# For each kind of change: what is said when it is made, and when it is undone.
_SENTENCES: dict[Kind, tuple[str, str]] = {
    "box": (N_("{name} took {points} in {box}"), N_("Took back {name}’s {points} in {box}")),
    "correction": (
        N_("Corrected {box}. Total {before} → {after}"),
        N_("Took back the correction. Total {after} → {before}"),
    ),
    "saved_rolls": (N_("Saved rolls: {points}"), N_("Took back the change of saved rolls")),
    "next_game": ("", N_("Took back Next game")),
    "reset": (N_("Every box is cleared"), N_("Took back the reset")),
    "rematch": ("", N_("Took back the rematch")),
    "rename": ("", N_("Took back the change of name")),
    "add": (N_("{name} joined"), N_("Took back adding {name}")),
    "remove": (N_("{name} was removed"), N_("Took back removing {name}")),
    "retire": (N_("{name} retired"), N_("Took back {name}’s retirement")),
    "bring_back": (N_("{name} is back"), N_("Took back {name}’s return")),
    "order": (N_("The order has changed"), N_("Took back the change of order")),
    "skip": (N_("{name} will play after this turn"), N_("Took back skipping {name}")),
    "give_up": (N_("{name} gave up"), ""),
}
# The same, where it must be said who did it.
_DONE_BY: dict[Kind, tuple[str, str]] = {
    "box": (N_("{by} scored {points} in {box} for {name}"), N_("{by} took back {name}’s {points} in {box}")),
    "correction": (
        N_("{by} corrected {name}’s {box}. Total {before} → {after}"),
        N_("{by} took back the correction of {name}’s {box}"),
    ),
    "skip": (N_("{by} skipped {name}"), N_("Took back skipping {name}")),
    "retire": (N_("{by} took {name} out of the game"), N_("Took back {name}’s retirement")),
    "give_up": (N_("{by} stopped waiting for {name}"), ""),
}
_OWN_CORRECTION = N_("{by} corrected {box}. Total {before} → {after}")
_REDONE_BOX = N_("{by} put back {name}’s {points} in {box}")
_SOLO_BOX = (N_("Scored {points} in {box}"), N_("Took back {points} in {box}"))


class PastTurn(NamedTuple):
    colour: int
    name: str
    box: str
    dice: Dice
    points: str


def news_line(scene: Scene) -> str:
    """Say what just happened, or to a player who has come back, what others did for them meanwhile."""
    match = scene.match
    own = match.names[scene.seat] if scene.seat is not None else None
    unseen = [each for each in match.unseen if each.change.name == own and _doer(scene, each)]
    if unseen and unseen != [match.news]:
        return " · ".join(_said(scene, each) for each in reversed(unseen))  # A long line loses its end.
    if not match.news:
        return ""
    change, undone, *_ = match.news
    line = _said(scene, match.news)
    if change.kind == "box" and not undone and (saved := _saved_rolls(scene, change.seat or 0)):
        line += " · " + saved
    if change.kind == "box" and not (match.solo or undone or match.game.end):
        return f"{line} · " + scene.whose_turn()
    return line


def _doer(scene: Scene, news: News) -> str:
    """Name whoever acted for another or made a correction. On one phone that is passed round, nobody is."""
    match, (change, _, by, _) = scene.match, news
    seat = match.names.index(change.name) if change.name in match.names else None
    if not by or seat is None or change.kind not in _DONE_BY:
        return ""
    if by == match.seats[seat].person and change.kind != "correction":
        return ""
    if by == scene.me and seat not in (scene.guests or ()):
        return ""
    return _name_by_id(scene, by)


def _name_by_id(scene: Scene, by: str) -> str:
    if seats := [at for at, each in enumerate(scene.match.seats) if each.person == by]:
        return scene.name(seats[0], in_a_sentence=True)
    person = scene.people.with_id(by)
    return person.name or (scene.text("The host") if person == scene.people.owner else scene.text("Someone"))


def _said(scene: Scene, news: News) -> str:
    match, (change, undone, _, redone), by = scene.match, news, _doer(scene, news)
    alone = change.kind == "box" and (match.solo or scene.is_me(change.seat or 0))
    sentence = (_DONE_BY[change.kind] if by else _SOLO_BOX if alone else _SENTENCES[change.kind])[undone]
    if not sentence:
        if change.kind == "next_game" and match.game.turns and not match.game.end:
            return scene.text("The turns that were undone in this game are back")
        return scene.text("Redo brings back the turns that were undone") if _redo_has_turns(scene) else ""
    name = _name(scene, change.name)
    box, (before, after) = change.box and scene.box_name(change.box), change.totals
    sentence = _OWN_CORRECTION if by and by == name and not undone else sentence
    sentence = _REDONE_BOX if by and redone and change.kind == "box" else sentence
    line = scene.text(sentence, by=by, name=name, points=change.points, box=box, before=before, after=after)
    if change.kind == "skip" and not (undone or by) and (turns := turns_before(match, change.seat or 0)) > 1:
        line = scene.text.plural(
            "{name} will play after {n} turn", "{name} will play after {n} turns", turns, name=name
        )
    line = scene.text.with_bonus(line, change.extra_bonus)
    if undone and change.kind not in _DONE_BY and news.by not in ("", scene.me):
        return f"{_name_by_id(scene, news.by)}: {line}"
    return (
        f"{name}: {line}" if change.kind in ("correction", "saved_rolls") and not (match.solo or by) else line
    )


def last_turns(scene: Scene) -> tuple[PastTurn, ...]:
    """Return the game's last turns, newest first."""
    return tuple(
        PastTurn(
            scene.colours[turn.seat],
            "" if scene.match.solo else scene.name(turn.seat),
            scene.box_name(turn.box),
            turn.dice or (),
            f"{turn.points} +{turn.extra_bonus}" if turn.extra_bonus else str(turn.points),
        )
        for turn in reversed(scene.match.game.turns[-LAST_TURNS:])
    )


def _redo_has_turns(scene: Scene) -> bool:
    return any(step.change.kind == "box" for step in scene.match.redo[-1:])


def _saved_rolls(scene: Scene, seat: int) -> str:
    """Say what the seat's last turn saved, or what is left after it spent some."""
    game, text = scene.match.game, scene.text
    added = game.turns_of(seat)[-1].saved_rolls
    if added < 0:
        return text("saved rolls: {n} left", n=game.saved_rolls(seat))
    return text("+{n} saved", n=added) if added else ""


def _name(scene: Scene, played_as: str) -> str:
    """Name whoever played under this name, even if they have since been removed."""
    if played_as in scene.match.names:
        return scene.name(scene.match.names.index(played_as), in_a_sentence=True)
    level = next((level for level, name in computers.NAMES.items() if name == played_as), None)
    return scene.text.computer(level) if level else played_as
