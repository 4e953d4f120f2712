"""A game night for a crowd: its set-up, the organiser's page, and the board for a TV."""

from collections.abc import Awaitable, Callable

from starlette.responses import Response

from .board import BOARD, board_page
from .organising import night_page, ranking_file
from .setup import setup_page

PAGES: dict[str, Callable[..., Awaitable[Response | None]]] = {
    "/night/new": setup_page,
    "/night/{night_id}": night_page,
    "/night/{night_id}/ranking.csv": ranking_file,
    BOARD + "{token}": board_page,
}
