"""The app's words: English in the code, and a gettext catalogue in `locales/` for each other language."""

from .language import LANGUAGES, Text, text_for
from .marks import C_, N_
