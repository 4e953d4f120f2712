"""The language of the computer itself, which the console speaks."""

import ctypes
import locale
import os
import re
import sys

from .language import LANGUAGES, Text


def text(message: str, /, **gaps: object) -> str:
    """Translate a sentence for the console. Babel finds the sentences by this function's name."""
    return system_text()(message, **gaps)


def system_text() -> Text:
    """Return the first of the user's languages that the app has and the console can write, or English."""
    for name in _locales():
        found = LANGUAGES.get(re.split(r"[-_.@]", name)[0].lower())
        if found and can_print(found.language_name):
            return found
    return LANGUAGES["en"]


def _locales() -> list[str]:
    """Return the user's locales in gettext's order. A script asks for English with `LC_ALL=C`."""
    chosen = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG") or _display_language()
    if chosen in ("C", "POSIX"):
        return []
    return [*os.getenv("LANGUAGE", "").split(":"), chosen]


def _display_language() -> str:
    """Ask Windows for its language. It sets no variable, and Python's locale is only for formats."""
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def can_print(word: str) -> bool:
    encoding = sys.stdout.encoding or "utf-8"
    return word.encode(encoding, "ignore").decode(encoding) == word
