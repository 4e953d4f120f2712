"""`/history/<id>`: the full sheets of one match."""

from dataclasses import replace

from nicegui import ui
from starlette.exceptions import HTTPException

from ...store.copies import Copy
from ...table.archive import in_ledger, resume
from ...views.result import ranking, winners
from ...views.scene import Looking, Scene
from ...views.sheet import sheet_view
from ...views.summary import summary_of
from ..components import rankings
from ..components.elements import Button, Live, Tag, link
from ..components.sheet import sheet
from ..frame import Frame
from .history import ask_delete


async def find_copy(frame: Frame, match_id: str) -> Copy:
    """One of the visitor's own matches. The table's copy is the newest, if it is there."""
    if match_id == frame.visitor.table.match.id:
        return Copy(frame.visitor.table.match)
    if copy := await in_ledger(frame.visitor.history.copy, match_id):
        return copy
    raise HTTPException(404)


async def match_page(frame: Frame, match_id: str) -> None:
    match, own_seat = await find_copy(frame, match_id)
    text, scene = frame.text, Scene(match, frame.text, live=False)
    summary = summary_of(scene)
    with frame.page(summary.when, back="/history"):
        with Tag("div", "about"):
            Tag("span", text=" · ".join([summary.rules, *filter(None, match.names if match.solo else ())]))
            for tag in summary.tags:
                Tag("span", "tag", tag)
        if not match.solo and match.results:
            with Tag("div", "panel standings"):
                title = winners(scene, match.results) if match.over else text("Match")
                rankings.ranking(ranking(scene, title, match.results))
        with Tag("div", "sheets"):
            for index in [0] if match.solo else range(len(match.games)):
                _sheet(replace(scene, looking=Looking(index, 0)), index)
        with Tag("div", "data-buttons"):
            for number, game in enumerate(match.games, 1):
                if game.finished:
                    label = text("Review game {n}", n=number) if match.length > 1 else text("Review the game")
                    link(f"/history/{match.id}/review/{number}", label)
            if not match.over and own_seat is None:
                Button(lambda: _ask_resume(frame, match.id), "button primary", text("Play on"))
            Tag("button", "button", text("Print")).on("click", js_handler="() => print()")
            Button(lambda: ask_delete(frame, match.id), "button warning", text("Delete"))


def _sheet(scene: Scene, index: int) -> None:
    title = scene.text("Score sheet") if scene.match.solo else scene.text("Game {n}", n=index + 1)
    with Tag("section"):
        if not scene.match.solo and scene.match.length > 1:
            coached = " · " + scene.text("coached") if scene.match.games[index].coached else ""
            Tag("h2", text=title + coached)
        sheet([Live(column) for column in sheet_view(scene).columns], title)


def _ask_resume(frame: Frame, match_id: str) -> None:
    visitor, text, table = frame.visitor, frame.text, frame.visitor.table

    def accept() -> None:
        resume(table, match_id, visitor.now())
        ui.navigate.to("/")

    replaces = table.match.in_progress and match_id != table.match.id
    frame.dialog.ask(
        text("Pick this match up again?"),
        text("The match in play stays in the history, where you can pick it up again.") if replaces else "",
        text("Play on"),
        accept,
    )
