"""The languages."""

import re

from .en import EN
from .ko import KO
from .text import Text

__all__ = ["LANGUAGES", "Text", "text_for"]

LANGUAGES = {text.language: text for text in (KO, EN)}


def text_for(chosen: str | None, accept_language: str) -> Text:
    """The language that the player chose, else the first of the browser's that the app speaks."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", accept_language[:500].lower())
    return next((LANGUAGES[language] for language in (chosen, *asked) if language in LANGUAGES), EN)
