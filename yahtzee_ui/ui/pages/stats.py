"""`/history/stats`: one player's figures under one rule set."""

import contextlib
from collections.abc import Sequence
from urllib.parse import urlencode

from nicegui import ui

from ... import coach
from ...rules import Refused, rule_set
from ...scoreboard.thinking import think
from ...stats import Score, Stats
from ...store import matches, statistics
from ..components.elements import Tag
from ..components.fields import select
from ..components.pictures import Series, line_chart
from ..components.rankings import figures, table
from ..frame import Frame
from .history import history_tabs, person_in, player_options, rules_in, rules_options, url_name

GRADED_GAMES = 30


async def stats_page(frame: Frame) -> None:
    text, scoreboard, people = frame.text, frame.scoreboard, frame.people
    latest = await scoreboard.ask(statistics.latest)
    person = person_in(people, frame.query.get("player") or (latest["person"] if latest else people.owner.id))
    player = url_name(people, person) if person else ""
    latest = await scoreboard.ask(statistics.latest, people.ids_of(person) if person else None)
    rules = rules_in(frame.query.get("rules")) or (latest["rules"] if latest else "yahtzee")
    rule_sets = rules_options(text, scoreboard, rules)
    stats = await scoreboard.ask(statistics.stats, people, person, rules) if person else None

    def go(**query: str) -> None:
        ui.navigate.to(f"/history/stats?{urlencode(query)}")

    title = text("{name}’s statistics", name=text.person(people, person)) if person else text("Statistics")
    if person == people.owner and not people.owner.name:
        title = text("My statistics")
    with frame.page(title):
        history_tabs(frame, "/history/stats")
        if stats or frame.query:
            with Tag("div", "filters"):
                select(text("Players"), player_options(frame), player, lambda value: go(player=value))
                select(
                    text("Rules"),
                    rule_sets,
                    rules,
                    lambda key: go(player=player, rules=key),
                )
        if stats:
            _figures(frame, rules, stats)
        else:
            Tag("p", "panel nothing", text("No finished game for this player and rule set yet."))


def _figures(frame: Frame, rules: str, stats: Stats) -> None:
    text = frame.text
    figures(
        [
            (text("Games"), str(stats.games)),
            (text("Wins"), f"{stats.wins} / {stats.contests}" if stats.contests else "–"),
            (text("Best"), str(stats.top_ten[0].total)),
            (text("Average"), text.decimal(stats.average)),
            (text("Upper bonus rate"), f"{stats.upper_bonus_rate:.0%}"),
            (text("{box}s", box=text.box(rules, rule_set(rules).yahtzee.key)), str(stats.yahtzees)),
        ]
    )
    charted = stats.latest
    title = (
        text("Scores over time")
        if len(charted) == stats.games
        else text("The last {n} scores", n=len(charted))
    )
    with Tag("section", "panel"):
        Tag("h2", text=title)
        line_chart(
            title, [text.date(score.at) for score in charted], Series("", [score.total for score in charted])
        )
    if rule_set(rules).has_coach:
        frame.later(_chart_given_up(frame, Tag("section", "panel"), charted[-GRADED_GAMES:]))
    with Tag("div", "side-by-side"):
        with Tag("section", "panel"):
            Tag("h2", text=text("Top ten"))
            table(
                (text("Date"), text("Total")), [(text.date(score.at), score.total) for score in stats.top_ten]
            )
        with Tag("section", "panel"):
            Tag("h2", text=text("Average per box"))
            rows = [
                (text.box(rules, box), text.decimal(stats.box_averages[box])) for box in rule_set(rules).boxes
            ]
            table((text("Box"), text("Average")), rows)
    if stats.rivals:
        with Tag("section", "panel"):
            Tag("h2", text=text("Head to head"))
            rivals = [(text.person(frame.people, rival.person), *rival[1:]) for rival in stats.rivals]
            table((text("Against"), text("Won"), text("Tied"), text("Lost")), rivals)


async def _chart_given_up(frame: Frame, section: Tag, scores: Sequence[Score]) -> None:
    """Grading takes a moment, so it waits until someone is looking at the page."""
    text, dates, losses = frame.text, [], []
    with contextlib.suppress(TimeoutError, Refused):
        await frame.client.connected()
        for score in scores:
            if (lost := await _given_up(frame, score)) is not None:
                dates.append(text.date(score.at))
                losses.append(lost)
    if losses:
        with section:
            Tag("h2", text=text("Points given up in each game"))
            line_chart(text("Points given up in each game"), dates, Series("", losses, 2))
            Tag(
                "p",
                "note",
                text("As the review finds them, in the last {n} games. Lower is better.", n=len(losses)),
            )


async def _given_up(frame: Frame, score: Score) -> float | None:
    """None if the game has gone since, or has no dice to grade. That is known without a solve."""
    copy = await frame.scoreboard.ask(matches.copy, score.match)
    if not copy or score.game >= len(copy.match.games):
        return None
    match = copy.match
    if score.seat not in coach.reviewable(match, score.game):
        return None
    game, carried = match.games[score.game], coach.carried_into(match, score.game)
    return (await think(game.rules, coach.review, game, score.seat, carried)).given_up
