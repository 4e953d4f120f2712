"""What the console and the pages say after the ledger was found damaged."""

from datetime import datetime, tzinfo

from .language import Text


def went_back(text: Text, back_to: float | None, zone: tzinfo | None = None) -> str:
    """Say what was lost. `back_to` is the time of the snapshot that the app went on from, if any."""
    if back_to is None:
        return text(
            "The history file was damaged or missing, and the app had no copy. "
            "Past games are gone until you restore a backup."
        )
    return text(
        "The history file was damaged or missing, so the history went back to {when}. "
        "Of later play, only each device’s last match is kept.",
        when=text.moment(datetime.fromtimestamp(back_to, zone)),
    )
