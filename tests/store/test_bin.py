"""Deleted matches, and the other versions that a restore finds."""

import time

import pytest

from tests.notation import GOOD_GAME, backup_of, correct, for_each, match, play
from tests.store.house import now
from tests.store.ledgers import many
from yahtzee_ui import Refused
from yahtzee_ui.scoreboard import history, people
from yahtzee_ui.store import bin


def days_later(house, days):
    house.ledger.write(lambda db: bin.tidy(db, time.time() + days * 86400, 100))


async def test_a_deleted_match_counts_for_nothing_and_waits_30_days(house):
    phone = house.phone("ann").start("Ann").play(*GOOD_GAME)
    await history.delete(phone.device, played := phone.match.id, now())
    days_later(house, 29.9)
    assert (phone.history, phone.games, phone.bin) == ([], {}, [played])
    await history.bring_back(phone.device, [played])
    assert (phone.history, phone.games, phone.bin) == ([played], {"Ann": (1, 313)}, [])
    await history.delete(phone.device, played, now())
    days_later(house, 30.1)
    await history.bring_back(phone.device, [played])
    assert (phone.history, phone.bin) == ([], [])


@pytest.mark.parametrize("days", [0, 31])
async def test_a_restore_revives_nothing_but_can_bring_it_back(house, days):
    phone = house.phone("ann").start("Ann").play(*GOOD_GAME)
    backup = await phone.backup()
    await history.delete(phone.device, played := phone.match.id, now())
    days_later(house, days)
    restored = await phone.restore(backup)
    assert (restored.left_out, phone.history, phone.games) == ([played], [], {})
    await history.bring_back(phone.device, restored.left_out)
    assert phone.games == {"Ann": (1, 313)}


async def test_the_phone_that_had_it_open_does_not_revive_a_deleted_match(house):
    phone = house.phone("ann").start("Ann").play(*GOOD_GAME)
    await history.delete(phone.device, phone.match.id, now())
    await history.delete_for_good(phone.device, phone.bin)
    house.restart()
    phone = house.phone("ann")
    assert (phone.match.begun, phone.history, phone.bin) == (False, [], [])


@pytest.mark.parametrize("order", [1, -1])
async def test_of_two_versions_one_counts_and_the_other_can_take_its_place(house, order):
    begun = match(*GOOD_GAME[:-2], names=["Ann"], length=1)
    versions = [
        play(begun, *GOOD_GAME[-2:]),
        play(begun, "12346 five_kind", "11123 chance", correct("chance", 9)),
    ]
    phone = house.phone("ann")
    outcomes = [(await phone.restore(each)).outcomes for each in [*map(backup_of, versions[::order])] * 2]
    assert outcomes == [{"added": 1}, {"differs": 1}, {"known": 1}, {"known": 1}]
    backups = []
    for total in (248, 313, 248):
        assert (phone.history, phone.games, len(phone.bin)) == ([begun.id], {"Ann": (1, total)}, 1)
        backups.append(await phone.backup())
        await history.bring_back(phone.device, phone.bin)
    other = house.phone("other")
    for backup in backups[:2]:
        await other.restore(backup)
    assert other.games == {"Ann": (1, 313)}


@pytest.mark.parametrize("made_nobody", [False, True])
async def test_delete_for_good_leaves_no_trace_in_the_ledger_its_log_or_the_snapshots(house, made_nobody):
    def holding(words):
        files = (path for path in house.folder.path.rglob("*") if path.is_file())
        return {path.name for path in files if words.encode() in path.read_bytes()}

    phone = house.phone("ann")
    await phone.restore(backup_of(*many(30)))
    secret = phone.start("Ann", "Zorro").play(*for_each(2)).match
    history.describe(phone.device, secret, secret.played.date(), "At the casino", now())
    if made_nobody:
        people.make_nobody(phone.device, phone.device.people.named("Zorro"))
    await house.ledger.upkeep()
    assert len(holding("casino") & holding("Zorro")) == 2
    await history.delete(phone.device, secret.id, now())
    await history.delete_for_good(phone.device, [secret.id])
    assert holding("casino") | holding("Zorro") == set()
    house.restart(lambda folder: folder.ledger.unlink())
    assert house.phone("ann").games["Ann"][0] == 30


async def test_only_whoever_runs_the_scoreboard_deletes_all_or_for_good(house):
    host, member = house.phone("ann").start("Ann").play(*GOOD_GAME), house.phone("bob")
    member.join(host, bring=False)
    await history.delete(member.device, host.match.id, now().replace(year=now().year + 4))
    for refused in (history.delete_all(member.device), history.delete_for_good(member.device, host.bin)):
        with pytest.raises(Refused, match="runner_only"):
            await refused
    assert host.bin == [host.match.id]


async def test_a_guest_keeps_a_match_that_its_home_deleted_for_good(house):
    host = house.phone("ann").start("Ann", "Bob")
    house.phone("bob").sit(host, 1)
    await history.delete(host.device, host.play(*for_each(2)).match.id, now())
    await history.delete_for_good(host.device, host.bin)
    assert (host.games, house.phone("bob").games) == ({}, {"Bob": (1, 313)})


async def test_the_first_upkeep_erases_what_has_waited_and_then_says_so(house):
    async def after_tidying():
        seen.append(house.phone("ann").bin)

    phone, seen = house.phone("ann").start("Ann").play(*GOOD_GAME), []
    phone.device.scoreboard.write(
        lambda stored: bin.put_in(stored, [phone.match.id], time.time() - 31 * 86400)
    )
    house.restart()
    assert house.phone("ann").bin == [phone.match.id]
    await house.ledger.upkeep(after_tidying)
    await house.ledger.upkeep(after_tidying)
    assert seen == [[]]
