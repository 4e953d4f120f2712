"""Who won."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..game import LEVELS, Level
from ..game.line_up import without_waiting
from ..game.match import leaders, ranks
from ..rules import Dice
from ..stats.scores import Score, ranked, scores_of
from .news import news_line
from .scene import Scene
from .sheet import note_of


class Line(NamedTuple):
    rank: str
    name: str
    total: str
    note: str
    colour: int
    share: float  # of the highest total
    top: bool = False
    is_person: bool = True  # In a solo match a line is a game.


@dataclass(frozen=True, kw_only=True)
class ResultView:
    title: str
    winner: str  # empty for a solo game
    total: str  # empty if nobody won
    colour: int
    dice: Dice  # the winner's best throw
    record: str
    note: str
    ranking: tuple[Line, ...]


def best_record(scene: Scene, earlier: Score | None) -> Score | None:
    """Return the better of the `earlier` record and this match's best. A guest counts only their seat."""
    own = [score for score in scores_of(scene.match) if scene.host or score.seat == scene.seat]
    return next(iter(ranked([earlier, *own] if earlier else own)), None)


def result_view(scene: Scene, has_played_before: bool = False) -> ResultView:
    """`has_played_before` says that an earlier match has a finished game under these rules."""
    scene = _as_played(scene)
    match, text = scene.match, scene.text
    title = text("{game} finished", game=text.game(match.game_index))
    if match.over:
        title = text("Card complete") if match.solo else text("Match over")
        if not match.solo and (count := sum(game.finished for game in match.games)) > 1:
            title += " · " + text("{n} games added up", n=count)
    results = match.game.results if match.solo else match.deciding_results
    seat = next(iter(scene.winners or results), 0)
    is_given_up = match.news and match.news.change.kind == "give_up" and not match.game.finished
    thrown = [turn for turn in match.game.turns_of(seat) if turn.dice]
    return ResultView(
        title=title,
        winner=news_line(scene) if is_given_up else "" if match.solo else winners(scene, results),
        total=str(results.get(seat, "")) if match.solo or (scene.winners and not is_given_up) else "",
        colour=scene.colours[seat],
        dice=(max(thrown, key=lambda turn: turn.points + turn.extra_bonus).dice if thrown else ()) or (),
        record=_record_line(scene, has_played_before),
        note=text("The unfinished game counts for nobody.") if is_given_up else "",
        ranking=_solo_lines(scene) if match.solo else _ranking_so_far(scene),
    )


def _record_line(scene: Scene, has_played_before: bool) -> str:
    """A first game has beaten nothing, so it sets no record."""
    match, text, best = scene.match, scene.text, scene.best
    if not best or (best.match, best.game) != (match.id, match.game_index):
        return ""
    if not (has_played_before or any(each.game < best.game for each in scores_of(match))):
        return ""
    if not scene.host or (scene.is_me(best.seat) and not match.solo):
        return text("Your best so far: {total}", total=best.total)
    level = (each for each in scores_of(match) if (each.game, each.total) == (best.game, best.total))
    names = ", ".join(scene.name(each.seat) for each in level)
    return text("New best record!") + ("" if match.solo else f" {names} {best.total}")


def _ranking_so_far(scene: Scene) -> tuple[Line, ...]:
    """Rank the game, or the match once it is over. After several games, the other total stands beside it."""
    match, text = scene.match, scene.text
    if len(match.games) == 1:
        return ranking(scene, match.game.results, wins=True)
    if match.over or not match.game.finished:
        last = {seat: f"{text.game(match.game_index)}: {total}" for seat, total in match.game.results.items()}
        return match_ranking(scene, last)
    sums = {seat: text("Match {total}", total=total) for seat, total in match.results.items()}
    return ranking(scene, match.game.results, True, _with_missed_games(scene, sums))


def next_level(scene: Scene) -> tuple[int, Level] | None:
    """Once a person has beaten a match's strongest computer, return its seat and the level above it."""
    match = scene.match
    levels = {LEVELS.index(seat.computer): at for at, seat in enumerate(match.seats) if seat.computer}
    if not match.over or not levels or max(levels) == len(LEVELS) - 1:
        return None
    seat, results = levels[max(levels)], match.results
    played = all(seat in game.results for game in match.games if game.finished)
    beaten = played and any(results.get(each, 0) > results.get(seat, 0) for each in match.people_seats)
    return (seat, LEVELS[max(levels) + 1]) if beaten else None


def top_ten_line(scene: Scene, places: Mapping[int, int]) -> str:
    """Say where the score ranks among its player's ten best. It stands under the winner, so it is theirs."""
    places = {seat: place for seat, place in places.items() if seat in scene.winners or not scene.winners}
    if not places:
        return ""
    seat = min(places, key=places.__getitem__)
    match, text = scene.match, scene.text
    line = text("No. {place} in {name}’s top ten", place=places[seat], name=scene.name(seat))
    if match.solo or scene.is_me(seat):
        line = text("No. {place} in your top ten", place=places[seat])
    # After the last of three games it stands under their sum, so it names the score that it means.
    return f"{match.game.results[seat]} · {line}" if match.over and len(match.games) > 1 else line


def as_message(scene: Scene) -> str:
    """Return the result as plain lines, for a chat."""
    match, text, view = scene.match, scene.text, result_view(scene)
    player = scene.name(0) if match.solo and match.names[0] else ""
    first, second, *_ = [*sorted(match.deciding_results.values(), reverse=True), 0, 0]
    margin = text.plural("by {n} point", "by {n} points", first - second)
    lines = [
        ["🎲", text.rules(match.rules), "·", text.date(match.played)],
        ["🏆", player, view.winner or view.total, f"({margin})" if scene.winners and first > second else ""],
        *(
            [line.rank and f"{line.rank}.", line.name, line.total, line.note and f"({line.note})"]
            for line in view.ranking
        ),
        [tally_line(scene)],
    ]
    return "\n".join(" ".join(filter(None, words)) for words in lines if any(words))


def tally_line(scene: Scene) -> str:
    """Say how many games each of these people has won against just the others."""
    scene, text, tally = _as_played(scene), scene.text, scene.tally
    if len(tally) != len(scene.match.seats) or not any(tally):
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


def match_ranking(scene: Scene, notes: Mapping[int, str] = {}) -> tuple[Line, ...]:
    """Rank the players by the sum of finished games."""
    match = scene.match
    decided = match.over if scene.live else match.complete
    return ranking(scene, match.results, decided, _with_missed_games(scene, notes))


def _with_missed_games(scene: Scene, notes: Mapping[int, str]) -> dict[int, str]:
    match, text, said = scene.match, scene.text, dict(notes)
    for seat in range(len(match.seats)):
        games = [
            str(n) for n, game in enumerate(match.games, 1) if game.finished and seat not in game.results
        ]
        if games and match.length > 1:
            missed = text.plural(
                "missed game {games}", "missed games {games}", len(games), games=", ".join(games)
            )
            said[seat] = " · ".join(filter(None, (notes.get(seat), missed)))
    return said


def ranking(
    scene: Scene, results: dict[int, int], wins: bool, notes: Mapping[int, str] = {}
) -> tuple[Line, ...]:
    """Rank these results. With `wins`, whoever is first stands out."""
    places, most = ranks(results), max([1, *results.values()])
    return tuple(
        Line(
            rank=str(places.get(seat, "")),
            name=scene.name(seat),
            total=str(results.get(seat, "–")),
            note=notes.get(seat) or ("" if seat in results else note_of(scene, scene.match.game_index, seat)),
            colour=scene.colours[seat],
            share=results.get(seat, 0) / most,
            top=wins and seat in leaders(results),
        )
        for seat in dict.fromkeys([*places, *range(len(scene.match.seats))])
    )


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
    """List each game and their sum. A single finished game needs no list."""
    match, text = scene.match, scene.text
    if len(match.games) == 1 and match.results:
        return ()
    whole = match.results.get(0, 0)

    def line(name: str, total: int, note: str = "") -> Line:
        shown, share = (f"({total})", 0.0) if note else (str(total), total / max(whole, 1))
        return Line("", name, shown, note, scene.colours[0], share, is_person=False)

    games = (
        line(text.game(at), game.totals(0).total, note_of(scene, at, 0))
        for at, game in enumerate(match.games)
    )
    return (*games, line(text("Total"), whole)._replace(top=True))
