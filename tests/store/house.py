"""A server's scoreboards and their phones, without pages, so that a test can restart them at will."""

from datetime import UTC, datetime

from tests.notation import actions_of
from yahtzee_ui.game import new_match
from yahtzee_ui.scoreboard import Device, GameState, Ledger, Registry, exports, members, restoring, seats
from yahtzee_ui.stats.standings import Filter, standings
from yahtzee_ui.store import bin, entries, listing


def now():
    return datetime.now(UTC)


class House:
    def __init__(self, folder):
        self.folder, self.storages = folder, {}
        self.start()

    def start(self):
        self.said = []
        self.ledger = Ledger(self.folder, self.said.append)
        self.registry = Registry(self.ledger)

    def restart(self, meanwhile=lambda folder: None):
        self.registry.close()
        meanwhile(self.folder)
        self.start()

    def phone(self, name):
        """Open the home page on the device with this name."""
        return Phone(self.registry, name, self.storages.setdefault(name, {}))


class Phone:
    def __init__(self, registry, name, storage):
        self.registry, self.name, self.device = registry, name, Device(registry, name)
        self.state = GameState(self.device, storage, "game")
        self.state.open(self.device.first_match(self.state.open_match, now()))

    @property
    def match(self):
        return self.state.match

    def start(self, *names, length=1):
        return self.show(self.device.start(new_match(now(), names, "yahtzee", length), None, now()))

    def show(self, open_match):
        self.state.close()
        self.state.open(open_match)
        return self

    def play(self, *steps):
        for action in actions_of(*steps):
            self.state.open_match.act(self.name, action, now())
        return self

    def sit(self, host, seat):
        seats.share(host.state.open_match, host.name)
        seats.sit(host.state.open_match, self.name, seat)
        return self

    def join(self, host, bring):
        """Return the ids of the matches that were left out."""
        link = self.registry.link(members.invitation(host.device), "member")
        left_out = members.join(self.device, link, bring)
        self.device = Device(self.registry, self.name)
        return left_out

    def read(self, query, *values):
        return self.device.scoreboard.read(query, *values)

    @property
    def history(self):
        page = self.read(listing.page, self.device.people, listing.Wanted(), 1, None, UTC)
        return [each.id for each in page.items]

    @property
    def bin(self):
        return self.read(bin.ids)

    @property
    def games(self):
        """Each person's number of finished games, and their best total."""
        ranked = self.read(standings, self.device.people, Filter()).ranked
        return {each.person.name: (each.games, each.best) for _, each in ranked}

    def past(self, match_id):
        return self.read(entries.get, match_id).match

    async def backup(self):
        in_play = self.device.blank_card(now()).match
        return "".join([piece async for piece in exports.backup_of(self.device, in_play)]).encode()

    async def restore(self, data):
        return await restoring.restore(self.device, data, lambda share: None)
