"""What the history's pages share: their tabs, and finding a past match."""

import contextlib
from collections.abc import Callable, Iterator

from starlette.exceptions import HTTPException

from ...game import Match
from ...game.line_up import without_waiting
from ...stats import statistics
from ...store import entries
from ...store.entries import Entry
from ...text import C_
from ...views.scene import Scene
from ..page.frame import Frame
from ..page.membership import switcher, title_of
from ..widgets.elements import Button, Tag, link, named

STANDINGS, STATISTICS = "/history/standings", "/history/stats"


@contextlib.contextmanager
def tabbed_page(frame: Frame, title: str, on_search: Callable[[], object] | None = None) -> Iterator[None]:
    """Open a page under the tabs. Someone who plays alone has statistics there in place of standings."""
    text, here = frame.text, frame.path
    is_alone = here != STANDINGS and len(frame.scoreboard.read(statistics.players, frame.people)) == 1
    figures = STATISTICS if is_alone else STANDINGS
    tabs = {
        "/history": text(C_("tab", "Games")),
        figures: text("Statistics") if is_alone else text("Standings"),
        "/people": text("People"),
        "/history/data": text(C_("tab", "Data")),
    }
    with frame.page(title, width="wide"):
        if here == "/history":
            with frame.bar:
                link("/history/add", text(C_("beside a plus", "Add a result")), "text-link icon plus")
        with Tag("div", "tab-row for-screen"):
            with Tag("nav", "choices history-tabs"):
                for href, label in tabs.items():
                    is_current = href == (here if here in tabs else figures)
                    link(href, label, "choice", {"aria-current": "page" if is_current else None})
            if on_search:
                Button(on_search, "icon-button icon search", props=named(text("Find games")))
        switcher(frame, here)
        if here == "/people":
            with Tag("div", "scoreboard-bar for-screen"):
                is_named = frame.scoreboard.is_shared and len(frame.device.scoreboards) == 1
                Tag("b", "who", title_of(frame, frame.scoreboard) if is_named else "")
                link("/scoreboard", text("Members and links"), "text-link")
        yield


async def find_entry(frame: Frame, match_id: str) -> Entry:
    """Find a match, even in the bin. One that was deleted for good leads to the list of games."""
    if entry := await frame.scoreboard.ask(entries.get, match_id):
        if entry.match.day and (entry.version_of or match_id) in frame.device.hidden_ids():
            raise HTTPException(303, headers={"Location": "/daily"})
        return entry
    is_gone = frame.scoreboard.read(entries.exists, match_id)
    raise HTTPException(303 if is_gone else 404, headers={"Location": "/history"})


def sheet_address(match_id: str, game: int) -> str:
    return f"/history/{match_id}" + (f"?game={game + 1}" if game else "")


def past_scene(frame: Frame, match: Match) -> Scene:
    return Scene(match=without_waiting(match), people=frame.people, text=frame.text, live=False)
