"""How a person is shown, wherever they appear: their initial on their colour, and then their name."""

from .elements import Props, Tag


def mark(name: str, colour: int | None) -> Props:
    """Return the attributes that put a person's mark before the words of any element."""
    initial = next((sign for sign in name if sign.isalnum()), name[:1])
    return {"data-mark": initial.upper()[:1], "data-colour": colour}


def who(name: str, colour: int) -> Tag:
    return Tag("span", "who", name, mark(name, colour))
