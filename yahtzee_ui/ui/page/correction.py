"""The dialog that changes a locked turn, on the table or in the history."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nicegui import binding

from ...game import Turn, actions
from ...views.correction import only_confirms, outcome
from ...views.scene import Scene
from ..widgets.dialog import Dialog
from ..widgets.dice_editor import DiceEditor
from ..widgets.elements import Button, Part, Tag, pressed
from ..widgets.fields import choices, score_buttons, select


class Correction:
    fix = binding.BindableProperty()
    by_dice = binding.BindableProperty(on_change=lambda correction, _: correction._switch_entry())

    def __init__(
        self,
        dialog: Dialog,
        scene: Callable[[], Scene],
        game: int,
        turn: Turn,
        accept: Callable[[actions.Correct], object],
    ) -> None:
        self.dialog, self.scene, self.text, self.turn, self.accept = dialog, scene, dialog.text, turn, accept
        dice = turn.dice or (0,) * scene().match.rule_set.dice
        self.editor = DiceEditor(self.text, dice, on_change=lambda dice: self._change(dice=dice))
        self.fix = actions.Correct(
            game=game,
            seat=turn.seat,
            box=turn.box,
            to_seat=turn.seat,
            to_box=turn.box,
            dice=turn.dice,
            points=turn.points,
        )
        self.by_dice = turn.dice is not None

    def show(self, shows: Callable[[], object] = lambda: True) -> None:
        self.dialog.show(self._draw, shows)

    def _draw(self) -> None:
        text, turn, scene = self.text, self.turn, self.scene()
        match, box = scene.match, scene.box_name(turn.box)
        if match.solo or scene.is_me(turn.seat):
            self.dialog.heading(text("Correct {box}", box=box))
        else:
            self.dialog.heading(text("Correct {name}’s {box}", name=scene.name(turn.seat), box=box))
        if scene.host and (others := [seat for seat in match.people_seats if seat != turn.seat]):
            with Tag("div", "suggestions moves", props={"role": "group", "aria-label": text("Move to")}):
                Tag("span", "over", text("Move to"))
                for seat in others:
                    self._draw_move(scene, seat)
        choices(text("Correct by"), {True: text("Dice"), False: text("Score")}, self, "by_dice")
        entry = Part(
            lambda part: self.editor.draw() if part.view.dice else self._draw_scores(),
            lambda fix: fix.dice is None and fix.to_box,
        )
        entry.bind_view_from(self, "fix", lambda fix: fix)
        boxes = {key: scene.box_name(key) for key in match.rule_set.boxes}
        with Tag("label", "over", text("Box")):
            select(text("Box"), boxes, turn.box, lambda key: self._change(to_box=key))
        preview = Tag("p", "corrected", props={"role": "status"})
        preview.bind_text_from(self, "fix", lambda fix: outcome(self.scene(), fix))
        self.dialog.buttons(text("Correct"), partial(self._accept, turn.seat))

    def _draw_move(self, scene: Scene, seat: int) -> None:
        """A button that gives the turn to this seat at once."""

        def label(fix: actions.Correct) -> str:
            filled = fix.to_box in scene.match.games[fix.game].card(seat).points
            return self.text("{name} (swap)", name=scene.name(seat)) if filled else scene.name(seat)

        props = {"data-colour": scene.colours[seat], "data-move": seat}
        button = Button(partial(self._accept, seat), "button small known", props=props)
        button.bind_text_from(self, "fix", label)

    def _draw_scores(self) -> None:
        def button(points: int) -> Tag:
            score = Button(partial(self._change, points=points), "choice")
            return score.bind_props_from(
                self, "fix", lambda fix: {"aria-pressed": pressed(fix.points == points)}
            )

        score_buttons(self.scene().match.rule_set.boxes[self.fix.to_box], button)

    def _change(self, **changes: object) -> None:
        self.fix = replace(self.fix, **changes)

    def _switch_entry(self) -> None:
        self._change(dice=self.editor.dice if self.by_dice else None)

    def _accept(self, seat: int) -> None:
        fix = replace(self.fix, to_seat=seat)
        if not only_confirms(self.scene().match, fix):
            self.accept(fix)
        self.dialog.close()
