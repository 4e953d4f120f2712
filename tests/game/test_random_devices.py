"""Whatever several devices do, each scoreboard shows a match's own scores, and no match changes another."""

import contextlib
import inspect
from collections import Counter
from random import Random

import pytest

from tests.notation import NOW, correct
from yahtzee_ui import Refused
from yahtzee_ui.game import actions, new_match
from yahtzee_ui.game.people import is_nobody
from yahtzee_ui.scoreboard import (
    Device,
    Ledger,
    Registry,
    exports,
    guests,
    history,
    members,
    people,
    restoring,
    seats,
)
from yahtzee_ui.store import bin, entries
from yahtzee_ui.store.database import ScoreboardRows
from yahtzee_ui.store.folder import Folder

NAMES = ["Ann", "Bob", "Cat", "Dee"]  # Each is also the id of a device.
STEPS = 140


def scores(match):
    return [([(turn.seat, *turn.score) for turn in game.turns], game.end) for game in match.games]


class World:
    """Each step is a method that takes a device, and returns the ids of the matches that it may change."""

    def __init__(self, folder, random):
        self.folder, self.random = folder, random
        self.registry = Registry(Ledger(folder))
        self.shown = {}  # the match on each device's screen
        self.done = Counter()

    def match_of(self, device):
        """As a page does, it holds on to its match until that closes or turns it away."""
        shown = self.shown.get(device.id)
        if not shown or shown.is_closed or not shown.lets_in(device.id) or self.random.random() < 0.15:
            shown = self.random.choice(device.open_matches() or [None]) or self.started(device)
            seats.arrive(shown, device.id)
            self.registry.enter_for_guests(shown)
        self.shown[device.id] = shown
        return shown

    def started(self, device):
        names = [
            device.id,
            *self.random.sample([n for n in NAMES if n != device.id], self.random.randint(0, 2)),
        ]
        last = self.shown.get(device.id)
        match = new_match(NOW, names, "yacht", self.random.choice([1, 3]))
        return device.start(match, last if last and not last.is_closed else None, NOW)

    def act(self, device, choose, times=1):
        at = self.match_of(device)
        before = at.match.id
        for done in range(times):
            with contextlib.suppress(*[Refused] * bool(done)):
                at.act(device.id, choose(at.match), NOW)
        return {before, at.match.id}

    def start(self, device):
        self.shown[device.id] = self.started(device)

    def play(self, device):
        def lock(match):
            box = self.random.choice(match.card.open_boxes or [match.rule_set.boxes["ones"]])
            return actions.Lock(box.key, self.random.choice(box.holds))

        return self.act(device, lock, self.random.choice([1, 3, 36]))

    def undo(self, device):
        return self.act(device, lambda _: actions.Undo(), self.random.randint(1, 3))

    def redo(self, device):
        return self.act(device, lambda _: actions.Redo(), 2)

    def go_on(self, device):
        action = self.random.choice([actions.Reset(), actions.Rematch(), actions.NextGame()])
        return self.act(device, lambda _: action)

    def change_line_up(self, device):
        name = self.random.choice([*NAMES, "Zed"])
        offered = [actions.MoveUp(1), actions.Remove(1), actions.Retire(1), actions.AddPlayer(name)]
        return self.act(device, lambda _: self.random.choice([*offered, actions.Rename(1, name)]))

    def correct(self, device):
        seen = device.scoreboard.read(entries.get, self.pick(device.scoreboard.read(entries.ids))).match
        turn = self.pick(seen.games[0].turns)
        points = self.random.choice(seen.rule_set.boxes[turn.box].holds)
        history.amend(device, seen, correct(turn.box, points, seat=turn.seat), NOW)
        return {seen.id}

    def share_and_sit(self, device):
        link = self.registry.link(seats.share(self.match_of(device), device.id), "seat")
        at, guest = (
            self.registry.match(self.registry.scoreboard(link.scoreboard), link.subject),
            self.pick(NAMES),
        )
        assert at is self.shown[device.id]
        seats.sit(at, guest, at.match.names.index(guest) if guest in at.match.names else 0)
        self.shown[guest] = at

    def free(self, device):
        seats.free(self.match_of(device), device.id, self.random.randrange(3))

    def keep(self, device):
        at = self.match_of(device)
        self.pick([at] * guests.may_keep(at, device.id, device.scoreboard))
        guests.keep(at, device.id, device.scoreboard)

    async def delete(self, device):
        await history.delete(device, self.pick(device.scoreboard.read(entries.ids)), NOW)

    async def bring_back(self, device):
        await history.bring_back(device, [self.pick(device.scoreboard.read(bin.ids))])

    def join(self, device):
        code = members.invitation(Device(self.registry, self.pick(NAMES)))
        members.join(device, self.registry.link(code, "member"), bring=self.random.random() < 0.7)

    def switch(self, device):
        device.switch_to(self.pick(device.scoreboards[1:]))

    def remove(self, device):
        members.remove(
            device, self.pick([m.device for m in device.scoreboard.devices if m.device != device.id])
        )

    def restart(self, device):
        self.registry.close()
        self.registry, self.shown = Registry(Ledger(self.folder)), {}

    def pick(self, choices):
        if not choices:
            raise NothingToPick
        return self.random.choice(choices)

    def steps(self):
        often = (
            [self.play] * 6 + [self.share_and_sit] * 5 + [self.undo, self.go_on, self.correct, self.keep] * 2
        )
        seldom = [self.start, self.redo, self.change_line_up, self.free, self.delete, self.bring_back]
        rare = [self.join, self.switch, self.remove, self.remove, self.restart]
        return (often + seldom) * 2 + rare

    async def step(self):
        step = self.random.choice(self.steps())
        try:
            changed = step(Device(self.registry, self.random.choice(NAMES)))
            changed = await changed if inspect.isawaitable(changed) else changed
        except (Refused, NothingToPick):
            return set()
        self.done[step.__name__] += 1
        return changed or set()

    def seen(self):
        """Return the scores of each match that has begun, after checking that everyone sees the same."""
        found, totals = {}, {}
        listings = self.registry.ledger.read(
            lambda db: db.execute("SELECT scoreboard, id FROM entries WHERE home IS NOT NULL").fetchall()
        )
        for scoreboard, match_id in listings:
            stored = self.registry.scoreboard(scoreboard)
            entry = stored.read(entries.get, match_id)
            assert found.setdefault(match_id, scores(entry.match)) == scores(entry.match)
            if entry.deleted is None:  # The standings are made from these rows.
                cards = sorted(
                    row["total"]
                    for row in stored.read(ScoreboardRows.select, "cards", "match_id = ?", match_id)
                )
                assert totals.setdefault(match_id, cards) == cards
                self.done["listed elsewhere"] += entry.home != scoreboard
        for at in self.shown.values():
            assert at.is_closed or not at.is_saved or scores(at.match) == found[at.match.id]
        return {match_id: games for match_id, games in found.items() if any(turns for turns, _ in games)}


class WorldOfPeople(World):
    """Its devices also say who is who, erase matches, and restore each other's backups."""

    def __init__(self, folder, random):
        super().__init__(folder, random)
        self.backups = []

    def say_who_sat(self, device):
        seen = device.scoreboard.read(entries.get, self.pick(device.scoreboard.read(entries.ids))).match
        person = people.find_or_add(device, self.pick([*NAMES, "Zed", "Yan"]))
        history.say_who_sat(device, seen, self.random.randrange(len(seen.seats)), person, NOW)

    async def merge(self, device):
        await people.merge(device, self.pick(device.people.known), self.pick(device.people.known))

    def separate(self, device):
        people.separate(device, self.pick([each.id for each in device.people.everyone if each.same_as]))

    async def erase(self, device):
        await history.delete_for_good(device, device.scoreboard.read(bin.ids))

    async def back_up(self, device):
        pieces = [piece async for piece in exports.backup_of(device, device.blank_card(NOW).match)]
        self.backups.append("".join(pieces).encode())

    async def restore(self, device):
        await restoring.restore(device, self.pick(self.backups), lambda share: None)

    def steps(self):
        more = [self.say_who_sat, self.merge, self.separate, self.erase, self.back_up, self.restore]
        return [*super().steps(), *more * 3, self.merge, self.delete, self.join]

    def check_seats(self):
        listed = "SELECT DISTINCT scoreboard FROM entries"
        for (each,) in self.registry.ledger.read(lambda db: db.execute(listed).fetchall()):
            known = (scoreboard := self.registry.scoreboard(each)).people()
            for entry in scoreboard.read(entries.get_all, scoreboard.read(entries.ids)):
                seated = [known.at(seat).id for seat in entry.match.seats]
                assert len(set(seated)) == len(seated)
                assert all(known.get(person) or is_nobody(person) for person in seated)


class NothingToPick(Exception):
    pass


@pytest.mark.parametrize("seed", range(3))
async def test_every_scoreboard_shows_the_same_scores_and_no_match_changes_another(tmp_path, seed):
    world, before = World(Folder(tmp_path), Random(seed)), {}
    for _ in range(STEPS):
        changed = await world.step()
        after = world.seen()
        assert {each for each in {*before, *after} if before.get(each) != after.get(each)} <= changed
        before = after
    world.registry.close()
    assert world.done["listed elsewhere"] and len(before) > 5


@pytest.mark.parametrize("seed", range(3))
async def test_each_seat_is_nobodys_or_has_a_known_person_of_its_own(tmp_path, seed):
    world = WorldOfPeople(Folder(tmp_path), Random(seed))
    while min(world.done[step] for step in ("say_who_sat", "merge", "erase", "restore")) < 4:
        await world.step()
        world.check_seats()
    world.registry.close()
