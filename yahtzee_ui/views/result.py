"""Who won."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..game import LEVELS, Level
from ..game.line_up import without_waiting
from ..game.match import leaders, ranks
from ..stats.scores import Score, ranked, scores_of
from .scene import Scene
from .sheet import note_of


class Line(NamedTuple):
    rank: str
    name: str
    total: str
    note: str = ""
    colour: int | None = None  # set on the line that stands out


class Ranking(NamedTuple):
    title: str
    lines: tuple[Line, ...]


@dataclass(frozen=True, kw_only=True)
class ResultView:
    title: str
    headline: str  # the winner, or a solo game's total
    colour: int
    margin: str = ""
    record: str
    rankings: tuple[Ranking, ...]


def best_record(scene: Scene, earlier: Score | None) -> Score | None:
    """The better of the record from `earlier` matches and this one's. A guest counts only their seat."""
    own = [score for score in scores_of(scene.match) if scene.host or score.seat == scene.seat]
    return next(iter(ranked([earlier, *own] if earlier else own)), None)


def result_view(scene: Scene) -> ResultView:
    scene = _as_played(scene)
    match, text, best = scene.match, scene.text, scene.best
    record = ""
    if best and (best.match, best.game) == (match.id, match.game_index):
        level = (each for each in scores_of(match) if (each.game, each.total) == (best.game, best.total))
        names = ", ".join(scene.name(each.seat) for each in level)
        if scene.host and (match.solo or not scene.is_me(best.seat)):
            record = text("New best record!") + ("" if match.solo else f" {names} {best.total}")
        else:
            record = text("Your best so far: {total}", total=best.total)
    game_title = text.game(match.game_index)
    title = text("{game} finished", game=game_title)
    if match.solo:
        return ResultView(
            title=text("Card complete") if match.over else title,
            headline=str(match.game.results.get(0, "")),
            colour=scene.colours[0],
            record=record,
            rankings=(Ranking("", _solo_lines(scene)),) if len(match.games) > 1 or not match.results else (),
        )

    several = len(match.games) > 1
    this_game = [ranking(scene, game_title if several else "", match.game.results, wins=not match.over)]
    rankings = this_game if match.game.finished else []
    if match.over:
        rankings = [match_ranking(scene), *(rankings if several else ())]
    elif several:
        rankings.append(match_ranking(scene))
    results = match.deciding_results
    first, second, *_ = [*sorted(results.values(), reverse=True), 0, 0]
    margin = ""
    if len(results) > 1 and first > second:
        margin = text.plural("by {n} point", "by {n} points", first - second)
        if match.over and sum(game.finished for game in match.games) > 1:
            margin = text("{margin}, all games added up", margin=margin)
    return ResultView(
        title=text("Match over") if match.over else title,
        headline=winners(scene, results),
        colour=scene.colours[next(iter(scene.winners), 0)],
        margin=margin,
        record=record,
        rankings=tuple(rankings),
    )


def next_level(scene: Scene) -> tuple[int, Level] | None:
    """Once a person has beaten the strongest computer of a match: its seat, and the level above it."""
    match = scene.match
    levels = {LEVELS.index(seat.computer): at for at, seat in enumerate(match.seats) if seat.computer}
    if not match.over or not levels or max(levels) == len(LEVELS) - 1:
        return None
    seat, results = levels[max(levels)], match.results
    played = all(seat in game.results for game in match.games if game.finished)
    beaten = played and any(results.get(each, 0) > results.get(seat, 0) for each in match.people_seats)
    return (seat, LEVELS[max(levels) + 1]) if beaten else None


def top_ten_line(scene: Scene, places: Mapping[int, int]) -> str:
    """Whose score is among their own ten best. A new record has a line of its own."""
    match, text, best = scene.match, scene.text, scene.best
    said = [
        text("No. {place} in your top ten", place=place)
        if match.solo or scene.is_me(seat)
        else text("No. {place} in {name}’s top ten", place=place, name=scene.name(seat))
        for seat, place in places.items()
        if not best or (best.match, best.game, best.seat) != (match.id, match.game_index, seat)
    ]
    return "\n".join(said)


def as_message(scene: Scene) -> str:
    """The result as plain lines, for a chat."""
    match, text, view = scene.match, scene.text, result_view(scene)
    player = scene.name(0) if match.solo and match.names[0] else ""
    lines = [
        ["🎲", text.rules(match.rules), "·", text.date(match.played)],
        ["🏆", player, view.headline, view.margin and f"({view.margin})"],
        *(
            [line.rank and f"{line.rank}.", line.name, line.total, line.note and f"({line.note})"]
            for line in (view.rankings[0].lines if view.rankings else ())
        ),
        [tally_line(scene)],
        [view.record],
    ]
    return "\n".join(" ".join(filter(None, words)) for words in lines if any(words))


def tally_line(scene: Scene) -> str:
    """How many games each of these people has won against just the others."""
    scene, text, tally = _as_played(scene), scene.text, scene.tally
    if len(tally) != len(scene.match.seats) or not (any(tally) or scene.match.game.finished):
        return ""
    people = scene.match.people_seats
    seats = sorted(people if len(people) > 1 else range(len(tally)), key=lambda seat: -tally[seat])
    if len(seats) > 2:
        return text(
            "Games won: {wins}", wins=", ".join(f"{scene.name(seat)} {tally[seat]}" for seat in seats)
        )
    score = "–".join(str(tally[seat]) for seat in seats)
    if tally[seats[0]] == tally[seats[1]]:
        return text("Level at {score} in games", score=score)
    if scene.is_me(seats[0]):
        return text("You lead {score} in games", score=score)
    return text("{name} leads {score} in games", name=scene.name(seats[0]), score=score)


def match_ranking(scene: Scene) -> Ranking:
    """By the sum of finished games. It says who missed one."""
    match, text = scene.match, scene.text
    missed = {}
    for seat in range(len(match.seats)):
        games = [
            str(n) for n, game in enumerate(match.games, 1) if game.finished and seat not in game.results
        ]
        if games and match.length > 1:
            missed[seat] = text.plural(
                "missed game {games}", "missed games {games}", len(games), games=", ".join(games)
            )
    decided = match.over if scene.live else match.complete
    return ranking(scene, text("Match") if match.length > 1 else "", match.results, decided, missed)


def ranking(
    scene: Scene, title: str, results: dict[int, int], wins: bool, notes: Mapping[int, str] = {}
) -> Ranking:
    """With `wins`, whoever is first stands out."""
    lines = [
        Line(
            str(rank),
            scene.name(seat),
            str(results[seat]),
            notes.get(seat, ""),
            scene.colours[seat] if wins and seat in leaders(results) else None,
        )
        for seat, rank in ranks(results).items()
    ]
    lines += [
        Line("", scene.name(seat), "–", notes.get(seat) or note_of(scene, scene.match.game_index, seat))
        for seat in range(len(scene.match.seats))
        if seat not in results
    ]
    return Ranking(title, tuple(lines))


def winners(scene: Scene, results: dict[int, int]) -> str:
    seats = leaders(results)
    names = [scene.name(seat) for seat in seats]
    if not names:
        alone = [
            scene.text("Only {name} finished, so nobody wins", name=scene.name(seat)) for seat in results
        ]
        return alone[0] if alone else scene.text("No game was finished")
    if len(seats) == 1 and scene.is_me(seats[0]):
        return scene.text("You win!")
    if len(names) == 1:
        return scene.text("{name} wins!", name=names[0])
    return scene.text("{names} share the win!", names=", ".join(names))


def _as_played(scene: Scene) -> Scene:
    """Someone who joins for the next game does not change the result of the last."""
    return replace(scene, match=without_waiting(scene.match))


def _solo_lines(scene: Scene) -> tuple[Line, ...]:
    lines = []
    for index, game in enumerate(scene.match.games):
        total, note = game.totals(0).total, note_of(scene, index, 0)
        lines.append(Line("", scene.text.game(index), f"({total})" if note else str(total), note))
    return (
        *lines,
        Line("", scene.text("Total"), str(scene.match.results.get(0, 0)), colour=scene.colours[0]),
    )
