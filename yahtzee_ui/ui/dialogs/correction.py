"""Opening a locked box on purpose: choose it, change it, see the total before and after, accept."""

from dataclasses import replace
from functools import partial

from ...game import Turn, actions, apply
from ...game.hand import PLACES
from ...rules import DICE, FACES, Refused
from ..components.elements import Button, Live, Tag, flag, grid, pressed
from ..components.fields import select
from ..components.pictures import dice_row
from ..place import Place
from .locking import score_buttons


def choose_box(place: Place, card: tuple[int, int] | None = None) -> None:
    """List the locked boxes of one card: at first the one on the screen, or the one that was played last."""
    match, text, scene, dialog = place.match, place.text, place.scene(), place.dialog
    cards = [
        (game, seat)
        for game, played in enumerate(match.games)
        for seat in range(len(match.seats))
        if played.turns_of(seat) and (scene.host or seat == scene.seat)
    ]
    if not cards:
        place.dialog.close()
        place.frame.warn(text("There is no locked box to correct yet."))
        return
    latest = cards[-1][0], match.games[cards[-1][0]].turns[-1].seat
    likely = (card, scene.shown if scene.looking else None, latest, cards[-1])
    game, seat = next(each for each in likely if each in cards and each)

    def title(game: int, seat: int) -> str:
        parts = [
            "" if match.solo else scene.name(seat),
            text("Game {n}", n=game + 1) * (len(match.games) > 1),
        ]
        return " · ".join(filter(None, parts))

    def draw() -> None:
        dialog.heading(text("Which box is wrong?"))
        if len(cards) > 1:
            options = {str(each): title(*each) for each in cards}
            by_key = {str(each): each for each in cards}
            select(text("Card"), options, str((game, seat)), lambda key: choose_box(place, by_key.get(key)))
        with Tag("div", "turns"):
            for turn in reversed(place.match.games[game].turns_of(seat)):
                look = {"data-correct": turn.box, "data-doubtful": flag(turn.doubtful)}
                with Button(partial(Correction, place, game, turn), "turn", look=look):
                    Tag("span", "who", scene.box_name(turn.box))
                    if turn.dice:
                        dice_row(turn.dice)
                    Tag("b", text=str(turn.points))
                    if turn.doubtful:
                        Tag("small", text=text("no longer follows from its dice"))
        dialog.buttons()

    dialog.show(
        draw, place.while_same(lambda now: now.games[game].turns_of(seat) if game < len(now.games) else 0)
    )


class Correction:
    """The dialog that changes one turn."""

    def __init__(self, place: Place, game: int, turn: Turn) -> None:
        self.place, self.text, self.turn = place, place.text, turn
        self.fix = Live(actions.Correct(game, turn.seat, turn.box, turn.box, turn.dice, turn.points))
        self.cursor = Live(0)  # the die that the next key changes
        self.points = Live(turn.points)
        still_there = place.while_same(
            lambda match: game < len(match.games) and turn in match.games[game].turns
        )
        place.dialog.show(self._draw, still_there)

    def _draw(self) -> None:
        place, text, turn, scene = self.place, self.text, self.turn, self.place.scene()
        place.dialog.heading(text("Correct {box}", box=scene.box_name(turn.box)))
        self.entry = Tag("div", "entry")
        self._draw_entry()
        with Tag("label", "labelled", text("Box")):
            select(text("Box"), self._boxes(), turn.box, self._move)
        Tag("p", "outcome", look={"role": "status"}).follow(
            self.fix, lambda fix: {"text": self._outcome(fix)}
        )
        place.dialog.buttons(text("Correct"), self._accept)

    def _draw_entry(self) -> None:
        fix = self.fix.value
        with self.entry.clear():
            if fix.dice:
                self._draw_dice()
            else:
                score_buttons(self.place.match.rule_set.boxes[fix.to_box], self._write, self.points)
            # With scores alone, dice are entered only to say "this was an extra Yahtzee".
            if self.place.match.way == "scores" and self.place.match.rule_set.extra_bonus:
                label = (
                    self.text("Enter a score instead") if fix.dice else self.text("It was an extra Yahtzee")
                )
                Button(self._switch_entry, "text-link", label)

    def _draw_dice(self) -> None:
        def die(index: int) -> None:
            def look(fix: actions.Correct) -> dict[str, object]:
                face = fix.dice[index] if fix.dice else 0
                return {"data-pips": face, "aria-label": self.text("Die {n}", n=index + 1) + f", {face}"}

            with Button(partial(setattr, self.cursor, "value", index), "die-holder") as holder:
                holder.follow(self.cursor, lambda cursor: {"aria-pressed": pressed(cursor == index)})
                Tag("span", "die", look={"role": "img"}).follow(self.fix, look)

        Tag("p", "note", self.text("Tap a die, then its true face."))
        with Tag("div", "fix-dice", look=grid("repeat(5, 1fr)")):
            for index in PLACES:
                die(index)
        with Tag("div", "fix-keys", look=grid("repeat(6, 1fr)")):
            for face in FACES:
                Button(partial(self._key, face), "choice", str(face), {"data-new-face": face})

    def _boxes(self) -> dict[str, str]:
        """A box that another turn holds is on offer as a swap, if that turn has dice to score anew."""
        scene, boxes = self.place.scene(), {}
        turns = {turn.box: turn for turn in scene.match.games[self.fix.value.game].turns_of(self.turn.seat)}
        for key in scene.match.rule_set.boxes:
            if key == self.turn.box or key not in turns:
                boxes[key] = scene.box_name(key)
            elif turns[key].dice:
                boxes[key] = self.text("{box} (swap)", box=scene.box_name(key))
        return boxes

    def _key(self, face: int) -> None:
        dice, index = list(self.fix.value.dice or ()), self.cursor.value
        dice[index] = face
        self.fix.value = replace(self.fix.value, dice=tuple(dice))
        self.cursor.value = (index + 1) % DICE

    def _write(self, points: int) -> None:
        self.points.value = points
        self.fix.value = replace(self.fix.value, points=points)

    def _move(self, box: str) -> None:
        if box in self._boxes():
            self.fix.value = replace(self.fix.value, to_box=box)
            if not self.fix.value.dice:
                self._draw_entry()

    def _switch_entry(self) -> None:
        fix = self.fix.value
        self.fix.value = replace(fix, dice=None if fix.dice else self.turn.dice or (FACES[-1],) * DICE)
        self._draw_entry()

    def _outcome(self, fix: actions.Correct) -> str:
        match, text = self.place.match, self.text
        try:
            after = apply(match, fix, match.played).games[fix.game]
        except Refused as refusal:
            return text.refusal(refusal)
        outcome = text(
            "{points} in {box}. Total {before} → {after}",
            box=text.box(match.rules, fix.to_box),
            points=after.card(fix.seat).points[fix.to_box],
            before=match.games[fix.game].totals(fix.seat).total,
            after=after.totals(fix.seat).total,
        )
        marked = [text.box(match.rules, turn.box) for turn in after.turns_of(fix.seat) if turn.doubtful]
        return (
            outcome + "\n" + text("Check this joker too: {boxes}", boxes=", ".join(marked))
            if marked
            else outcome
        )

    def _accept(self) -> None:
        fix, turn = self.fix.value, self.turn
        same = fix.to_box == turn.box and fix.dice == turn.dice and (fix.dice or fix.points == turn.points)
        if turn.doubtful or not same:
            self.place.act(fix)
        self.place.dialog.close()
