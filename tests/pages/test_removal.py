"""A removed device is out, and everyone else stays in."""

import sqlite3

from tests.notation import GOOD_GAME
from tests.pages.family import (
    accept,
    open_matches,
    path_of,
    remove_the_member,
    status,
)
from tests.pages.test_history import backup_file, listed
from yahtzee_ui.store.database import ScoreboardRows


async def test_a_removed_device_is_out_at_once_on_its_open_pages_too(runner, member, another):
    (await member.open()).play("66666 five_kind")
    tabs = [await another(tab_of=member).open(path) for path in ("/history", "/people", "/scoreboard")]
    pages = [each.user.client for each in (member, *tabs)]
    await remove_the_member(runner)
    assert [list(page.content) for page in pages] == [[]] * 4
    await runner.settle()
    assert b"Mina" not in await backup_file(member)
    assert listed(await member.open("/history")) == []
    assert len(await open_matches(runner)) == 1


async def test_a_removal_that_cannot_be_saved_says_so(runner, member, server, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    await runner.open("/scoreboard")
    with monkeypatch.context() as patch:
        patch.setattr(ScoreboardRows, "put", full)
        await remove_the_member(runner)
        assert "not saved" in runner.alert
    await runner.settle()


async def test_every_link_that_it_could_have_seen_is_replaced(runner, member, invitation):
    seen = [invitation, await path_of(member, "standings-url"), await path_of(member, "own-url")]
    match = (await runner.start("players=Mina,Tom")).address
    seen += [match, await runner.share()]
    await member.open(match)
    await remove_the_member(runner)
    assert "was removed from Our family" in (await member.settle()).words()
    assert [await status(member, path) for path in seen] == [404] * 5
    fresh = [await path_of(runner, "invite-url"), await (await runner.open(match)).share()]
    assert [await status(member, path) for path in fresh] == [200] * 2


async def test_those_who_are_in_stay_in_and_are_told_once_to_print_the_invitation(
    runner, member, another, invitation
):
    mina = await accept(another(), invitation, "Mina")
    (await runner.open("/scoreboard")).click(
        next(each for each in runner.all(action="manage") if "Tom" in each.props["aria-label"])
    )
    runner.tap(action="remove-device")
    runner.tap(action="accept")
    assert "Print the invitation again" in (await runner.settle()).words()
    told = ["Print the invitation again" in (await mina.open()).words() for _ in range(2)]
    assert (told, len(listed(await mina.open("/history")))) == ([True, False], 1)


async def test_those_at_a_removed_phones_table_play_on(runner, member, another):
    match = (await member.start("players=Tom,Bob")).address
    member.play(GOOD_GAME[0])
    bob = await another().sit(await member.share(), 1)
    await remove_the_member(runner)
    (await bob.settle()).play(GOOD_GAME[0])
    (await runner.open(match)).play(GOOD_GAME[1])
    assert "Tom | 9 | Bob | 3" in (await bob.open(match)).words()


async def test_the_first_screen_of_the_laptop_shows_the_new_invitation(runner, member, another, invitation):
    laptop = await another(tab_of=await runner.start("players=")).open(wide=True)
    await remove_the_member(runner)
    assert laptop.shows("invite-url").endswith(await path_of(runner, "invite-url"))
    assert not laptop.shows("invite-url").endswith(invitation)
