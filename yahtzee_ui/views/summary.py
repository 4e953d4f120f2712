"""A match in a few words, for the history."""

from dataclasses import dataclass

from ..game.match import ranks
from .scene import Scene


@dataclass(frozen=True)
class Summary:
    id: str
    when: str
    rules: str
    players: tuple[tuple[str, str, bool], ...]  # name, score, and whether they won
    tags: tuple[str, ...]


def summary_of(scene: Scene) -> Summary:
    match, text = scene.match, scene.text
    results, rank = match.results, ranks(match.results)
    players = []
    for seat in sorted(range(len(match.seats)), key=lambda seat: rank.get(seat, len(rank) + 1)):
        if match.solo or seat not in results:
            totals = [(game.totals(seat).total, seat in game.results) for game in match.games if game.turns]
            score = " · ".join(str(total) if counts else f"({total})" for total, counts in totals)
        else:
            score = str(results[seat])
        players.append((scene.name(seat), score, not match.solo and match.over and rank.get(seat) == 1))
    tags = {
        text("unfinished"): not match.over,
        text("stopped"): any(game.end and game.end.stopped for game in match.games),
        text("on-screen dice"): match.way == "screen",
        text("coached"): any(game.coached for game in match.games),
    }
    return Summary(
        match.id,
        f"{text.date(match.played)} {match.played:%H:%M}",
        text.rules(match.rules),
        tuple(players),
        tuple(tag for tag, applies in tags.items() if applies),
    )
