"""The dialog that changes a locked turn, on the table or in the history."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import isawaitable

from nicegui import binding

from ..game import Turn, actions, apply
from ..rules import FACES, Refused
from ..views.scene import Scene
from .components.dialog import Dialog
from .components.elements import Button, Part, Tag, grid, pressed
from .components.fields import choices, score_buttons, select


class Correction:
    fix = binding.BindableProperty()
    cursor = binding.BindableProperty()  # the die that the next key changes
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
        self.unchanged = actions.Correct(
            game=game,
            seat=turn.seat,
            box=turn.box,
            to_seat=turn.seat,
            to_box=turn.box,
            dice=turn.dice,
            points=turn.points,
        )
        self.fix, self.cursor, self.by_dice = self.unchanged, 0, turn.dice is not None

    def show(self, shows: Callable[[], object] = lambda: True) -> None:
        self.dialog.show(self._draw, shows)

    def _draw(self) -> None:
        text, turn, scene = self.text, self.turn, self.scene()
        match, box = scene.match, scene.box_name(turn.box)
        if match.solo or scene.is_me(turn.seat):
            self.dialog.heading(text("Correct {box}", box=box))
        else:
            self.dialog.heading(text("Correct {name}’s {box}", name=scene.name(turn.seat), box=box))
        choices(text("Correct by"), {True: text("Dice"), False: text("Score")}, self, "by_dice")
        entry = Part(
            lambda part: self._draw_dice() if part.view.dice else self._draw_scores(),
            lambda fix: fix.dice is None and fix.to_box,
        )
        entry.bind_view_from(self, "fix", lambda fix: fix)
        with Tag("div", "filters"):
            boxes = {key: scene.box_name(key) for key in match.rule_set.boxes}
            with Tag("label", "over", text("Box")):
                select(text("Box"), boxes, turn.box, lambda key: self._change(to_box=key))
            if scene.host and len(match.people_seats) > 1:
                seats = {seat: scene.name(seat) for seat in match.people_seats}
                with Tag("label", "over", text("Player")):
                    select(text("Player"), seats, turn.seat, lambda seat: self._change(to_seat=seat))
        Tag("p", "outcome", props={"role": "status"}).bind_text_from(self, "fix", self._outcome)
        self.dialog.buttons(text("Correct"), self._accept)

    def _draw_dice(self) -> None:
        def die(index: int) -> None:
            def props(fix: actions.Correct) -> dict[str, object]:
                face = fix.dice[index] if fix.dice else 0
                return {"data-pips": face, "aria-label": self.text("Die {n}", n=index + 1) + f", {face}"}

            with Button(partial(setattr, self, "cursor", index), "die-holder") as holder:
                holder.bind_props_from(
                    self, "cursor", lambda cursor: {"aria-pressed": pressed(cursor == index)}
                )
                Tag("span", "die", props={"role": "img"}).bind_props_from(self, "fix", props)

        with Tag("div", "fix-dice", props=grid(f"repeat({len(self.fix.dice)}, minmax(0, 1fr))")):
            for index in range(len(self.fix.dice)):
                die(index)
        with Tag("div", "fix-keys", props=grid("repeat(6, minmax(0, 1fr))")):
            for face in FACES:
                props = {"data-new-face": face, "data-pips": face, "aria-label": str(face)}
                Button(partial(self._key, face), "key", props=props)

    def _draw_scores(self) -> None:
        def button(points: int) -> Tag:
            score = Button(partial(self._change, points=points), "choice")
            return score.bind_props_from(
                self, "fix", lambda fix: {"aria-pressed": pressed(fix.points == points)}
            )

        score_buttons(self.scene().match.rule_set.boxes[self.fix.to_box], button)

    def _change(self, **changes: object) -> None:
        self.fix = replace(self.fix, **changes)

    def _key(self, face: int) -> None:
        dice = list(self.fix.dice)
        dice[self.cursor] = face
        self._change(dice=tuple(dice))
        self.cursor = (self.cursor + 1) % len(dice)

    def _switch_entry(self) -> None:
        example = self.scene().match.rule_set.boxes[self.fix.to_box].example
        self._change(dice=self.turn.dice or example if self.by_dice else None)

    def _outcome(self, fix: actions.Correct) -> str:
        scene, text = self.scene(), self.text
        match = scene.match
        try:
            before, after = match.games[fix.game], apply(match, fix, match.played).games[fix.game]
        except Refused as refusal:
            return text.refusal(refusal)
        lines = [
            text(
                "{points} in {box}",
                box=scene.box_name(fix.to_box),
                points=after.card(fix.to_seat).points[fix.to_box],
            )
        ]
        if (fix.to_seat, fix.to_box) != (fix.seat, fix.box) and fix.box in after.card(fix.seat).points:
            points = after.card(fix.seat).points[fix.box]
            lines.append(
                text("swapped, which puts {points} in {box}", points=points, box=scene.box_name(fix.box))
            )
        lines = [", ".join(lines)]
        for seat in dict.fromkeys((fix.seat, fix.to_seat)):
            total = text(
                "Total {before} → {after}", before=before.totals(seat).total, after=after.totals(seat).total
            )
            lines.append(total if match.solo else f"{scene.name(seat)}: {total}")
        if marked := [scene.box_name(turn.box) for turn in after.turns_of(fix.to_seat) if turn.doubtful]:
            lines.append(text("Check these too: {boxes}", boxes=", ".join(marked)))
        return "\n".join(lines)

    def _accept(self) -> object:
        # A score that was only confirmed keeps its dice.
        fix = self.fix
        same = replace(self.unchanged, points=fix.points) if fix.dice else replace(self.unchanged, dice=None)
        pending = self.accept(fix) if self.turn.doubtful or fix != same else None
        if not isawaitable(pending):
            self.dialog.close()
        return pending
