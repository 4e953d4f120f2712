"""The styles, scripts and icons. Each address changes with its content, so browsers may keep it for good."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

STATIC = Path(__file__).parent.parent / "static"
STYLES = (
    "base",
    "icons",
    "play",
    "board",
    "tray",
    "dice",
    "dialogs",
    "pages",
    "history",
    "matches",
    "apart",
    "night",
    "import",
    "print",
)
SCRIPTS = ("connection", "echo", "ahead", "dice", "taps", "keys", "dialogs", "device", "turns")


class Asset(NamedTuple):
    path: str
    content: bytes
    kind: str


def _joined(kind: str, *names: str) -> Asset:
    content = b"\n".join((STATIC / name).read_bytes() for name in names)
    return Asset(f"/static/{hashlib.sha256(content).hexdigest()[:8]}{Path(names[0]).suffix}", content, kind)


STYLE = _joined("text/css", *(f"styles/{name}.css" for name in STYLES))
SCRIPT = _joined("text/javascript", *(f"scripts/{name}.js" for name in SCRIPTS))
ICONS = {size: _joined("image/png", f"icon-{size}.png") for size in (192, 512)}
ASSETS = (STYLE, SCRIPT, *ICONS.values())
PAPER, DARK_PAPER = re.findall(r"--paper: (#\w+)", (STATIC / "styles/base.css").read_text("utf-8"))
