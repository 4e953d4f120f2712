"""Marks that let Babel find a sentence which is translated later, under gettext's usual names."""

CONTEXT_END = "\x04"  # how gettext joins a context to its message


def N_(message: str) -> str:
    return message


def C_(context: str, message: str) -> str:
    """Mark English that needs another translation in this context."""
    return f"{context}{CONTEXT_END}{message}"
