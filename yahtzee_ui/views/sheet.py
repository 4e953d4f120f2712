"""The paper score pad: a card for each game of a solo match, or for each player."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .card import Cell, cells_of, heads_of, upper_bonus_of
from .scene import Scene


class Column(NamedTuple):
    game: int
    seat: int
    colour: int
    title: str
    note: str  # "stopped", for instance
    in_play: bool
    cells: tuple[Cell, ...]  # row by row
    is_person: bool = True  # In a solo match the title names a game.


class Tab(NamedTuple):
    game: int | None
    title: str
    chosen: bool


class SheetView(NamedTuple):
    title: str
    columns: tuple[Column, ...]
    foot: str = ""  # the sum of a solo match's games


def sheet_view(scene: Scene) -> SheetView:
    match, text, title = scene.match, scene.text, scene.text.rules(scene.match.rules)
    if match.solo:
        total = sum(game.totals(0).total for game in match.games if not game.end or game.finished)
        foot = text("All games: {total}", total=total) if match.length > 1 else ""
        return SheetView(title, tuple(_column(scene, game, 0) for game in range(match.length)), foot)
    seats, game = range(len(match.seats)), _game_shown(scene)
    if game is None:
        return SheetView(f"{title} · " + text("Match"), tuple(_match_column(scene, seat) for seat in seats))
    if match.length > 1:
        title += " · " + text.game(game)
    return SheetView(title, tuple(_column(scene, game, seat) for seat in seats))


def tabs_view(scene: Scene) -> tuple[Tab, ...]:
    match, text, game = scene.match, scene.text, _game_shown(scene)
    if match.solo or len(match.games) == 1:
        return ()
    tabs = (Tab(index, text.game(index), index == game) for index in range(len(match.games)))
    return (*tabs, Tab(None, text("Match"), game is None))


def note_of(scene: Scene, game: int, seat: int) -> str:
    """Say why this card does not count, if it does not."""
    match, text = scene.match, scene.text
    if game >= len(match.games) or match.game.is_result:
        return ""
    played = match.games[game]
    if game < match.seats[seat].first_game:
        return text("missed") if match.seats[seat].first_game < len(match.games) else text("waiting")
    if played.end and played.end.stopped and not (match.apart and match.seats[seat].retired):
        return text("stopped")
    if not played.is_full(seat) and (played.end or match.seats[seat].retired):
        return text("retired")
    return "" if played.end or scene.live or match.complete else text("unfinished")


def _game_shown(scene: Scene) -> int | None:
    return scene.looking.game if scene.looking else scene.match.game_index


def _column(scene: Scene, game: int, seat: int) -> Column:
    match, text = scene.match, scene.text
    rules, boxes = match.rule_set, cells_of(scene, game, seat)
    played = match.games[game] if game < len(match.games) else None
    *_, extra_bonus, total = played.totals(seat) if played else (None, None)
    columns = played.column_totals(seat) if played else [(None,) * 5] * rules.columns
    uppers, bonuses, lowers, _, plain = zip(*columns, strict=True)
    weighted = [points and points * weight for points, weight in zip(plain, rules.weights, strict=True)]

    def row(key: str, name: str, sums: Iterable[int | None]) -> Iterator[Cell]:
        for column, points in enumerate(sums):
            yield _sum(key, text.in_column(rules.key, name, column), points)._replace(
                name=name, column=column
            )

    def with_way(cell: Cell) -> Cell:
        """The card in play shows its way to an upper bonus."""
        if not scene.in_play(game, seat):
            return cell
        bonus = upper_bonus_of(scene, game, seat, cell.column)
        cell = cell._replace(in_play=True, points=bonus.left)
        return (
            cell._replace(shown=bonus.brief, label=bonus.label) if bonus.left and not match.game.end else cell
        )

    cells = (
        *(Cell("heads", "", "sum", None, head, head, column=n) for n, head in enumerate(heads_of(rules))),
        *(cell for cell in boxes if cell.face),
        *row("upper", text("Upper total"), uppers),
        *map(with_way, row("bonus", text("Upper bonus"), bonuses)),
        *(cell for cell in boxes if not cell.face),
        *row("lower", text("Lower total"), lowers),
        *row("column", text("Column total"), plain if rules.columns > 1 else ()),
        *row("weighted", text("Multiplied"), weighted if rules.weighted else ()),
        *([_sum("extra", text("Extra bonus"), extra_bonus)] if rules.extra else []),
        _sum("total", text("Total"), total),
    )
    return Column(
        game=game,
        seat=seat,
        colour=scene.colours[seat],
        title=text.game(game) if match.solo else scene.name(seat),
        note=note_of(scene, game, seat),
        in_play=scene.in_play(game, seat) and not match.game.end,
        cells=cells,
        is_person=not match.solo,
    )


def _match_column(scene: Scene, seat: int) -> Column:
    match, text = scene.match, scene.text
    cells = []
    for index in range(match.length):
        game = match.games[index] if index < len(match.games) else None
        cell = _sum("game", text.game(index), game.totals(seat).total if game else None)
        cells.append(cell._replace(shown=f"({cell.shown})") if game and seat not in game.results else cell)
    cells.append(_sum("total", text("Finished games"), match.results.get(seat, 0)))
    colour, title = scene.colours[seat], scene.name(seat)
    return Column(match.game_index, seat, colour, title, note="", in_play=False, cells=tuple(cells))


def _sum(key: str, name: str, points: int | None) -> Cell:
    shown = "" if points is None else str(points)
    return Cell(key, name, "sum", points, shown, f"{name} {shown}".strip())
