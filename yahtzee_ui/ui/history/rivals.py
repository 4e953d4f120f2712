"""`/history/rivals`: two people side by side."""

from functools import partial

from ...game.people import distinct_colours
from ...rules import rule_set
from ...stats import statistics
from ...stats.rivalry import Rivalry, rivalry
from ...views.rivalry import Figure, streak_line, versus
from ..page.frame import Frame
from ..widgets.charts import lead_chart
from ..widgets.elements import Tag, flag, link, panel
from ..widgets.fields import select
from ..widgets.people import mark
from .browsing import sheet_address
from .query import (
    PageQuery,
    asked_period,
    chosen_period,
    person_in,
    played_rules,
    player_options,
    rules_in,
    url_name,
)

ALONE = "nobody"


async def rivals_page(frame: Frame) -> None:
    """Compare the people that `a` and `b` name. Anyone missing comes from the last game of two."""
    text, people, scoreboard = frame.text, frame.people, frame.scoreboard
    named = [person for name in "ab" if (person := person_in(people, frame.query.get(name, "")))]
    last = await scoreboard.ask(statistics.last_rivals, people, named[0] if named else None)
    everyone = list(dict.fromkeys([*named, *last]))
    if len(everyone) < 2:
        with frame.page(text("Head to head"), back="/history"):
            Tag("p", "panel nothing", text("A rivalry begins when two people have finished a game together."))
        return
    pair, rules = (everyone[0], everyone[1]), rules_in(frame.query.get("rules"))
    alone = frame.query.get("with") == ALONE
    found = await scoreboard.ask(
        rivalry, people, pair, chosen_period(frame.visitor, rules), alone, frame.visitor.zone
    )
    a, b = (url_name(people, person) for person in pair)
    asked = PageQuery(
        frame, a=a, b=b, rules=rules or "", **{"with": ALONE if alone else ""}, **asked_period(frame.query)
    )
    names = text.person(people, pair[0]), text.person(people, pair[1])
    colours = distinct_colours([person.colour for person in pair])
    players, rule_sets = await player_options(frame, *pair), played_rules(text, scoreboard, rules)

    def choose(side: str, own: str, other: str, index: int) -> None:
        options = {key: each for key, each in players.items() if key != other}
        with Tag("span", "chosen", props=mark(names[index], colours[index])):
            if len(options) > 1:
                select(text.player(index), options, own, partial(asked.go, side))
            else:
                Tag("span", "who", names[index])

    with frame.page(text("Head to head"), back="/history/standings", width="wide"):
        with frame.bar:
            asked.select_period()
        asked.date_fields()
        with Tag("div", "felt duel"):
            choose("a", a, b, 0)
            Tag("span", "note", text("Games won"))
            choose("b", b, a, 1)
            _score(frame, found, names, colours)
        if found:
            _figures(frame, found, rules or next(iter(rule_sets)), colours)
        with Tag("div", "filters"):
            asked.select("rules", text("Rules"), rule_sets, {"": text("All rules")})
            if len(players) > 2:
                asked.select("with", text("Players"), {"": text("All games"), ALONE: text("Just the two")})


def _figures(frame: Frame, found: Rivalry, rules: str, colours: list[int]) -> None:
    text = frame.text
    with Tag("div", "side-by-side"):
        if len(found.lead) > 1:
            with panel(text("The lead"), "lead"):
                lead_chart(text("The lead"), [(text.date(at), lead) for at, lead in found.lead], colours)
        yahtzees = text("{box}s", box=text.row(rules, rule_set(rules).yahtzee.key))
        with Tag("ul", "panel versus"):
            for left, label, right in versus(text, found, yahtzees):
                with Tag("li"):
                    _figure(left, colours[0])
                    Tag("span", "note", label)
                    _figure(right, colours[1])


def _score(frame: Frame, found: Rivalry | None, names: tuple[str, str], colours: list[int]) -> None:
    text, wins = frame.text, [side.wins for side in found.sides] if found else [0, 0]
    Tag("b", text=str(wins[0]), props={"data-colour": colours[0]})
    ties = found.ties if found else 0
    Tag("span", "note", text.plural("including {n} tie", "including {n} ties", ties) if ties else "–")
    Tag("b", text=str(wins[1]), props={"data-colour": colours[1]})
    if not found:
        Tag("p", "note across", text("No finished game fits this choice."))
        return
    winner = {1: 0, -1: 1}  # the side, by the outcome for the first
    said = ", ".join(names[winner[outcome]] if outcome else text("Tied") for outcome in found.last)
    with Tag("p", "form-line across", props={"role": "img", "aria-label": f"{text('Recent form')}: {said}"}):
        for outcome in found.last:
            Tag("i", props={"data-colour": colours[winner[outcome]], "data-won": ""} if outcome else None)
    Tag("p", "note across", streak_line(text, found, names))


def _figure(figure: Figure, colour: int) -> None:
    props = {"data-colour": colour, "data-top": flag(figure.leads)}
    if record := figure.record:
        link(sheet_address(record.match, record.game), figure.shown, "opens", props)
    else:
        Tag("span", text=figure.shown, props=props)
