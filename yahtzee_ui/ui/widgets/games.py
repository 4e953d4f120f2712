"""Past games as compact rows in their people's colours."""

from collections.abc import Iterable

from ...views.games import Row, Scored
from .elements import Tag, flag, link
from .people import who


def scored(player: Scored) -> None:
    with Tag("span", "scored", props={"data-colour": player.colour, "data-top": flag(player.won)}):
        who(player.name, player.colour)
        Tag("b", text=player.score)


def game_rows(rows: Iterable[Row]) -> None:
    with Tag("div", "panel game-rows"):
        for row in rows:
            with link(row.address, "", "match opens") if row.address else Tag("div", "match"):
                Tag("b", "day", row.day, {"data-under": row.under_day})
                with Tag("span", "totals-line"):
                    for player in row.players:
                        scored(player)
                if row.remark:
                    Tag("small", text=row.remark)
