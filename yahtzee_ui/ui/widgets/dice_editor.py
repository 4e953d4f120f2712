"""Dice in a dialog, with keys that change one face after another."""

from collections.abc import Callable
from functools import partial

from nicegui import binding

from ...rules import FACES, Dice
from ...text import Text
from .elements import Button, Props, Tag, pressed


class DiceEditor:
    dice = binding.BindableProperty()  # 0 for an empty die
    cursor = binding.BindableProperty()  # the die that the next key changes

    def __init__(
        self, text: Text, dice: Dice, cursor: int = 0, on_change: Callable[[Dice], object] = lambda dice: None
    ) -> None:
        self.text, self.dice, self.cursor, self._on_change = text, dice, cursor, on_change

    def draw(self) -> None:
        with Tag("div", "fix-dice"):
            for index in range(len(self.dice)):
                self._die(index)
        with Tag("div", "fix-keys"):
            for face in FACES:
                props = {"data-new-face": face, "data-pips": face, "aria-label": str(face)}
                Button(partial(self._key, face), "key", props=props)

    def _die(self, index: int) -> None:
        def props(dice: Dice) -> Props:
            label = self.text("Die {n}", n=index + 1) + ", " + str(dice[index] or self.text("empty"))
            return {"data-pips": dice[index], "aria-label": label}

        with Button(partial(setattr, self, "cursor", index), "die-holder") as holder:
            holder.bind_props_from(self, "cursor", lambda cursor: {"aria-pressed": pressed(cursor == index)})
            Tag("span", "die", props={"role": "img"}).bind_props_from(self, "dice", props)

    def _key(self, face: int) -> None:
        self.dice = (*self.dice[: self.cursor], face, *self.dice[self.cursor + 1 :])
        self.cursor = (self.cursor + 1) % len(self.dice)
        self._on_change(self.dice)
