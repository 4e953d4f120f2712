"""One browser's own choices. They are conveniences, so anything unreadable falls back to the defaults."""

from functools import lru_cache

from pydantic import BaseModel, ConfigDict, ValidationError

from ...views.scene import View


class Settings(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    language: str | None = None  # None follows the browser
    view: View | None = None  # None follows the size of the screen
    ask_zero: bool = True
    large_text: bool = False
    sound: bool = False  # and vibration
    quick_computer: bool = False  # in a match that this browser hosts
    warned_in_app: bool = False
    heard_of_damage: float = 0.0  # the timestamp of the last recovery that it was told of
    heard_of_links: float = 0.0  # the same, for the last time that a removal replaced the links
    minutes_east: int | None = None  # of its clock


@lru_cache(maxsize=1024)  # Every tap reads them.
def read_settings(saved: str) -> Settings:
    try:
        return Settings.model_validate_json(saved)
    except ValidationError:
        return Settings()
