"""A double-click opens a console window that closes with the program, before its last message can be read."""

import contextlib
import ctypes
import os
import sys
import traceback
from collections.abc import Iterator

from ..text.system import text


@contextlib.contextmanager
def failures_kept_on_screen() -> Iterator[None]:
    """Print why the program ends and wait for Enter, if the window would otherwise close over it."""
    try:
        yield
    except (SystemExit, Exception) as failure:
        code = failure.code if isinstance(failure, SystemExit) else traceback.format_exc()
        if not code or not _would_close():
            raise
        if isinstance(code, str):
            print(code, file=sys.stderr)
        keep_on_screen()
        sys.exit(code if isinstance(code, int) else 1)


def keep_on_screen() -> None:
    """Wait for Enter, but only if the window would close."""
    if _would_close():
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            input(text("Press Enter to close this window.") + " ")


def _would_close() -> bool:
    """Say whether someone is at a console that no shell or script shares with this program."""
    # A scheduled task or a container may have a console of its own too, but wants no browser.
    unattended = "--no-browser" in sys.argv or os.getenv("YAHTZEE_NO_BROWSER") == "1"
    if unattended or not all(each and each.isatty() for each in (sys.stdin, sys.stdout)):
        return False
    # The single-file program is two processes: the first unpacks the second.
    own = {os.getpid(), os.getppid()} if getattr(sys, "frozen", False) else {os.getpid()}
    if sys.platform == "win32":
        room = (ctypes.c_ulong * 1)()
        return bool(ctypes.windll.kernel32.GetConsoleProcessList(room, len(room)) <= len(own))
    return os.getsid(0) in own
