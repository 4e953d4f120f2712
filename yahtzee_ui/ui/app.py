"""The routes, and how the server is run."""

import hashlib
from collections.abc import Awaitable, Callable

from nicegui import Client, app, ui
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ..rules import Reason, Refused
from ..scoreboard import Registry
from ..text import Text
from . import home_screen
from .assets import ASSETS, STATIC
from .frame import Frame
from .front import Front, health, lasting, robots
from .guards import page_was_left
from .in_app import warn_in_app
from .internals import adapt_nicegui, on_socket
from .localhost import Localhost
from .pages.add_result import add_page, edit_page
from .pages.code import join_page
from .pages.data import clear_page, data_page
from .pages.downloads import backup_file, games_file, games_workbook, standings_file, standings_workbook
from .pages.history import history_page
from .pages.importing import import_page
from .pages.invitation import invitation_page, link_page
from .pages.match import match_page
from .pages.people import people_page
from .pages.review import review_page
from .pages.rivals import rivals_page
from .pages.rules import rules_page
from .pages.scoreboard import scoreboard_page
from .pages.setup import setup_page
from .pages.standings import shared_standings_page, standings_page
from .pages.stats import stats_page
from .pages.table import table_page
from .plain import plain_page, text_of
from .play.page import play_page
from .site import Site
from .strangers import Uninvited, need_invitation, strangers_page
from .taps import SECONDS_PAGES_ARE_KEPT, receive_tap
from .visitor import Server, Visitor

Page = Callable[..., Awaitable[Response | None]]
Download = Callable[[Visitor], Awaitable[Response]]

DOWNLOADS: dict[str, Download] = {
    "/history/backup.json": backup_file,
    "/history/games.csv": games_file,
    "/history/games.xlsx": games_workbook,
    "/history/standings.csv": standings_file,
    "/history/standings.xlsx": standings_workbook,
}
PAGES: dict[str, Page] = {
    "/": play_page,
    "/new": setup_page,
    "/rules/{key}": rules_page,
    "/join": join_page,
    "/table/{code}": table_page,
    "/link/{token}": link_page,
    "/invite/{token}": invitation_page,
    "/scoreboard": scoreboard_page,
    "/standings/{token}": shared_standings_page,
    "/people": people_page,
    "/history": history_page,
    "/history/add": add_page,
    "/history/clear": clear_page,
    "/history/data": data_page,
    "/history/import": import_page,
    "/history/rivals": rivals_page,
    "/history/standings": standings_page,
    "/history/stats": stats_page,
    "/history/{match_id}": match_page,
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
    app.timer(UPKEEP_SECONDS, registry.upkeep)
    answers = {"/health": health(registry), "/robots.txt": robots, home_screen.WORKER: home_screen.worker}
    answers |= {asset.path: lasting(asset) for asset in ASSETS}
    adapt_nicegui(lambda rest: Front(rest, answers, site.public_url))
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
        reconnect_timeout=30,  # it sets how soon a silent link counts as lost
        access_log=False,  # an address may hold a token
        storage_secret=secret,
        session_middleware_kwargs={
            # Cookies ignore ports, so the name is this data folder's own.
            "session_cookie": f"yahtzee_{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
            "max_age": COOKIE_DAYS * 86400,
            "https_only": (site.public_url or "").startswith("https:"),
        },
        ws_per_message_deflate=False,  # updates are small, and each link would hold its own compressor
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
    """What `respond` gives this visitor, or a plain page that says why they cannot have it."""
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
        status, retry = (403, None) if refusal.reason == Reason.RUNNER_ONLY else (503, 3)
        return plain_page(visitor.text, visitor.text.refusal(refusal), status, retry)


def _not_found(text: Text) -> Response:
    return plain_page(text, text("There is nothing at this address."), 404)
