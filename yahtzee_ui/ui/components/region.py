"""A part of the screen that is rebuilt only when its shape changes, because rebuilding loses fast taps."""

from collections.abc import Callable
from typing import Generic, TypeVar

from .elements import Live, Tag

T = TypeVar("T")


class Region(Generic[T]):
    def __init__(self, name: str, build: Callable[[Live[T]], object]) -> None:
        self._element = Tag("div", f"region-{name}")
        self._build = build
        self._shape: object = None
        self._live: Live[T] | None = None

    def show(self, shape: object, value: T) -> None:
        if self._live and shape == self._shape:
            self._live.value = value
        else:
            self._shape, self._live = shape, Live(value)
            with self._element.clear():
                self._build(self._live)

    def empty(self) -> None:
        if self._live:
            self._live = None
            self._element.clear()
