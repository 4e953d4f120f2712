"""Which of a file's games are new, which have changed, and which are here already."""

from datetime import datetime

from .imports import History, Known
from .plan import Facts, Plan, Question, SheetGame


def give_states(plan: Plan, history: History) -> None:
    for each in plan.games:
        known, first_game = history.get(each.key), history.get(f"{each.match_id} 1")
        if known and known.here:
            # A sheet's game would replace its whole match, so only an export can change one of several.
            may_change = known.from_elsewhere and (each.is_exported or f"{each.match_id} 2" not in history)
            _compare(each, known, known.here, plan, may_change)
        elif known:
            each.state = "new" if known.is_taken_back or ("deleted",) in plan.answers else "deleted"
        elif first_game and not first_game.from_elsewhere:  # Its match is being played here.
            each.state = "known"
    if any(not each.facts.day and each.state == "new" for each in plan.games):
        plan.questions.append(Question(("day",)))


def _compare(each: SheetGame, known: Known, here: Facts, plan: Plan, may_change: bool) -> None:
    """Decide whether the sheet changes a game that is here, and ask if both sides may have changed it."""
    sheet, each.state = each.facts, "known"
    # What the user's own sheet once said is no guide to what our export has changed.
    said = None if each.is_exported and not known.is_exported else known.said
    if differs := sheet.contradicts(here):
        # Where no sheet is remembered and the row's words still give the game's id, the row is unchanged.
        # The difference is then a correction that was made here.
        has_news = bool(said) or each.is_unsure or each.is_exported
    else:
        has_news = bool(sheet.boxes) and (not here.boxes or bool(said and said.boxes != sheet.boxes))
    if may_change and has_news and sheet != said:
        key, may_have_changed_here = ("same", each.key, each.words), not said or said.contradicts(here)
        if differs and (each.is_unsure or may_have_changed_here):
            plan.questions.append(Question(key))
        each.state = "kept" if plan.answers.get(key) == "here" else "changed"
        each.was = here
    # What the sheet does not say stays as it is here, and so does the time of day.
    merged = sheet.filled_from(here)
    at = datetime.fromisoformat(known.at) if merged.day == here.day else each.result.at
    rules = each.result.rules if each.cards else merged.rules
    each.result = each.result._replace(at=at, rules=rules, note=merged.note)
