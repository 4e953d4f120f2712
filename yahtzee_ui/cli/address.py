"""The data folder's note of where its server was last started."""

import contextlib
import json
from dataclasses import asdict, replace
from typing import Any

from ..store.folder import Folder
from ..ui.server.site import Site

Flags = dict[str, Any]  # These are the fields of `Site` that the command line gave.


def note_site(folder: Folder, site: Site) -> None:
    with contextlib.suppress(OSError):
        folder.address.write_text(json.dumps(asdict(site)), "utf-8")


def site_for_links(folder: Folder, flags: Flags) -> Site:
    """Return where a printed link should lead: to the server as it was last started, unless flags differ."""
    return replace(last_site(folder) or Site(), **flags)


def last_site(folder: Folder) -> Site | None:
    try:
        return Site(**json.loads(folder.address.read_text("utf-8")))
    except (OSError, ValueError, TypeError):
        return None
