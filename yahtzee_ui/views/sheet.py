"""The paper score pad: a column for each game of a solo match, or for each player."""

from dataclasses import dataclass
from typing import NamedTuple

from ..game import Game
from .card import Cell, card_view
from .scene import Scene


class Column(NamedTuple):
    game: int
    seat: int
    title: str
    note: str  # "stopped", for instance
    in_play: bool
    cells: tuple[Cell, ...]


class Tab(NamedTuple):
    game: int | None
    title: str
    chosen: bool


@dataclass(frozen=True)
class SheetView:
    columns: tuple[Column, ...]
    tabs: tuple[Tab, ...] = ()


def sheet_view(scene: Scene) -> SheetView:
    match, text = scene.match, scene.text
    if match.solo:
        return SheetView(tuple(column_view(scene, game, 0) for game in range(match.length)))
    seats = range(len(match.seats))
    game = scene.looking.game if scene.looking else match.game_index
    columns = (
        _match_column(scene, seat) if game is None else column_view(scene, game, seat) for seat in seats
    )
    tabs = [Tab(index, text("Game {n}", n=index + 1), index == game) for index in range(len(match.games))]
    tabs.append(Tab(None, text("Match"), game is None))
    return SheetView(tuple(columns), tuple(tabs) if match.length > 1 else ())


def column_view(scene: Scene, game: int, seat: int) -> Column:
    match, text = scene.match, scene.text
    card = card_view(scene, game, seat)
    played = match.games[game] if game < len(match.games) else None
    upper, bonus, lower, extra, total = played.totals(seat) if played else (None,) * 5
    bonus_cell = _sum("bonus", text("Bonus"), bonus)
    if card.bonus.in_play:
        bonus_cell = bonus_cell._replace(in_play=True, points=card.bonus.left)
        if card.bonus.left and not match.game.end:
            missing = text("{left} more", left=card.bonus.left)
            bonus_cell = bonus_cell._replace(shown=missing, label=f"{bonus_cell.name}, {card.bonus.line}")
    cells = (
        *card.upper,
        _sum("upper", text("Upper total"), upper),
        bonus_cell,
        *card.lower,
        _sum("lower", text("Lower total"), lower),
        *([_sum("extra", text("Yahtzee bonus"), extra)] if match.rule_set.extra_bonus else []),
        _sum("total", text("Total"), total),
    )
    title = text("Game {n}", n=game + 1) if match.solo else scene.name(seat)
    note = note_of(scene, played, seat) if played else ""
    return Column(game, seat, title, note, scene.in_play(game, seat) and not match.game.end, cells)


def note_of(scene: Scene, game: Game, seat: int) -> str:
    """Why this card does not count, if it does not."""
    if game.end and game.end.stopped:
        return scene.text("stopped")
    if not game.is_full(seat) and (game.end or scene.match.seats[seat].retired):
        return scene.text("left")
    return "" if game.end or scene.live else scene.text("unfinished")


def _match_column(scene: Scene, seat: int) -> Column:
    match, text = scene.match, scene.text
    cells = []
    for index in range(match.length):
        game = match.games[index] if index < len(match.games) else None
        cell = _sum("game", text("Game {n}", n=index + 1), game.totals(seat).total if game else None)
        cells.append(cell._replace(shown=f"({cell.shown})") if game and seat not in game.results else cell)
    cells.append(_sum("total", text("Finished games"), match.results.get(seat, 0)))
    return Column(match.game_index, seat, scene.name(seat), "", False, tuple(cells))


def _sum(key: str, name: str, points: int | None) -> Cell:
    shown = "" if points is None else str(points)
    return Cell(key, name, "sum", points, shown, f"{name} {shown}".strip())
