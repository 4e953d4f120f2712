"""`/night/<id>`: the organiser's page, with a round's tables and the ranking."""

from functools import partial
from operator import itemgetter
from textwrap import wrap

from starlette.responses import Response

from ...game.codes import SHORT_CODE
from ...game.night import unfinished
from ...views.night import progress, ranks, table_view
from ..history.downloads import DOWNLOAD, csv_file
from ..page.frame import Frame
from ..page.phone_link import show_link
from ..widgets.elements import Button, Part, Tag, flag, link, local_button, panel, whole
from ..widgets.fields import choice, select
from ..widgets.pictures import qr_code
from ..widgets.ranks import rank_list
from .board import BOARD
from .changes import Changes
from .following import FollowedNight
from .setup import LENGTHS


async def night_page(frame: Frame, night_id: str) -> None:
    NightPage(frame, FollowedNight(frame, frame.scoreboard, night_id))


async def ranking_file(frame: Frame, night_id: str) -> Response:
    live = FollowedNight(frame, frame.scoreboard, night_id)
    headings = ["rank", "person", "total", *(f"round_{n + 1}" for n in range(len(live.played)))]
    rows = ([each.place, each.person.name, each.points, *each.rounds] for each in live.places)
    return csv_file(frame.visitor, "night", headings, rows)


class NightPage:
    def __init__(self, frame: Frame, live: FollowedNight) -> None:
        self.frame, self.live, self.text, text = frame, live, frame.text, frame.text
        self.changes = changes = Changes(frame, live)
        self.chosen: int | None = None  # the round that is shown, if it is not the latest
        with frame.page(live.night.name, back="/history", width="wide"), Tag("div", "night") as self.layout:
            with Tag("div", "stack"):
                self.behind = Part(self._draw_behind, whole)
                # The scores change at every turn, and must not take a button from under a finger.
                self.round = Part(self._draw_round, itemgetter(0))
                with panel(text("The board for a TV"), "stack for-screen"):
                    self.board = Part(lambda part: show_link(frame, BOARD + part.view, "board-url"), whole)
                with Tag("div", "data-buttons"):
                    self.length = Part(self._draw_length, whole)
                    link(f"/night/{live.night.id}/ranking.csv", text("Export as CSV"), props=DOWNLOAD)
                    Button(changes.delete_night, "button warning", text("Delete"), {"data-action": "delete"})
            with Tag("section", "panel for-screen"):
                self.progress = Tag("h2")
                self.ranking = rank_list(text("still playing"), turns=False)
        live.follow(self._show, gone="/history")

    @property
    def number(self) -> int:
        """Return the round that is shown. A round that was chosen may have been taken back since."""
        latest = len(self.live.played) - 1
        return latest if self.chosen is None else min(self.chosen, latest)

    def _show(self) -> None:
        live, text, night, number = self.live, self.text, self.live.night, self.number
        tables = [
            each and (each.match.id, each.table.code, each.match.begun, each.match.game.end)
            for each in live.tables[number]
        ]
        views = [table_view(at, match, live.people, text) for at, match in enumerate(live.played[number])]
        shape = number, len(night.rounds), night.length, night.rounds[number].rules, tables
        self.round.view = shape, views  # Only a change of the shape draws the buttons anew.
        self.behind.view = [each for each, _ in unfinished(live.played) if each < number] or None
        self.ranking.view, self.progress.text = ranks(live.places, text), progress(night, live.played, text)
        self.layout.set_props({"data-over": flag(live.is_over)})
        self.board.view, self.length.view = self.changes.organiser().board_code(), night.length

    def _choose(self, number: int) -> None:
        self.chosen = number if number < len(self.live.played) - 1 else None
        self._show()

    def _draw_behind(self, part: Part) -> None:
        """Lead to the first earlier round that has unfinished tables, since the podium waits for them."""
        text, number = self.text, part.view[0]
        said = text.plural(
            "{n} table has not finished", "{n} tables have not finished", part.view.count(number)
        )
        label = f"{text('Round {n}', n=number + 1)} · {said}"
        Button(partial(self._choose, number), "button warning opens for-screen", label)

    def _draw_round(self, part: Part) -> None:
        live, text, changes, number = self.live, self.text, self.changes, self.number
        drawn, rules = len(live.played), text.rules(live.night.rounds[number].rules)
        with Tag("div", "choices wrapping for-screen"):
            for each in range(drawn if drawn > 1 else 0):
                choice(partial(self._choose, each), text("Round {n}", n=each + 1), each == number)
        Tag("h2", text=f"{text('Round {n}', n=number + 1)} · {rules}")
        with Tag("div", "night-tables"):
            for index in range(len(live.played[number])):
                self._draw_table(part, index)
        if number == drawn - 1 and drawn < live.night.length:
            label, hook = text("Draw round {n}", n=drawn + 1), {"data-action": "next-round"}
            is_due = all(match.over for match in live.played[number] if match)
            classes = "button for-screen primary" if is_due else "button for-screen"
            Button(partial(changes.next_round, drawn), classes, label, hook)
        with Tag("div", "data-buttons"):
            begun = [bool(match and match.begun) for match in live.played[number]]
            if not all(begun):
                local_button("() => print()", text("Print the draw"))
                Button(partial(changes.swap, number), "button", text("Swap two people"))
            if not any(begun):
                Button(partial(changes.set_rules, number), "button", text("This round’s rules"))
                Button(partial(changes.draw_again, number), "button", text("Draw again"))
            Button(changes.add, "button", text("Add a latecomer"), {"data-action": "add-player"})
            Button(changes.let_leave, "button", text("Someone leaves"))

    def _draw_table(self, part: Part, index: int) -> None:
        text, number = self.text, self.number
        table, changes = self.live.tables[number][index], self.changes
        code, is_over = table.table.code if table else "", bool(table and table.match.over)
        url = code and self.frame.url_of(f"/table/{code}")
        with Tag("section", "panel", props={"data-table": index + 1, "data-value": url}):
            for tag, field in (("h3", "title"), ("small", "state"), ("p", "names")):
                part.bind(Tag(tag), field, of=lambda view: view[1][index])
            if url and not is_over:
                with Tag("figure"):
                    qr_code(url, text)
                    Tag("figcaption", "lines", "\n".join(wrap(code, SHORT_CODE)))
            with Tag("div", "row-buttons for-screen"):
                if not (url or is_over):
                    Button(partial(changes.reopen, number, index), "button small", text("Open again"))
                if table and table.match.begun:
                    link(f"/history/{table.match.id}", text("Scores"), "button small")
                if table and not (is_over and table.match.game.turns):
                    drawn = self.live.night.rounds[number].tables[index]
                    enter = partial(changes.enter_totals, drawn, text("Table {n}", n=index + 1))
                    Button(enter, "button small", text("Type the totals"))

    def _draw_length(self, part: Part) -> None:
        def choose(length: int) -> None:
            # The list is drawn anew with the old number, which stays if the change is refused.
            old, part.view = part.view, None
            part.view = old
            self.changes.organiser().set_length(length)

        with Tag("label", "over", self.text("Rounds")):
            select(self.text("Rounds"), LENGTHS, part.view, choose)
