"""Whose turn it is, and everyone's total."""

from dataclasses import dataclass
from typing import NamedTuple

from .scene import Scene
from .sheet import note_of


@dataclass(frozen=True)
class HeaderView:
    player: str
    title: str  # empty for someone who plays alone and gave no name
    game: int
    progress: str
    rules: str
    best: int | None
    best_line: str


class Chip(NamedTuple):
    game: int
    seat: int
    title: str
    total: int | None
    aside: str  # the expected total, or why the card does not count
    label: str
    in_play: bool
    shown: bool
    out: bool
    mine: bool


def header_view(scene: Scene) -> HeaderView:
    match, text, best = scene.match, scene.text, scene.best
    name = scene.name(match.seat)
    if match.solo:
        title = match.names[0]
    elif match.game.end:
        title = text("Match over") if match.over else text("Game over")
    else:
        title = text("Your turn") if scene.my_turn and not scene.host else text("{name}’s turn", name=name)
    game = text("Game {n}/{length}", n=match.game_index + 1, length=match.length) if match.length > 1 else ""
    round_ = text("Round {n}", n=match.round)
    if match.game.end:
        round_ = (
            text("stopped").capitalize() if match.game.end.stopped else text("Finished") if match.solo else ""
        )
    best_line = (
        text("Best {total}, {date}", total=best.total, date=text.date(best.at))
        if best
        else text("No record yet")
    )
    return HeaderView(
        name,
        title,
        match.game_index + 1,
        " · ".join(filter(None, (game, round_))),
        text.rules(match.rules),
        best.total if best else None,
        best_line,
    )


def strip_view(scene: Scene) -> tuple[Chip, ...]:
    """A chip for each game of a solo match, or for each player in the game in play."""
    match = scene.match
    if match.solo:
        return tuple(_chip(scene, game, 0) for game in range(match.length))
    return tuple(_chip(scene, match.game_index, seat) for seat in range(len(match.seats)))


def _chip(scene: Scene, game: int, seat: int) -> Chip:
    match, text = scene.match, scene.text
    title = scene.name(seat)
    if match.solo:
        title = text("Game {n}", n=game + 1) if match.length > 1 else text("Total")
    played = match.games[game] if game < len(match.games) else None
    total = played.totals(seat).total if played else None
    note = note_of(scene, played, seat) if played else ""
    expected = scene.hints.expected[seat] if scene.hints and game == match.game_index and not note else None
    said = [
        title,
        "" if total is None else text.points(total),
        note,
        "" if expected is None else text("expect {total}", total=expected),
    ]
    return Chip(
        game,
        seat,
        title,
        total,
        note if expected is None else f"→{expected}",
        ", ".join(filter(None, said)),
        in_play=scene.in_play(game, seat),
        shown=scene.shown == (game, seat),
        out=bool(note),
        mine=scene.seat == seat,
    )
