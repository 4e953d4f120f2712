"""The three ways to a match: the home address, the match's own address, and its link."""

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from ...game.codes import clean_code
from ...scoreboard import OpenMatch, seats
from ...scoreboard.open_match import is_blank
from ...store import entries
from ..page.code import ask_code, find_by_code
from ..page.frame import Frame
from ..page.membership import NEW_LINKS, has_new_links, title_of
from ..server.guards import MOST_WATCHERS
from ..server.plain import plain_page
from ..server.strangers import Uninvited
from .apart import greet
from .joining import SeatChoice, has_to_choose
from .open_matches import names_at
from .page import PlayPage


async def home_page(frame: Frame) -> Response | None:
    device = frame.device
    open_match = device.first_match(frame.visitor.state.open_match, frame.now())
    if device.is_stranger and open_match.home is device.scoreboard:
        raise Uninvited
    return _open(frame, open_match)


async def match_page(frame: Frame, match_id: str) -> Response | None:
    text = frame.text
    if open_match := frame.device.find(match_id):
        return _open(frame, open_match)
    if frame.device.is_stranger:
        raise Uninvited
    if (entry := frame.scoreboard.read(entries.get, match_id)) and entry.deleted is None:
        return RedirectResponse(f"/history/{match_id}", 303)  # A guest's own history keeps what they played.
    return plain_page(text, text("This device has no place at that match, or the match was deleted."), 404)


async def table_page(frame: Frame, code: str) -> Response | None:
    registry, text, code = frame.device.registry, frame.text, clean_code(code)

    def shared_under(code: str) -> OpenMatch | None:
        link = registry.link(code, "seat")
        return link and registry.match(registry.scoreboard(link.scoreboard), link.subject)

    unknown = text("No table has this code. It may be mistyped, or the host may have stopped sharing.")
    found = shared_under(code)
    if not (found and found.lets_in(frame.device.id)):  # Wrong guesses from their address must not stop them.
        found = find_by_code(frame, code, shared_under, unknown)
    return _open(frame, found, code) if found else None


def _open(frame: Frame, open_match: OpenMatch, code: str = "") -> Response | None:
    device, text = frame.device, frame.text
    if open_match.home in device.scoreboards[1:]:
        device.switch_to(open_match.home)
        return RedirectResponse(f"/match/{open_match.match.id}?{frame.query}".rstrip("?"), 303)
    if open_match.match.day and not open_match.has_place(device.id):  # Nobody may watch a day's dice.
        return RedirectResponse("/daily", 303)
    if not has_to_choose(frame, open_match, code):
        seats.arrive(open_match, device.id)
        device.registry.enter_for_guests(open_match)
    elif "watch" not in frame.query and not seats.are_closed(open_match, device.id):
        SeatChoice(frame, open_match, code)
        return None
    elif len(open_match.watchers) >= MOST_WATCHERS:
        ask_code(frame, text("This table has as many watchers as it can take. Try again later."), 429)
        return None
    else:
        _count_watcher(frame, open_match)
    greet(PlayPage(frame, open_match, code, _where_we_are(frame, open_match)).viewer)
    return None


def _where_we_are(frame: Frame, open_match: OpenMatch) -> str:
    """Return what to tell a device about its scoreboard as it opens a match. Most often that is nothing."""
    text, device, match = frame.text, frame.device, open_match.match
    if last := device.hear_of_removal():
        return text("This device was removed from {name}", name=title_of(frame, last))
    if match.game.is_result:
        return text("Only the totals were entered for this game")
    seat = open_match.seat_of(device.id)
    has_news = seat is not None and any(each.change.name == match.names[seat] for each in match.unseen)
    if has_news or match.mode or open_match.home is not device.scoreboard:
        return ""  # The note would stand in place of the news.
    replaced = device.scoreboard.details.links_replaced
    if has_new_links(frame) and replaced != frame.visitor.settings.heard_of_links:
        frame.visitor.choose(heard_of_links=replaced)
        return text(NEW_LINKS)
    others = device.open_matches() if is_blank(match) else ()
    if playing := [each for each in others if each is not open_match and seats.is_in_play(each, frame.now())]:
        return text("Join from the menu. Playing now: {names}", names=names_at(frame, playing[0]))
    if len(device.scoreboards) > 1 or (device.scoreboard.is_shared and not match.begun):
        return text("Games here go to {name}", name=title_of(frame, device.scoreboard))
    return ""


def _count_watcher(frame: Frame, open_match: OpenMatch) -> None:
    """Count this watcher only while connected, so that a burst of requests cannot lock people out."""
    client, watchers = frame.client, open_match.watchers

    def arrive() -> None:
        if len(watchers - {client.id}) < MOST_WATCHERS:
            watchers.add(client.id)
        else:
            ui.navigate.reload()

    def leave() -> None:
        if not client.has_socket_connection:
            watchers.discard(client.id)

    client.on_connect(arrive)
    client.on_disconnect(leave)
    client.on_delete(lambda: watchers.discard(client.id))
