"""The routes, and how the server is run."""

import hashlib
from collections.abc import Awaitable, Callable

from nicegui import Client, app, ui
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ...game.codes import clean_code
from ...rules import Reason, Refused
from ...scoreboard import Registry
from ...text import Text
from ..history.add_result import add_page, edit_page
from ..history.bin import bin_page
from ..history.data import clear_page, data_page
from ..history.downloads import backup_file, games_file, games_workbook, standings_file, standings_workbook
from ..history.games import history_page
from ..history.importing import import_page
from ..history.match import past_match_page
from ..history.people import people_page
from ..history.review import review_page
from ..history.rivals import rivals_page
from ..history.standings import shared_standings_page, standings_page
from ..history.stats import stats_page
from ..members.invitation import invitation_page
from ..members.scoreboard import scoreboard_page
from ..night.board import BOARD, board_page
from ..night.organising import night_page, ranking_file
from ..night.setup import new_night_page
from ..page.code import join_page
from ..page.frame import Frame
from ..page.in_app import warn_in_app
from ..page.taps import SECONDS_PAGES_ARE_KEPT, receive_tap
from ..play.daily import daily_page
from ..play.open_matches import matches_page
from ..play.opening import home_page, match_page, table_page
from ..play.practice import practice_page
from ..play.rules import rules_page
from ..play.setup import setup_page
from ..server import home_screen
from ..server.assets import ASSETS, STATIC
from ..server.before_sessions import BeforeSessions, health, lasting, robots
from ..server.erased import forget_erased
from ..server.guards import page_was_left
from ..server.internals import adapt_nicegui, on_socket
from ..server.localhost import Localhost
from ..server.plain import plain_page, text_of
from ..server.site import Site
from ..server.strangers import Uninvited, need_invitation, strangers_page
from ..server.visitor import Server, Visitor

Page = Callable[..., Awaitable[Response | None]]
Download = Callable[[Visitor], Awaitable[Response]]


async def long_code_page(frame: Frame, token: str) -> Response | None:
    """Open an invitation, or a table whose code is as long as one. A typed code cannot tell which."""
    if frame.device.registry.link(clean_code(token), "seat"):
        return await table_page(frame, token)
    await invitation_page(frame, token)
    return None


DOWNLOADS: dict[str, Download] = {
    "/history/backup.json": backup_file,
    "/history/games.csv": games_file,
    "/history/games.xlsx": games_workbook,
    "/history/standings.csv": standings_file,
    "/history/standings.xlsx": standings_workbook,
}
PAGES: dict[str, Page] = {
    "/": home_page,
    "/match/{match_id}": match_page,
    "/matches": matches_page,
    "/daily": daily_page,
    "/practise": practice_page,
    "/new": setup_page,
    "/rules/{key}": rules_page,
    "/join": join_page,
    "/table/{code}": table_page,
    "/link/{token}": invitation_page,
    "/invite/{token}": long_code_page,
    "/scoreboard": scoreboard_page,
    "/standings/{token}": shared_standings_page,
    "/night/new": new_night_page,
    "/night/{night_id}": night_page,
    "/night/{night_id}/ranking.csv": ranking_file,
    BOARD + "{token}": board_page,
    "/people": people_page,
    "/history": history_page,
    "/history/add": add_page,
    "/history/clear": clear_page,
    "/history/data": data_page,
    "/history/deleted": bin_page,
    "/history/import": import_page,
    "/history/rivals": rivals_page,
    "/history/standings": standings_page,
    "/history/stats": stats_page,
    "/history/{match_id}": past_match_page,
    "/history/{match_id}/edit": edit_page,
    "/history/{match_id}/review/{game}": review_page,
}

COOKIE_DAYS = 400  # the most that browsers allow; every visit renews it
UPKEEP_SECONDS = 1


def serve(registry: Registry, site: Site, secret: str) -> Server:
    """Run until the server is stopped."""
    server = Server(registry, site)
    localhost = Localhost(server)
    registry.invite_only = site.invite_only
    for path, download in DOWNLOADS.items():
        _add_download(server, path, download)
    for path, page in PAGES.items():
        _add_page(server, localhost, path, page)
    home_screen.add_routes(server, secret)
    app.post("/left/{page}")(page_was_left)
    app.add_static_files("/static", STATIC, max_cache_age=0)
    app.add_exception_handler(404, lambda request, _: _not_found(text_of(request)))
    on_socket("tap", receive_tap)
    on_socket("alive", lambda _: None)  # the script's ping; Socket.IO acknowledges it
    app.timer(UPKEEP_SECONDS, lambda: registry.ledger.upkeep(lambda: forget_erased(registry.ledger)))
    answers = {"/health": health(registry), "/robots.txt": robots, home_screen.WORKER: home_screen.worker}
    answers |= {asset.path: lasting(asset) for asset in ASSETS}
    adapt_nicegui(lambda rest: BeforeSessions(rest, answers, site.public_url))
    ui.run(
        host=site.host,
        port=site.port,
        show=False,  # it would open 127.0.0.1, where the banner says localhost
        reload=False,
        show_welcome_message=False,
        tailwind=False,
        dark=None,
        viewport="width=device-width, initial-scale=1, viewport-fit=cover",
        favicon=(STATIC / "icon.svg").read_text("utf-8"),
        reconnect_timeout=30,  # it sets how soon a silent connection counts as lost
        access_log=False,  # an address may hold a token
        storage_secret=secret,
        session_middleware_kwargs={
            # Cookies ignore ports, so the name is this data folder's own.
            "session_cookie": f"yahtzee_{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
            "max_age": COOKIE_DAYS * 86400,
            "https_only": (site.public_url or "").startswith("https:"),
        },
        ws_per_message_deflate=False,  # Updates are small, and each connection would hold a compressor.
        timeout_graceful_shutdown=2,  # a stalled phone must not hold up Ctrl-C
    )
    return server


def _add_page(server: Server, localhost: Localhost, path: str, page: Page) -> None:
    @ui.page(path, response_timeout=60, reconnect_timeout=SECONDS_PAGES_ARE_KEPT)
    async def build(request: Request, client: Client) -> Response | None:
        async def draw(visitor: Visitor) -> Response | None:
            if not server.lobby.admit(client, visitor.known):
                app.storage.browser.clear()  # with a cookie, its next try would count as a known browser's
                busy = visitor.text("The server is busy. This page will try again in a moment.")
                return plain_page(visitor.text, busy, 503, retry=3)
            warn_in_app(frame := Frame(visitor))
            return await page(frame, **request.path_params)

        visitor = Visitor(server, request)
        response = localhost.redirect(visitor) or await _answer(visitor, draw)
        if response and not client.is_deleted:
            client.delete()
        return response


def _add_download(server: Server, path: str, download: Download) -> None:
    @app.get(path, response_model=None)
    async def send(request: Request) -> Response | None:
        return await _answer(Visitor(server, request), download)


async def _answer(visitor: Visitor, respond: Page) -> Response | None:
    """Return what `respond` gives this visitor, or a plain page that says why they cannot have it."""
    try:
        visitor.open_device()
        need_invitation(visitor)
        return await respond(visitor)
    except Uninvited as uninvited:
        return strangers_page(visitor, uninvited)
    except HTTPException as error:
        if error.status_code == 303:
            return Response(status_code=303, headers=error.headers)
        return _not_found(visitor.text)
    except Refused as refusal:
        status, retry = (403, None) if refusal.reason in (Reason.RUNNER_ONLY, Reason.UNINVITED) else (503, 3)
        return plain_page(visitor.text, visitor.text.refusal(refusal), status, retry)


def _not_found(text: Text) -> Response:
    return plain_page(text, text("There is nothing at this address."), 404)
