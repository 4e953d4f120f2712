"""`/history/stats`: one player's figures under one rule set."""

import contextlib
from collections.abc import Sequence

from ... import coach
from ...game import Person
from ...rules import Refused, rule_set
from ...scoreboard.thinking import think
from ...stats import statistics
from ...stats.scores import Score, Stats, moving_average
from ...store import entries
from ...views.card import heads_of
from ...views.review import trend_line
from ..page.frame import Frame
from ..widgets.charts import Series, dot_chart, line_chart
from ..widgets.elements import Tag, fold, link, panel
from ..widgets.lists import figures, link_row, table
from .browsing import sheet_address, tabbed_page
from .query import (
    PageQuery,
    asked_period,
    chosen_period,
    person_in,
    player_options,
    rules_in,
    rules_options,
    url_name,
)

GRADED_GAMES = 30


async def stats_page(frame: Frame) -> None:
    text, scoreboard, people = frame.text, frame.scoreboard, frame.people
    latest = await scoreboard.ask(statistics.latest)
    person = person_in(people, frame.query.get("player") or (latest["person"] if latest else people.owner.id))
    latest = await scoreboard.ask(statistics.latest, people.ids_of(person) if person else None)
    rules = rules_in(frame.query.get("rules")) or (latest["rules"] if latest else text.rule_sets[0])
    player, period = url_name(people, person) if person else "", asked_period(frame.query)
    asked = PageQuery(frame, player=player, rules=rules, **period)
    chosen = chosen_period(frame.visitor, rules)
    hidden = frame.device.hidden_ids()
    stats = await scoreboard.ask(statistics.stats, people, person, chosen, hidden) if person else None
    players = await player_options(frame, person)
    theirs = await scoreboard.ask(statistics.rule_sets_of, people, person) if person else []
    title = text.person(people, person) if person else text("Statistics")
    if person == people.owner and not people.owner.name:
        title = text("My statistics")
    with tabbed_page(frame, title):
        if stats or frame.query:
            with Tag("div", "filters"):
                # Another player is opened without these rules, which they may never have played.
                PageQuery(frame, player=player, **period).select("player", text("Players"), players)
                asked.select("rules", text("Rules"), rules_options(text, [*theirs, rules]))
                asked.select_period()
            asked.date_fields()
            if theirs == [rules] and rule_set(rules).house:  # With one choice, no list shows the house rules.
                Tag("p", "note", text.rules(rules))
        if person and stats:
            _figures(frame, rules, stats)
            _scores(frame, person, stats)
            with Tag("div", "side-by-side"):
                _top_ten(frame, stats)
                with Tag("div", "stack"):
                    _rivals(frame, asked, stats)
                    _boxes(frame, person, rules, stats, hidden)
        else:
            Tag("p", "panel nothing", text("No finished game fits this choice."))


def _figures(frame: Frame, rules: str, stats: Stats) -> None:
    text, best = frame.text, stats.top_ten[0]
    shown = {text("Games"): str(stats.games)}
    if stats.contests:
        shown[text("Wins")] = f"{stats.wins}/{stats.contests}"
    shown |= {text("Best"): str(best.total), text("Average"): text.decimal(stats.average)}
    if stats.with_boxes:
        shown[text("Upper bonus rate")] = text.percent(stats.upper_bonus_rate)
        shown[text("{box}s", box=text.row(rules, rule_set(rules).yahtzee.key))] = str(stats.yahtzees)
    figures(shown.items(), links={text("Best"): sheet_address(best.match, best.game)})


def _scores(frame: Frame, person: Person, stats: Stats) -> None:
    text, totals = frame.text, [score.total for score in stats.latest]
    title = (
        text("Scores over time") if len(totals) == stats.games else text("The last {n} scores", n=len(totals))
    )
    games = 5 if len(totals) < 60 else 20
    dates = [text.date(score.at) for score in stats.latest]
    with panel(title):
        dot_chart(title, dates, Series("", totals, person.colour), moving_average(totals, games))
        if len(totals) > games:
            Tag("p", "note", text("The line is the average of the last {n} games.", n=games))


def _top_ten(frame: Frame, stats: Stats) -> None:
    with panel(frame.text("Top ten")):
        for score in stats.top_ten:
            link_row(sheet_address(score.match, score.game), frame.text.date(score.at), str(score.total))
        if stats.lowest:
            Tag("h3", "lowest", frame.text("Lowest scores"))
        for score in stats.lowest:
            link_row(sheet_address(score.match, score.game), frame.text.date(score.at), str(score.total))


def _rivals(frame: Frame, asked: PageQuery, stats: Stats) -> None:
    text, people = frame.text, frame.people
    if not stats.rivals:
        return
    with panel(text("Head to head")):
        for rival, won, tied, lost in stats.rivals:
            there = asked.address(
                "/history/rivals", player="", a=asked.values["player"], b=url_name(people, rival)
            )
            ties = text.plural("including {n} tie", "including {n} ties", tied) if tied else ""
            link_row(there, text.person(people, rival), f"{won + tied}–{lost + tied}", ties, rival.colour)


def _boxes(frame: Frame, person: Person, rules: str, stats: Stats, hidden: set[str]) -> None:
    text, games, averages = frame.text, stats.with_boxes, stats.box_averages
    if not games:
        return
    with fold(text("Average per box"), "panel"):
        rows = [
            (text.row(rules, row), *(text.decimal(averages[box.key]) for box in boxes))
            for row, boxes in rule_set(rules).rows.items()
        ]
        table((text("Box"), *(heads_of(rule_set(rules)) or [text("Average")])), rows)
        if games < stats.games:
            said = text.plural(
                "From the {n} game with box scores.", "From the {n} games with box scores.", games
            )
            Tag("p", "note", said)
    if rule_set(rules).has_coach:
        graded = [score for score in stats.latest[-GRADED_GAMES:] if score.match not in hidden]
        frame.later(_chart_given_up(frame, person, Tag("section", "panel"), graded))


async def _chart_given_up(frame: Frame, person: Person, section: Tag, scores: Sequence[Score]) -> None:
    """Chart the points given up. Grading takes a moment, so it waits until the page has connected."""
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
            if trend := trend_line(text, losses):
                Tag("p", text=trend)
            line_chart(text("Points given up in each game"), dates, Series("", losses, 2))
            Tag("p", "note", text("As the review finds them, in the latest games. Lower is better."))
            if person.id == frame.people.owner.id:
                link("/practise", text("Practise your mistakes"))


async def _given_up(frame: Frame, score: Score) -> float | None:
    """Return the points given up, or None if the game has gone since or has no dice to grade."""
    entry = await frame.scoreboard.ask(entries.get, score.match)
    if not entry or score.game >= len(entry.match.games):
        return None
    match = entry.match
    if score.seat not in coach.reviewable(match, score.game):
        return None
    game, carried = match.games[score.game], coach.carried_into(match, score.game)
    return (await think(game.rules, coach.review, game, score.seat, carried)).given_up
