"""`/night/new`: a night's name, people, rounds and rules. Opening it changes nothing."""

import re
from functools import partial

from ...game import name_key
from ...game.night import MOST_ROUNDS
from ...rules import Reason, Refused, rule_set
from ...scoreboard import nights
from ...store import entries
from ...store import nights as saved_nights
from ..page.frame import Frame
from ..play.house_rules import RulesForm
from ..widgets.elements import Tag, link, pressed
from ..widgets.fields import Field, person_button, select

USUAL_ROUNDS = 3
LENGTHS = {n: str(n) for n in range(1, MOST_ROUNDS + 1)}
MOST_TYPED = 10_000  # characters


def names_in(typed: str) -> list[str]:
    """Read names that stand on lines of their own or between commas, without a list's numbers or bullets."""
    parts = re.split(r"[\n\r\t,;，、]", typed[:MOST_TYPED])
    names = (re.sub(r"^(\d+[.)]\s*|[-•*]\s+)", "", part.strip()) for part in parts)
    return [name for name in names if name_key(name)]


async def new_night_page(frame: Frame) -> None:
    text, query, problems = frame.text, frame.query, []
    usual = [*frame.scoreboard.read(entries.rule_sets_begun), text.rule_sets[0]]
    try:
        usual.insert(0, rule_set(query.get("rules", usual[0])).key)
    except Refused as refusal:
        problems.append(refusal)
    if (asked := query.get("rounds", str(USUAL_ROUNDS))) not in LENGTHS.values():
        problems.append(Refused(Reason.BAD_ROUNDS, MOST_ROUNDS))
    length = int(asked) if asked in LENGTHS.values() else USUAL_ROUNDS
    typed, picked = "\n".join(names_in(query.get("players", ""))), set[str]()
    buttons: dict[str, Tag] = {}

    def names() -> list[str]:
        listed = names_in(typed)
        keys = set(map(name_key, listed))
        return listed + [name for name in sorted(picked) if name_key(name) not in keys]

    def count(now_typed: object) -> None:
        nonlocal typed
        typed = str(now_typed)
        heading.text = text.plural("{n} person", "{n} people", len(names()))

    def pick(name: str) -> None:
        picked.symmetric_difference_update([name])
        buttons[name].set_props({"aria-pressed": pressed(name in picked)})
        count(typed)

    def set_length(chosen: int) -> None:
        nonlocal length
        length = chosen

    def start() -> None:
        if rules.problem:
            frame.warn(rules.problem)
        elif not frame.is_shut:
            title = name.value.strip() or text("Game night")
            night_id = nights.start(frame.device, text, frame.now(), title, names(), rules.key, length)
            frame.shut(f"/night/{night_id}")

    rules = RulesForm(text, usual, lambda: frame.warn(rules.problem))
    with frame.page(text("Game night"), back="/new"), Tag("div", "form setup"):
        with Tag("section"):
            for night in frame.scoreboard.read(saved_nights.shown):
                if frame.now().timestamp() - night.at < 86400:
                    link(f"/night/{night.id}", text("Back to {name}", name=night.name))
            heading = Tag("h2")
            hint = text("Type or paste the names, one on each line.")
            area = Tag("textarea", "field crowd", props={"aria-label": text("People"), "placeholder": hint})
            area.set_props({"defaultValue": typed, "maxlength": MOST_TYPED})
            area.when("input", count, js_handler="(event) => emit(event.target.value)")
            with Tag("div", "suggestions everyone"):
                for each in filter(lambda person: person.name, frame.people.known):
                    buttons[each.name] = person_button(partial(pick, each.name), each.name, each.colour)
        with Tag("section"):
            Tag("h2", text=text("The night’s name"))
            name = Field(text("The night’s name"), "", text("Game night"))
            Tag("h2", text=text("Rounds"))
            select(text("Rounds"), LENGTHS, length, set_length)
            Tag("h2", text=text("Rules"))
            rules.draw()
        frame.foot(text("Draw round {n}", n=1), start)
    count(typed)
    if problems:
        frame.warn(" ".join(map(text.refusal, problems)))
