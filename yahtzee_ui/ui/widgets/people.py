"""How a person is shown, wherever they appear: their initial on their colour, and then their name."""

from ...game.names import is_default
from .elements import Props, Tag


def mark(name: str, colour: int | None) -> Props:
    """Return the attributes that put a person's mark before the words of any element."""
    signs = name[::-1] if is_default(name) else name  # "Player 1" and "Player 2" differ only at the end.
    initial = next((sign for sign in signs if sign.isalnum()), name[:1])
    return {"data-mark": initial.upper()[:1], "data-colour": colour}


def who(name: str, colour: int) -> Tag:
    return Tag("span", "who", name, mark(name, colour))
