"""A scoreboard in a few words, by which its owner knows it again."""

from datetime import datetime

from ..store.overview import Overview
from ..text import Text
from .games import players_of
from .scene import Scene

MOST_NAMES = 8


def overview_lines(text: Text, overview: Overview) -> list[str]:
    """Describe a scoreboard in three lines: its size, its people and its last match."""
    scoreboard_id, _, people, matches, first, last = overview
    names = [text.person(people, person) for person in people.known if person.seen]
    if not last:
        return [f"#{scoreboard_id} · " + text("No matches yet"), ", ".join(names[:MOST_NAMES])]
    since = text.date(datetime.fromtimestamp(first, last.played.tzinfo))
    players = players_of(Scene(match=last, people=people, text=text, live=False))
    scores = ", ".join(f"{player.name} {player.score}" for player in players)
    when = text.date(last.played) if last.game.is_result else text.moment(last.played)
    return [
        f"#{scoreboard_id} · "
        + text.plural("{n} match since {date}", "{n} matches since {date}", matches, date=since),
        ", ".join(names[:MOST_NAMES]) + (", …" if names[MOST_NAMES:] else ""),
        text("Last played {when}: {rules}, {scores}", when=when, rules=text.rules(last.rules), scores=scores),
    ]
