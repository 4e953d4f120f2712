"""Opening this computer's browser."""

import ctypes
import os
import sys
import webbrowser


def open_in_browser(url: str) -> bool:
    """Open the URL in a browser that does not inherit the single-file program's own libraries."""
    if unpacked := getattr(sys, "_MEIPASS", None):
        if sys.platform == "win32":
            os.add_dll_directory(unpacked)  # Later imports need the folder, and no child inherits this.
            ctypes.windll.kernel32.SetDllDirectoryW(None)
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.getenv("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = original
    return webbrowser.open(url)
