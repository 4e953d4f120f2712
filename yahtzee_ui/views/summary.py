"""A match in a few words, for the history."""

from dataclasses import dataclass
from datetime import datetime

from ..game.match import ranks
from ..stats import games_won
from ..store.links import Overview
from ..text import Text
from .scene import Scene

MOST_NAMES = 8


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
    seats = sorted(range(len(match.seats)), key=lambda seat: rank.get(seat, len(rank) + 1))
    for seat in seats:
        if match.solo or seat not in results:
            totals = [
                (game.totals(seat).total, seat in game.results)
                for game in match.games
                if game.turns or game.is_result
            ]
            score = " · ".join(str(total) if counts else f"({total})" for total, counts in totals)
        else:
            score = str(results[seat])
        players.append((scene.name(seat), score, not match.solo and match.complete and rank.get(seat) == 1))
    way = match.way_of(turn for game in match.games for turn in game.turns)
    wins, finished = games_won(match), sum(game.finished for game in match.games)
    score = "–".join(str(wins[seat]) for seat in seats)
    tags = {
        text("sum of {n} games", n=finished): not match.solo and finished > 1,
        text("games won {score}", score=score): not match.solo and finished > 1,
        text("unfinished"): not match.complete,
        text("stopped"): any(game.end and game.end.stopped for game in match.games),
        text("on-screen dice"): way == "screen",
        text("real and on-screen dice"): way == "mixed",
        text("coached"): any(game.coached for game in match.games),
    }
    return Summary(
        match.id,
        text.date(match.played) if match.game.is_result else text.moment(match.played),
        text.rules(match.rules),
        tuple(players),
        tuple(tag for tag, applies in tags.items() if applies),
    )


def overview_lines(text: Text, overview: Overview) -> list[str]:
    """A scoreboard in three lines: its size, its people and its last match."""
    mark, _, people, matches, first, last = overview
    names = [text.person(people, person) for person in people.known if person.seen]
    if not last:
        return [f"#{mark} · " + text("No matches yet"), ", ".join(names[:MOST_NAMES])]
    since = text.date(datetime.fromtimestamp(first, last.played.tzinfo))
    summary = summary_of(Scene(match=last, people=people, text=text, live=False))
    scores = ", ".join(f"{name} {score}" for name, score, _ in summary.players)
    return [
        f"#{mark} · "
        + text.plural("{n} match since {date}", "{n} matches since {date}", matches, date=since),
        ", ".join(names[:MOST_NAMES]) + ", …" * (len(names) > MOST_NAMES),
        text("Last played {when}: {rules}, {scores}", when=summary.when, rules=summary.rules, scores=scores),
    ]
