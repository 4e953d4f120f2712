"""What each kind of visitor may see and do."""

from datetime import UTC, datetime

import pytest

from tests.notation import GOOD_GAME, backup_of
from tests.pages.family import accept, path_of, remove_the_member
from tests.pages.test_history import backup_file, listed, restore
from yahtzee_ui import Refused
from yahtzee_ui.game import Seat, actions, new_match
from yahtzee_ui.game.results import Result
from yahtzee_ui.scoreboard import Device, history, importing, members, people, restoring, results, seats
from yahtzee_ui.store import entries

NOW = datetime.now(UTC)


async def test_only_members_see_anything_on_any_route(runner, member, another, invitation):
    (match_id,) = listed(await runner.open("/history"))
    viewer, removed, stranger = (
        await another().open(await path_of(runner, "standings-url")),
        member,
        another(),
    )
    viewer.stay()
    await remove_the_member(runner)
    await runner.settle()
    member = await accept(another(), invitation := await path_of(runner, "invite-url"))
    guest = await another().sit(await (await runner.start("players=Ann,Bob")).share(), 1)
    pages = ["/history", "/history/standings", "/history/stats", "/people", "/new", "/history/standings.csv"]
    pages += [
        "/history/backup.json",
        "/history/games.csv",
        "/history/add",
        "/history/rivals",
        f"/history/{match_id}",
        f"/history/{match_id}/review/1",
    ]
    for path, secret in [*((path, "Mina") for path in pages), ("/scoreboard", invitation)]:
        seen = [secret in (await each.user.http_client.get(path)).text for each in (runner, member)]
        hidden = [
            secret in (await each.user.http_client.get(path)).text
            for each in (guest, viewer, removed, stranger)
        ]
        assert (seen, hidden) == ([True] * 2, [False] * 4), path


async def test_the_server_checks_every_action_of_a_member_and_of_a_removed_device(runner, member, server):
    (await runner.start("players=Mina,Cat")).play("33355 full_house")
    (scoreboard,) = {each.home for each in server.registry.matches.values() if each.home.is_shared}
    boss, plain = (Device(server.registry, each.device) for each in scoreboard.devices)
    past = scoreboard.read(entries.get, listed(await runner.open("/history"))[0]).match
    (in_play,) = boss.open_matches()
    running = [
        lambda: members.rename(plain, "Mine"),
        lambda: members.replace_link(plain, "member"),
        lambda: members.replace_link(plain, "standings", turn_off=True),
        lambda: members.remove(plain, boss.id),
        lambda: members.let_run(plain, boss.id, False),
        lambda: restoring.restore(plain, backup_of(), print),
        lambda: importing.import_all(plain, None, NOW, print),
        lambda: importing.take_back(plain, NOW),
        lambda: history.describe(plain, in_play.match, NOW.date(), "Mine", NOW),
        lambda: history.delete_all(plain),
        lambda: history.delete_for_good(plain, [past.id]),
        lambda: history.delete(plain, in_play.match.id, NOW),
        lambda: in_play.act(plain.id, actions.Key(1), NOW),
        lambda: seats.take_over(in_play, plain.id, NOW),
        lambda: history.amend(plain, in_play.match, actions.Rename(1, "X"), NOW),
        lambda: seats.keep_score(in_play, plain.id),
        lambda: seats.free(in_play, plain.id, 0),
        lambda: seats.stop_sharing(in_play, plain.id),
    ]
    belonging = [
        lambda: results.add(plain, Result(NOW, "yahtzee", ((Seat("X"), 200),)), NOW),
        lambda: history.describe(plain, past, NOW.date(), "Mine", NOW),
        lambda: history.delete(plain, past.id, NOW),
        lambda: history.bring_back(plain, [past.id]),
        lambda: history.amend(plain, past, actions.Rename(0, "X"), NOW),
        lambda: people.edit(plain, plain.people.named("Mina").id, "X", 0),
        lambda: people.merge(plain, plain.people.named("Cat"), plain.people.named("Tom")),
        lambda: members.invitation(plain),
        lambda: members.own_link(plain),
        lambda: plain.start(new_match(NOW), None, NOW),
        lambda: plain.switch_to(scoreboard),
    ]
    before = await backup_file(runner), scoreboard.details.name
    for attempts in (running, running + belonging):
        for attempt in attempts:
            with pytest.raises(Refused):
                await attempt()
        members.remove(boss, plain.id)
    assert (await backup_file(await runner.settle()), scoreboard.details.name) == before


async def test_a_restore_and_delete_all_leave_other_tables_matches_alone(runner, member):
    (await member.open()).play(*GOOD_GAME[:3])
    data = await backup_file(runner)
    member.play(GOOD_GAME[3])
    await restore(runner, data)
    (await runner.open("/history/clear")).tap("Delete all")
    runner.tap(action="accept")
    assert (listed(await runner.settle()), member.shows("total")) == ([], 30)
