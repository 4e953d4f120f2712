"""Whose turn it is, and everyone's total."""

from dataclasses import dataclass
from typing import NamedTuple

from ..coach import decides_match
from ..game import Match
from ..text import N_
from ..text.language import whole_percent
from .scene import Scene
from .sheet import note_of


@dataclass(frozen=True, kw_only=True)
class HeaderView:
    player: str
    title: str  # empty for someone who plays alone and gave no name
    game: int
    game_line: str
    round_line: str
    rules: str  # empty where `game_line` names them
    house_rules: str
    best: int | None
    best_line: str
    game_first: bool  # the heading names the game
    fresh: bool  # this is the app's first screen


class Chip(NamedTuple):
    game: int
    seat: int
    colour: int
    title: str
    total: int | None
    total_line: str
    aside: str  # the chance, the match's or the expected total, "winner", or why the card does not count
    brief: str  # the same, for a narrow chip
    chance: int | None  # in percent
    standing: str  # how far behind the leader
    label: str
    in_play: bool
    lit: bool  # whose turn it is; after a game, whose card shows, or on the sheet who has won
    shown: bool
    out: bool
    mine: bool
    is_person: bool  # In a solo match a chip is a game.


def header_view(scene: Scene) -> HeaderView:
    match, text, best = scene.match, scene.text, scene.best
    name, number = scene.name(match.seat), match.game_index + 1
    rules, house_rules = text.rules(match.rule_set.base), text.house_rules(match.rules)
    round_line = text("Round {n}", n=match.round)
    if match.game.end:
        round_line = text("Stopped") if match.game.end.stopped else text("Finished")
    best_line = text("Best {total}", total=best.total) if best else ""
    if match.solo:
        if best and (scene.wide or scene.fresh):  # A phone has no room for the date beside the round.
            best_line = text("Best {total}, {date}", total=best.total, date=text.date(best.at))
        title = name if match.names[0] else ""
        game_line = text("{game} of {length}", game=text.game(match.game_index), length=match.length)
    else:
        title = scene.whose_turn()
        if match.game.end:
            title = text("Match over") if match.over else text("Game over")
        game_line = text("Game {n}/{length}", n=number, length=match.length)
        if match.length > 1 and not scene.wide:  # a phone has room for the game or the round
            round_line = ""
    if match.mode and not match.apart:
        title = text("Today’s dice") if match.day else text("Practice")
    is_welcome = scene.fresh and not title
    if is_welcome:
        title, round_line = text("Yahtzee scoreboard"), ""
    return HeaderView(
        player=name,
        title=title,
        game=number,
        game_line=game_line if match.length > 1 else rules,
        round_line=round_line,
        rules=rules if match.length > 1 and not (is_welcome and rules in title) else "",
        house_rules=text("house rules") if house_rules and not scene.wide else house_rules,
        best=best.total if best else None,
        best_line=best_line or text("No best yet"),
        game_first=match.solo and not (is_welcome or match.mode),
        fresh=scene.fresh,
    )


def strip_view(scene: Scene) -> tuple[Chip, ...]:
    """Return a chip for each game of a solo match, or for each player in the game in play."""
    match = scene.match
    if match.solo:
        return tuple(_chip(scene, game, 0) for game in range(1 if scene.fresh else match.length))
    return tuple(_chip(scene, match.game_index, seat) for seat in range(len(match.seats)))


def _chance_wording(scene: Scene) -> str:
    match = scene.match
    if match.solo:
        return N_("{chance} for a record")
    if decides_match(match, match.game_index):
        return N_("Match {chance}")
    return N_("Game {chance}") if match.length > 1 else N_("{chance} to win")


def _is_last_of_several(match: Match) -> bool:
    return not match.solo and 1 < match.length == len(match.games)


def _deciding_totals(match: Match) -> list[int]:
    """Return by seat the totals of the game in play, or in a match's last game those of the match."""
    totals = [match.game.totals(seat).total for seat in range(len(match.seats))]
    if not _is_last_of_several(match):
        return totals
    return [match.results.get(seat, 0) + (0 if match.game.end else each) for seat, each in enumerate(totals)]


def _chip(scene: Scene, game: int, seat: int) -> Chip:
    match, text = scene.match, scene.text
    played = match.games[game] if game < len(match.games) else None
    total = played.totals(seat).total if played else None
    note = note_of(scene, game, seat)
    expected = scene.hints.expected[seat] if scene.hints and game == match.game_index and not note else None
    if match.seats[seat].computer in ("easy", "fair"):  # that is what best play would reach
        expected = None
    title, lit, standing, won = scene.name(seat), scene.in_play(game, seat), "", False
    if match.solo:
        title = text.game(game) if match.length > 1 and not scene.fresh else text("Total")
    else:
        if match.game.end:
            won = seat in scene.winners
            lit = won if scene.view == "sheet" else scene.shown == (game, seat)
        totals = _deciding_totals(match)
        if (top := max(totals[other] for other in match.playing)) and not note:
            if totals[seat] < top:
                standing = text("{points} behind", points=top - totals[seat])
            elif not match.game.end:
                standing = text("leads")
    chance, aside = None, note if expected is None else f"→{expected}"
    brief = aside
    if game == match.game_index and seat in scene.chances:
        chance = scene.chances[seat]
        brief = "…" if chance is None else text.percent(chance)
        aside = f"{note} · {brief}" if note else text(_chance_wording(scene), chance=brief)
    in_match = ""
    if _is_last_of_several(match) and not note:
        match_total = _deciding_totals(match)[seat]
        in_match = text("Match {total}", total=match_total)
        if chance is None:
            in_match += f" · {standing}" if standing and scene.wide else ""
            aside, brief = in_match, f"Σ {match_total}"
        else:
            aside, in_match = f"{in_match} · {brief}", ""
    elif won:
        aside = brief = text("winner")
    said = [
        title,
        "" if total is None else text.points(total),
        text("winner") if won else note if chance is None else aside,
        in_match,
        "" if expected is None else text("expect {total}", total=expected),
    ]
    return Chip(
        game=game,
        seat=seat,
        colour=scene.colours[seat],
        title=title,
        total=total,
        total_line="–" if total is None else str(total),
        aside=aside,
        brief=brief,
        chance=None if chance is None else whole_percent(chance),
        standing=standing,
        label=", ".join(filter(None, said)),
        in_play=scene.in_play(game, seat),
        lit=lit,
        shown=scene.looking is not None and scene.shown == (game, seat),
        out=bool(note),
        mine=scene.seat == seat,
        is_person=not match.solo,
    )
