"""`/practise`: a mistake from a past game, to be played again on the real card."""

import contextlib
import re
from dataclasses import replace

from starlette.exceptions import HTTPException

from ... import coach
from ...rules import Dice, Refused
from ...scoreboard import practice
from ...scoreboard.practice import Mistake, Practice
from ...scoreboard.thinking import think
from ...views.advice import choice_name, verdict
from ..history.browsing import find_entry, past_scene
from ..page.frame import Frame
from ..widgets.elements import Tag, link
from ..widgets.pictures import with_dice
from .coach import choice_table
from .page import PlayPage


async def practice_page(frame: Frame) -> None:
    text, asked = frame.text, frame.query.get("mistake")
    if mistake := await (_named(frame, asked) if asked else practice.next_mistake(frame.device)):
        _play(frame, mistake)
        return
    with frame.page(text("Practise your mistakes"), width="narrow"):
        why = text("Nothing to practise. Mistakes come from your finished games with dice.")
        Tag("p", "panel nothing", why)
        link("/daily", text("Today’s dice"), "button primary")


async def _named(frame: Frame, key: str) -> Mistake:
    if parts := re.fullmatch(r"(\w+)-([0-9])-([0-9])-.+", key):
        match = past_scene(frame, (await find_entry(frame, parts[1])).match).match
        for mistake in await practice.mistakes_in(match, int(parts[2]), int(parts[3])):
            if mistake.key == key:
                return mistake
    raise HTTPException(404)


def _play(frame: Frame, mistake: Mistake) -> None:
    text, dialog, answered = frame.text, frame.dialog, False

    async def judge(move: str | Dice) -> None:
        nonlocal answered
        match, scene = viewer.match, viewer.scene()
        question = coach.race_at(match, [match.seat]), match.faces, match.rolls_left
        choices = await think(match.rules, coach.choices_in, *question, for_play=True)
        decision = await think(match.rules, coach.judge, *question, move, for_play=True)
        assert decision  # The rules have allowed the move.
        if not answered:  # A second try comes after seeing the answer.
            answered = True
            with contextlib.suppress(Refused):
                practice.note_answer(frame.device, mistake, not decision.is_mistake)
        with frame.client, dialog.opened(text("Not the best") if decision.is_mistake else text("Right!")):
            with_dice("p", verdict(scene, replace(decision, on_screen=True)))
            choice_table(scene, choices, decision.by_chance, decision.chosen)
            played = choice_name(scene, mistake.decision.chosen)
            with_dice("p", text("In the game: {choice}", choice=played), "note")
            with dialog.buttons(cancel=text("Try again")):
                link("/practise", text("Next mistake"), "button primary", {"data-action": "accept"})

    card = Practice(frame.device, mistake, lambda move: frame.later(judge(move)))
    viewer = PlayPage(frame, card, "", "").viewer
