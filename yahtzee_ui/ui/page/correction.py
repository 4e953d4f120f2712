"""The dialog that changes a locked turn, on the table or in the history."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nicegui import binding

from ...game import Turn, actions
from ...rules import Card, Dice
from ...views.correction import only_confirms, outcome
from ...views.scene import Scene
from ...views.tray import Extra, picker_of
from ..widgets.dialog import Dialog
from ..widgets.dice_editor import DiceEditor
from ..widgets.elements import Button, Part, Tag, pressed, whole
from ..widgets.fields import choices, extra_buttons, score_buttons, select
from ..widgets.people import mark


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
        turns = scene().match.games[game].turns_of(turn.seat)
        self.card = Card(scene().match.rules, tuple(each.score for each in turns[: turns.index(turn)]))
        # No score tells of an extra Yahtzee's bonus, so its dice stay for as long as its score does.
        self.extra = turn.dice if turn.dice and self.card.is_extra(turn.dice) and not turn.doubtful else None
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

    def show(
        self, shows: Callable[[], object] = lambda: True, above: Callable[[], object] = lambda: None
    ) -> None:
        def draw() -> None:
            above()
            self._draw()

        self.dialog.show(draw, shows)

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
        Part(self._draw_entry, whole).bind_view_from(self, "by_dice", whole)
        boxes = {key: scene.box_name(key) for key in match.rule_set.boxes}
        with Tag("label", "over", text("Box")):
            select(text("Box"), boxes, turn.box, lambda key: self._change(to_box=key))
        preview = Tag("p", "corrected", props={"role": "status"})
        preview.bind_text_from(self, "fix", lambda fix: outcome(self.scene(), fix))
        self.dialog.buttons(text("Correct"), partial(self._accept, turn.seat))

    def _draw_move(self, scene: Scene, seat: int) -> None:
        """Draw a button that gives the turn to this seat at once."""

        def label(fix: actions.Correct) -> str:
            filled = fix.to_box in scene.match.games[fix.game].card(seat).points
            return self.text("{name} (swap)", name=scene.name(seat)) if filled else scene.name(seat)

        props = {**mark(scene.name(seat), scene.colours[seat]), "data-move": seat}
        button = Button(partial(self._accept, seat), "button small known", props=props)
        button.bind_text_from(self, "fix", label)

    def _draw_entry(self, part: Part) -> None:
        if part.view:
            self.editor.draw()
        else:
            Part(self._draw_scores, whole).bind_view_from(self, "fix", lambda fix: fix.to_box)

    def _draw_scores(self, part: Part) -> None:
        box, *_, note, extras = picker_of(self.card, part.view, "", self.text)

        def button(on_tap: Callable[[], object], chosen: Callable[[actions.Correct], bool]) -> Tag:
            choice = Button(on_tap, "choice")
            return choice.bind_props_from(self, "fix", lambda fix: {"aria-pressed": pressed(chosen(fix))})

        def score(points: int) -> Tag:
            return button(
                lambda: self._change(points=points, dice=self._dice_behind(points)),
                lambda fix: points == (self.card.worth(fix.dice, box) if fix.dice else fix.points),
            )

        def extra(each: Extra) -> Tag:
            return button(
                lambda: self._change(
                    points=each.points, dice=None if self.fix.dice == each.dice else each.dice
                ),
                lambda fix: fix.dice == each.dice,
            )

        score_buttons(box, score)
        extra_buttons(note, extras, extra)

    def _dice_behind(self, points: int) -> Dice | None:
        return self.extra if points == self.turn.points else None

    def _change(self, **changes: object) -> None:
        self.fix = replace(self.fix, **changes)

    def _switch_entry(self) -> None:
        self._change(dice=self.editor.dice if self.by_dice else self._dice_behind(self.fix.points))

    def _accept(self, seat: int) -> None:
        fix = replace(self.fix, to_seat=seat)
        if not only_confirms(self.scene().match, fix):
            self.accept(fix)
        self.dialog.close()
