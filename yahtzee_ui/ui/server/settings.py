"""One browser's own choices. They are conveniences, so anything unreadable falls back to the defaults."""

from pydantic import BaseModel, ConfigDict, ValidationError

from ...views.scene import View


class Settings(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    language: str | None = None  # None follows the browser
    view: View | None = None  # None follows the size of the screen
    ask_zero: bool = True
    large_text: bool = False
    sound: bool = False  # and vibration
    quick_computer: bool = False  # at the table that this browser hosts
    warned_in_app: bool = False
    visiting: str | None = None  # the code of the table where this browser is a guest or a watcher
    watching: bool = False
    at_home: bool = False  # its own scoreboard is the last one that it showed
    minutes_east: int | None = None  # of its clock

    @classmethod
    def read(cls, saved: object) -> "Settings":
        try:
            return cls.model_validate_json(saved) if isinstance(saved, str) else cls()
        except ValidationError:
            return cls()
