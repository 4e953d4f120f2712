"""Flags, and the environment variables that stand in for them."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from ..store.folder import Folder, is_on_the_network
from ..text.system import text
from ..ui.server.site import EVERY_INTERFACE, Site, app_version
from . import housekeeping
from .start import start
from .window import failures_kept_on_screen


@failures_kept_on_screen()
def main() -> None:
    options = _options()
    # A name or path must not crash a console that lacks its letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    folder = Folder(options.data_dir.expanduser().resolve())
    if is_on_the_network(folder.path):
        sys.exit(
            text(
                "{folder} is on the network, where scores are not safe. Choose another with --data-dir.",
                folder=folder.path,
            )
        )
    flags = {field.name: value for field in fields(Site) if (value := getattr(options, field.name, None))}
    with contextlib.suppress(KeyboardInterrupt):
        match options.command:
            case "recover":
                housekeeping.recover(folder, options.id, flags)
            case "invite":
                housekeeping.invite(folder, flags)
            case "scoreboards":
                housekeeping.list_scoreboards(folder)
            case "remove":
                housekeeping.remove(folder, options.id, options.yes)
            case "backup":
                housekeeping.back_up(folder, Folder(options.folder.expanduser().resolve()))
            case _:
                start(folder, flags, open_browser=not options.no_browser)


def _options() -> argparse.Namespace:
    """Read the flags. An environment variable stands in for each that is not given."""
    parser = _parser()
    options = parser.parse_args()
    readers: dict[str, Callable[[str], object]] = {
        "host": str,
        "port": _port,
        "data_dir": Path,
        "public_url": _origin,
        "no_browser": _switch,
        "invite_only": _switch,
    }
    for name, read in readers.items():
        variable = f"YAHTZEE_{name.upper()}"
        if not getattr(options, name, None) and (value := os.getenv(variable)):
            try:
                setattr(options, name, read(value))
            except argparse.ArgumentTypeError as error:
                parser.error(f"{variable}: {error}")
    options.data_dir = options.data_dir or platformdirs.user_data_path("yahtzee-ui", appauthor=False)
    return options


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="yahtzee-ui",
        description="A Yahtzee scoreboard for real dice.",
        epilog="A variable such as YAHTZEE_DATA_DIR or YAHTZEE_NO_BROWSER=1 stands in for its flag.",
    )
    parser.add_argument("--version", action="version", version=f"yahtzee-ui {app_version()}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--invite-only", action="store_true", help="keep out devices that were not invited")
    parser.set_defaults(data_dir=None)
    commands = parser.add_subparsers(dest="command")
    recovery = commands.add_parser("recover", help="print a link that lets one browser run a scoreboard")
    recovery.add_argument("id", nargs="?", help="as `scoreboards` lists it; not needed if there is one")
    commands.add_parser("invite", help="print a link that starts a new scoreboard")
    commands.add_parser("scoreboards", help="list the scoreboards here, with their ids")
    removal = commands.add_parser("remove", help="remove a scoreboard and its games; stop the server first")
    removal.add_argument("id", help="as `scoreboards` lists it")
    removal.add_argument("--yes", action="store_true", help="do not ask")
    backup = commands.add_parser("backup", help="copy the data folder, even while the server runs")
    backup.add_argument("folder", type=Path, help="a new or empty folder")
    for each in (parser, *commands.choices.values()):  # these may stand before or after a command
        group = each.add_argument_group("where", argument_default=argparse.SUPPRESS)
        group.add_argument(
            "--host", help=f"the address to listen on (default: {EVERY_INTERFACE}, for phones)"
        )
        group.add_argument(
            "--port", type=_port, help=f"the port to listen on (default: the first free one from {Site.port})"
        )
        group.add_argument("--public-url", type=_origin, help="the address that links carry, behind a proxy")
        group.add_argument(
            "--data-dir", type=Path, help="where scores are kept (default: your user data folder)"
        )
    return parser


def _port(value: str) -> int:
    if not (value.isascii() and value.isdigit() and 1 <= int(value) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(value)


def _switch(value: str) -> bool:
    if value not in ("0", "1"):
        raise argparse.ArgumentTypeError("a switch is 1 for on, or 0 for off")
    return value == "1"


def _origin(value: str) -> str:
    with contextlib.suppress(ValueError):  # a bad port, or a name that no host can have
        url = urlsplit(value)
        is_bare = not (url.path.strip("/") or url.query or url.fragment or url.username)
        if (
            url.scheme in ("http", "https")
            and is_bare
            and url.port != 0
            and (url.hostname or "").encode("idna")
        ):
            return f"{url.scheme}://{url.netloc}"
    raise argparse.ArgumentTypeError("give a scheme and host with no path, such as https://dice.example.org")
