"""The board for a TV. Its link only shows."""

from operator import itemgetter

from ...game.codes import clean_code
from ...game.outcomes import is_yahtzee
from ...views.night import TableView, progress, ranks, table_view
from ..page.code import find_by_code
from ..page.frame import Frame
from ..widgets.elements import Part, Props, Tag, flag, whole
from ..widgets.people import mark
from ..widgets.pictures import confetti, dice_row
from ..widgets.ranks import paged, rank_list
from .following import FollowedNight

BOARD = "/standings/night/"  # Strangers may open what is under /standings/ on a server that is by invitation.
TABLES_ON_A_PAGE = 6
LONG_LINE_UP = 60  # The names at a table are set in smaller type beyond this many characters.
LONG_ON_A_STEP = 8  # The same holds for a name on the podium.


async def board_page(frame: Frame, token: str) -> None:
    token, registry, text = clean_code(token), frame.device.registry, frame.text
    if not (found := find_by_code(frame, token, lambda code: registry.link(code, "board"))):
        return
    home = registry.scoreboard(found.scoreboard)
    frame.follow(home, lambda: None if registry.link(token, "board") else frame.shut())
    live = FollowedNight(frame, home, found.subject)
    turns: dict[str, int] = {}  # how many the board has seen, by match, so that it cheers only new Yahtzees

    def show() -> None:
        rows, latest = ranks(live.places, text), live.played[-1]
        ranking.view, round_now.text = rows, progress(live.night, live.played, text)
        legend.set_props({"hidden": not any(row.is_playing for row in rows) or None})
        podium.view = [row for row in rows if row.is_top] if live.is_over else None
        views = [table_view(index, match, live.people, text) for index, match in enumerate(latest)]
        tables.view = None if live.is_over else views
        for match in (match for each in live.played for match in each if match):
            count, turn = len(match.game.turns), match.last_turn
            if turn and count > turns.get(match.id, count) and is_yahtzee(turn, match.rule_set):
                box = text.row(match.rules, match.rule_set.yahtzee.key)
                dice = turn.dice or ()
                cheer.view = box, live.people.name_of(match.seats[turn.seat]), dice, match.revision
            turns[match.id] = count

    with Tag("main", "tv felt"):
        with Tag("header"):
            Tag("span", "die", props={"data-pips": 5})
            Tag("h1", "who", live.night.name)
            legend = Tag("small", "under-way", text("still playing"))
            round_now = Tag("p")
        ranking = rank_list(text("still playing"))
        tables, podium = paged("tv-tables", TABLES_ON_A_PAGE, _table), Part(_podium, whole)
        cheer = Part(_cheer, whole)
    live.follow(show)


def _table(part: Part, index: int) -> Tag:
    its = itemgetter(index)

    def props(view: TableView) -> Props:
        return {"data-done": flag(view.is_done), "data-long": flag(len(view.names) > LONG_LINE_UP)}

    with part.bind(Tag("li"), props=props, of=its) as item:
        part.bind(Tag("b"), "title", of=its)
        part.bind(Tag("small"), "state", of=its)
        part.bind(Tag("p"), "names", of=its)
    return item


def _podium(part: Part) -> None:
    with Tag("ol", "podium"):
        for place in sorted({row.place for row in part.view}):
            rows = [row for row in part.view if row.place == place]
            with Tag("li", props={"data-step": place}):
                for row in rows:
                    is_long = flag(len(row.name) > LONG_ON_A_STEP)
                    Tag("p", "", row.name, {**mark(row.name, row.colour), "data-long": is_long})
                with Tag("div"):
                    Tag("b", text=str(place))
                    Tag("span", text=rows[0].value)
    confetti()


def _cheer(part: Part) -> None:
    box, name, dice, _ = part.view
    with Tag("div", "tv-cheer", props={"role": "status"}):
        if dice:
            dice_row(dice)
        Tag("b", text=f"{box}!")
        Tag("span", text=name)
