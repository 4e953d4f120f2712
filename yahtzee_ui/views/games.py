"""A past match as one row of a list."""

from typing import NamedTuple

from ..game.match import leaders, ranks
from ..game.outcomes import games_won
from .scene import Scene


class Scored(NamedTuple):
    name: str
    score: str
    won: bool
    colour: int


class Row(NamedTuple):
    address: str  # A row without one is no link.
    day: str
    under_day: str  # the weekday, or the month and year
    players: list[Scored]
    remark: str


def row_of(scene: Scene, usual_rules: str = "", dated: bool = False) -> Row:
    """Return a row that names its rules unless they are the usual ones. With `dated` it gives its month."""
    match, text = scene.match, scene.text
    rules = text.rules(match.rules) if match.rules != usual_rules else ""
    return Row(
        f"/history/{match.id}",
        str(match.played.day),
        text.date_as(match.played, "yMMM" if dated else "E"),
        players_of(scene),
        " · ".join(filter(None, [rules, *tags_of(scene), match.note])),
    )


def players_of(scene: Scene) -> list[Scored]:
    """List the players, the winner first. A total that does not count is in brackets."""
    match, players = scene.match, []
    results = match.results
    for seat in _by_rank(scene):
        if match.solo or seat not in results:
            games = [game for game in match.games if game.turns_of(seat) or game.is_result] or match.games[:1]
            totals = [(game.totals(seat).total, seat in game.results) for game in games]
            score = " · ".join(str(total) if counts else f"({total})" for total, counts in totals)
        else:
            score = str(results[seat])
        won = match.complete and seat in leaders(results)
        players.append(Scored(scene.name(seat), score, won, scene.colours[seat]))
    return players


def tags_of(scene: Scene) -> list[str]:
    match, text = scene.match, scene.text
    way = match.way_of(turn for game in match.games for turn in game.turns)
    wins, finished = games_won(match), sum(game.finished for game in match.games)
    score = "–".join(str(wins[seat]) for seat in _by_rank(scene))
    ends = [game.end for game in match.games if game.end]
    tags = {
        text("sum of {n} games, {score}", n=finished, score=score): not match.solo and finished > 1,
        text("unfinished"): not match.complete,
        text("stopped"): match.complete and any(end.stopped for end in ends[-1:]),
        text("on-screen dice"): way == "screen",
        text("real and on-screen dice"): way == "mixed",
        text("coached"): any(game.coached for game in match.games),
    }
    return [tag for tag, applies in tags.items() if applies]


def _by_rank(scene: Scene) -> list[int]:
    rank = ranks(scene.match.results)
    return sorted(range(len(scene.match.seats)), key=lambda seat: rank.get(seat, len(rank) + 1))
