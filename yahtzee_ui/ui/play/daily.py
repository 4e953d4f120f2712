"""`/daily`: the card with today's dice, and once it is played, how everyone did."""

from datetime import datetime

from ... import coach
from ...game import Match
from ...rules import rule_set
from ...scoreboard import daily
from ...scoreboard.thinking import think
from ...views.review import shown_loss
from ..page.frame import Frame
from ..widgets.elements import Tag, hero, link, panel
from ..widgets.fields import copy_button
from ..widgets.lists import link_row
from .page import PlayPage


async def daily_page(frame: Frame) -> None:
    text = frame.text
    if card := frame.device.todays_card(frame.now()):
        note = "" if card.match.in_progress else text("The same dice for everyone. One try, and no undo")
        PlayPage(frame, card, "", note)
    else:
        _results(frame)


def _results(frame: Frame) -> None:
    text, home, me = frame.text, frame.scoreboard, frame.people.owner
    day = daily.today(home, frame.now())
    games, run = daily.finished(home, day), daily.run_of_days(home, me, day)
    mine = next((each for each in games if frame.people.at(each.seats[0]).id == me.id), None)
    in_a_row = text.plural("{n} day in a row", "{n} days in a row", run)
    rules = text.rules(day.rules) if day.rules else ""
    date = text.date_as(datetime.fromisoformat(day.date), "MMMd")

    def row(match: Match, value: str) -> None:
        person = frame.people.at(match.seats[0])
        address = f"/history/{match.id}/review/1" if match.rule_set.has_coach else f"/history/{match.id}"
        link_row(address, text.person(frame.people, person), value, colour=person.colour)

    async def ask_the_coach() -> None:
        total = await think(day.rules, daily.coachs_total, day)
        lost = [shown_loss(await think(day.rules, coach.review, each.game, 0)) for each in games]
        with coached:
            Tag("p", "panel", text("The coach scored {total} with these dice.", total=total))
            with panel(text("Fewest points given up")):
                for points, match in sorted(zip(lost, games, strict=True), key=lambda pair: pair[0]):
                    row(match, text.loss(points))

    title = text("Today’s dice")
    with frame.page(title, "/", width="narrow"):
        if mine:
            with hero(me.colour):
                Tag("h2", text=f"{rules} · {date}")
                Tag("p", "answer", str(mine.results[0]))
                Tag("p", "badge", in_a_row)
            line = f"🎲 {title} · {rules} · {date}\n{text.points(mine.results[0])} · {in_a_row}"
            share = copy_button(text, line, text("Share the result"), "button primary", share=True)
            share.set_props({"data-action": "share"})
        else:
            Tag("p", "panel nothing", text("You have had your try today."))
        if any(each is not mine for each in games):
            with panel(text("Today’s scores")):
                for match in games:
                    row(match, str(match.results[0]))
        coached = Tag("div", "stack")
        if games and day.rules and rule_set(day.rules).has_coach:
            frame.later(ask_the_coach())
            link("/practise", text("Practise your mistakes"))
        midnight = f"{day.ends.astimezone(frame.visitor.zone):%H:%M}"
        Tag("p", "note", text("New dice at {time}.", time=midnight))
