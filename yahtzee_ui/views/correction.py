"""What a correction would do, said before it is made."""

from ..game import Game, Match, actions
from ..game.correction import corrected
from ..rules import Reason, Refused
from ..text import N_
from .scene import Scene


def outcome(scene: Scene, fix: actions.Correct) -> str:
    """Word the new score and totals, or say why the correction would be refused."""
    text = scene.text
    try:
        after, before = _corrected(scene.match, fix), scene.match.games[fix.game]
    except Refused as refusal:
        return text.refusal(refusal)

    def written(sentence: str, seat: int, box: str) -> str:
        _, points, bonus = next(score for score in after.card(seat).scores if score.box == box)
        return text.with_bonus(text(sentence, points=points, box=scene.box_name(box)), bonus)

    scores = [written(N_("{points} in {box}"), fix.to_seat, fix.to_box)]
    if (fix.to_seat, fix.to_box) != (fix.seat, fix.box) and fix.box in after.card(fix.seat).points:
        scores.append(written(N_("swapped, which puts {points} in {box}"), fix.seat, fix.box))
    lines = [", ".join(scores)]
    for seat in dict.fromkeys((fix.seat, fix.to_seat)):
        total = text(
            "Total {before} → {after}", before=before.totals(seat).total, after=after.totals(seat).total
        )
        lines.append(total if scene.match.solo else f"{scene.name(seat)}: {total}")
    if marked := [scene.box_name(turn.box) for turn in after.turns_of(fix.to_seat) if turn.doubtful]:
        lines.append(text("Check these too: {boxes}", boxes=", ".join(marked)))
    return "\n".join(lines)


def only_confirms(match: Match, fix: actions.Correct) -> bool:
    """Say whether the cards would stay the same. No such correction is made, so the turn keeps its dice."""
    return all(
        (old.seat, old.score, old.doubtful) == (new.seat, new.score, new.doubtful)
        and new.dice in (None, old.dice)
        for new, old in zip(_corrected(match, fix).turns, match.games[fix.game].turns, strict=True)
    )


def _corrected(match: Match, fix: actions.Correct) -> Game:
    if fix.dice and 0 in fix.dice:
        raise Refused(Reason.NEED_DICE)
    return corrected(match, fix, match.played)[0].games[fix.game]
