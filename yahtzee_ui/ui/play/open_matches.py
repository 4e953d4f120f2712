"""`/matches`: the open matches, first those that wait for this device."""

from ...scoreboard import OpenMatch, daily
from ...text import N_
from ...views.games import Scored
from ...views.scene import Scene
from ..page.frame import Frame
from ..page.membership import switcher
from ..widgets.elements import Part, Tag, link, whole
from ..widgets.games import scored
from .apart import nudge

YOURS, WAITING, OTHERS = N_("Your turn"), N_("Waiting"), N_("At other tables")


async def matches_page(frame: Frame) -> None:
    text, device = frame.text, frame.device
    followed: list[OpenMatch] = []

    def look() -> None:
        listed = device.open_matches()
        for each in listed:
            if each not in followed:
                followed.append(each)
                frame.follow(each, look)
        part.view = [(each, each.match.id, each.match.revision, _group(frame, each)) for each in listed]

    def draw(part: Part) -> None:
        if not any(each.match.day for each, *_ in part.view):
            _todays_dice(frame)
        for group in (YOURS, WAITING, OTHERS):
            if rows := [each for each, *_, its_group in part.view if its_group == group]:
                Tag("h2", text=text(group))
                for each in rows:
                    with Tag("div", "with-nudge"):
                        _row(frame, each, group == YOURS)
                        if group == WAITING and each.match.apart:
                            nudge(frame, each, "button small")
        if not part.view:
            Tag("p", "panel nothing", text("No match is open."))

    with frame.page(text("Open matches"), width="narrow"):
        switcher(frame, "/matches")
        part = Part(draw, whole)
        link("/new", text("New match"), "button primary")
    look()
    frame.follow(frame.scoreboard, look)


def _todays_dice(frame: Frame) -> None:
    text, home, people = frame.text, frame.scoreboard, frame.people
    games = daily.finished(home, daily.today(home, frame.now()))
    scores = (f"{text.person(people, people.at(each.seats[0]))} {each.results[0]}" for each in games)
    is_due = not daily.has_finished(home, people.owner, frame.now())
    with link("/daily", "", _panel(is_due)):
        Tag("b", text=text("Today’s dice"))
        Tag("small", text=" · ".join(scores) or text("The same dice for everyone. One try, and no undo"))


def _panel(is_due: bool) -> str:
    return "panel open-match opens felt" if is_due else "panel open-match opens"


def names_at(frame: Frame, open_match: OpenMatch) -> str:
    scene = _scene(frame, open_match)
    return ", ".join(map(scene.name, range(len(scene.match.seats))))


def _scene(frame: Frame, open_match: OpenMatch) -> Scene:
    people = frame.people if open_match.home is frame.scoreboard else open_match.home.people("guest")
    return Scene(match=open_match.match, people=people, text=frame.text, host=False, live=False)


def _group(frame: Frame, open_match: OpenMatch) -> str:
    device = frame.device.id
    if open_match.waits_for(device) or (open_match.is_host(device) and open_match.match.game.end):
        return YOURS
    has_given_up = open_match.match.apart and open_match.seat_of(device) not in open_match.match.playing
    return WAITING if open_match.has_place(device) and not has_given_up else OTHERS


def _row(frame: Frame, open_match: OpenMatch, is_yours: bool) -> None:
    text, match, scene = frame.text, open_match.match, _scene(frame, open_match)
    about = [
        text("Today’s dice") if match.day else "",
        text.rules(match.rules),
        text.game(match.game_index) if match.length > 1 else "",
        "" if match.solo or match.game.end else text("{name}’s turn", name=scene.name(match.seat)),
        text("Finished") if match.game.end else text("Round {n}", n=match.round),
        text.date_as(match.played, "MMMd") if match.played.date() != frame.now().date() else "",
    ]
    props = {
        "data-match": match.id,
        "data-turn": "yours" if is_yours else None,
        "data-colour": scene.colours[match.seat],
    }
    totals = {seat: match.game.totals(seat).total for seat in match.playing}
    with link(f"/match/{match.id}", "", _panel(is_yours), props):
        with Tag("span", "totals-line"):
            for seat, total in totals.items():
                scored(
                    Scored(scene.name(seat), str(total), total == max(totals.values()), scene.colours[seat])
                )
        Tag("small", text=" · ".join(filter(None, about)))
