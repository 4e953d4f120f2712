"""Who won."""

from dataclasses import dataclass
from typing import NamedTuple

from ..game.match import places
from ..stats import Score, ranked, scores_of
from .scene import Scene
from .sheet import note_of


class Line(NamedTuple):
    place: str
    name: str
    total: str
    first: bool = False


class Ranking(NamedTuple):
    title: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class ResultView:
    title: str
    total: int | None  # the big number of a solo game
    record: str
    rankings: tuple[Ranking, ...]


def best_record(scene: Scene, earlier: Score | None) -> Score | None:
    """The better of the record from `earlier` matches and this one's. A guest counts only their seat."""
    own = [score for score in scores_of(scene.match) if scene.host or score.seat == scene.seat]
    return next(iter(ranked([earlier, *own] if earlier else own)), None)


def result_view(scene: Scene) -> ResultView:
    match, text, best = scene.match, scene.text, scene.best
    record = ""
    if best and (best.match, best.game) == (match.id, match.game_index):
        record = (
            text("New best record!")
            if match.solo
            else text("New best record!") + f" {scene.name(best.seat)} {best.total}"
        )
    game_title = text("Game {n}", n=match.game_index + 1)
    if match.solo:
        title = text("Card complete") if match.over else text("{game} finished", game=game_title)
        games = (Ranking("", _solo_lines(scene)),) if len(match.games) > 1 or not match.results else ()
        return ResultView(title, match.game.results.get(0), record, games)

    rankings = [ranking(scene, game_title, match.game.results)] if match.game.finished else []
    if len(match.games) > 1 or not rankings:
        whole = ranking(scene, text("Match"), match.results)
        rankings.insert(0 if match.over else len(rankings), whole)
    title = (
        winners(scene, match.results) if match.over else f"{game_title}: {winners(scene, match.game.results)}"
    )
    return ResultView(title, None, record, tuple(rankings))


def ranking(scene: Scene, title: str, results: dict[int, int]) -> Ranking:
    lines = [
        Line(str(place), scene.name(seat), str(results[seat]), place == 1)
        for seat, place in places(results).items()
    ]
    lines += [
        Line("", scene.name(seat), "–") for seat in range(len(scene.match.seats)) if seat not in results
    ]
    return Ranking(title, tuple(lines))


def winners(scene: Scene, results: dict[int, int]) -> str:
    names = [scene.name(seat) for seat, place in places(results).items() if place == 1]
    if not names:
        return scene.text("No game was finished")
    if len(names) == 1:
        return scene.text("{name} wins!", name=names[0])
    return scene.text("{names} share the win!", names=", ".join(names))


def _solo_lines(scene: Scene) -> tuple[Line, ...]:
    lines = []
    for index, game in enumerate(scene.match.games):
        title, total = scene.text("Game {n}", n=index + 1), game.totals(0).total
        note = note_of(scene, game, 0)
        lines.append(Line("", f"{title} · {note}", f"({total})") if note else Line("", title, str(total)))
    return (*lines, Line("", scene.text("Total"), str(scene.match.results.get(0, 0)), first=True))
