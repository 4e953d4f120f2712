"""Where a turn is kept, and what a restore or a race must not change."""

import asyncio

import pytest
from nicegui import app
from nicegui.app.app import prune_user_storage

from tests.notation import GOOD_GAME, backup_of, for_each, match
from tests.pages.family import open_matches
from tests.pages.test_history import backup_file, listed, restore
from tests.pages.test_people import edit, merge, rows, totals
from tests.store.ledgers import many, sql
from yahtzee_ui.scoreboard import ledger
from yahtzee_ui.store.format import decode
from yahtzee_ui.ui.server.erased import forget_erased


def in_ledger(folder):
    ((body,),) = sql(folder, "SELECT body FROM matches")
    return decode(body)


def tap_score(player, label):
    player.click(next(each for each in player.with_prop("aria-label") if each.props["aria-label"] == label))


async def test_a_locked_box_is_in_the_ledger_and_keyed_dice_only_in_user_storage(player, folder):
    (await player.open()).play("33355 full_house")
    player.key("66")
    with player.user:
        (state,) = [value for key, value in app.storage.user.items() if key.startswith("game-")]
    assert (in_ledger(folder).card.total, in_ledger(folder).faces) == (25, (0, 0, 0, 0, 0))
    assert decode(state["match"]).faces == (6, 6, 0, 0, 0)


async def test_copies_that_diverged_are_both_kept_though_one_has_a_correction(player, another):
    (await player.start("players=Ann&games=1")).play_through(*GOOD_GAME[:11])
    other = another()
    await restore(other, await backup_file(player))
    player.play(*reversed(GOOD_GAME[11:]))
    (await other.open()).play(*GOOD_GAME[11:])
    other.tap(action="cancel")
    other.tap(box="five_kind")
    other.tap(**{"new-face": 1})
    other.tap(action="accept")
    assert "two versions" in await restore(player, await backup_file(other))
    assert await totals(player) == {"Ann": [263]}
    assert "Ann | 313" in (await player.open("/history/deleted")).words()


async def test_a_game_counts_once_though_its_last_box_was_locked_again(player, another):
    (await player.start("players=Ann&games=3")).play_through(*GOOD_GAME)
    other = another()
    await restore(other, await backup_file(player))
    (await other.open()).tap(action="next-game")
    other.tap(action="accept")
    other.play(GOOD_GAME[0])
    player.tap(action="cancel")
    player.tap(action="undo")
    player.lock("chance")
    await restore(player, await backup_file(other))
    assert await totals(player) == {"Ann": [313]}


async def test_two_corrections_of_a_past_match_at_once_both_hold(player, another):
    past = match(*GOOD_GAME, names=["Ann"], length=1)
    await restore(player, backup_of(past))
    tabs = [await another(tab_of=player).open(f"/history/{past.id}") for _ in "ab"]
    for tab, box in zip(tabs, ["Chance, locked with 24", "3 of a kind, locked with 21"], strict=True):
        tap_score(tab, box)
        tab.tap(**{"new-face": 1 if "Chance" in box else 2})
    tabs[0].tap(action="accept")
    tabs[1].tap(action="accept")
    assert await totals(await player.settle()) == {"Ann": [313 - 5 - 21]}


async def test_of_two_corrections_of_one_box_the_second_is_refused(player, another):
    past = match(*GOOD_GAME, names=["Ann"], length=1)
    await restore(player, backup_of(past))
    tabs = [await another(tab_of=player).open(f"/history/{past.id}") for _ in "ab"]
    for face, tab in enumerate(tabs, 1):
        tap_score(tab, "Chance, locked with 24")
        tab.tap(**{"new-face": face})
        tab.tap(action="accept")
    assert "just changed this box" in tabs[1].alert
    assert await totals(await player.settle()) == {"Ann": [313 - 5]}


async def test_undo_does_not_bring_a_match_back_over_its_correction(player, another):
    (await player.start("players=Ann&games=1")).play_through(*GOOD_GAME)
    player.tap(action="accept")
    tab = await another(tab_of=player).open("/history")
    tap_score(await tab.open(f"/history/{listed(tab)[0]}"), "Chance, locked with 24")
    tab.tap(**{"new-face": 1})
    tab.tap(action="accept")
    player.tap(action="undo")
    assert ("nothing to undo" in player.alert, await totals(player)) == (True, {"Ann": [308]})


async def test_a_later_backup_brings_its_merges_and_names_and_says_so(player, another):
    await restore(
        player, backup_of(*(match(*GOOD_GAME, names=[name], length=1) for name in ("Bob", "Robert", "Ann")))
    )
    first = await backup_file(player)
    await merge(player, "Bob", "Robert")
    await edit(player, "Ann")
    player.type("Anna")
    player.tap(action="accept")
    (await player.start("players=Ann&games=1")).play_through(*GOOD_GAME)
    other = another()
    await restore(other, first)
    words = await restore(other, await backup_file(player))
    assert all(line in words for line in ("added: 1.", "Bob is now Robert.", "Ann is now Anna."))
    await restore(other, first)
    assert await totals(other) == await totals(player) == {"Robert": [313, 313], "Anna": [313], "Ann": [313]}


@pytest.mark.parametrize(("answer", "people"), [("That’s me", {"Me"}), ("Someone else", {"Me", "Kim"})])
async def test_a_friends_backup_asks_who_played_without_a_name(player, another, answer, people):
    friend = await another().open()
    for each in (player, friend):
        (await each.open()).play_through(*GOOD_GAME)
    assert "Who played them?" in await restore(player, await backup_file(friend))
    assert len({person for _, person in await rows(player)}) == 2
    player.tap(answer)
    if answer == "Someone else":
        player.type("Kim")
        player.tap(action="accept")
    assert {person for _, person in await rows(await player.settle())} == people


async def test_a_named_friends_backup_does_not_take_my_games(player, another):
    (await player.open()).play_through(*GOOD_GAME)
    friend = await another().open()
    friend.play_through(*GOOD_GAME)
    await edit(friend, "Me")
    friend.type("Kim")
    friend.tap(action="accept")
    assert "Are you Kim?" in await restore(player, await backup_file(friend))
    assert await totals(player) == {"Me": [313], "Kim": [313]}


async def test_deleting_all_for_good_gives_the_space_back(player, folder, server):
    await restore(player, backup_of(*many(200)))
    await server.registry.ledger.upkeep()
    before = folder.ledger.stat().st_size
    (await player.open("/history/clear")).tap("Delete all")
    player.tap(action="accept")
    (await (await player.settle()).open("/history/deleted")).tap("Delete all for good")
    player.tap(action="accept")
    await player.settle()
    assert folder.ledger.stat().st_size < before / 3


@pytest.mark.parametrize("is_away", [False, True])
async def test_deleting_for_good_clears_the_match_from_each_browsers_file(player, another, restart, is_away):
    def files_with(*texts):
        return [sum(text in path.read_text() for path in app.storage.path.glob("*.json")) for text in texts]

    await another().start("players=Zoe,Max")
    guest = await another().sit(await (await player.start("players=Ann,Hushhush&games=1")).share(), 1)
    guest.menu("Settings")
    guest.tap(action="large-text")
    player.play_through(*for_each(2))
    await guest.open("/history")
    (await player.open("/history/clear")).tap("Delete all")
    player.tap(action="accept")
    await player.settle()
    if is_away:
        restart()
        await prune_user_storage(force=True)
    (await player.open("/history/deleted")).tap("Delete for good")
    assert files_with("Hushhush", "Zoe", r"large_text\":true") == [2, 1, 1]
    player.tap(action="accept")
    await player.settle()
    assert files_with("Hushhush", "Zoe", r"large_text\":true") == [0, 1, 1]


async def test_a_match_whose_days_in_the_bin_run_out_leaves_the_browsers_file(player, server, monkeypatch):
    (await player.start("players=Ann,Hushhush&games=1")).play_through(*for_each(2))
    (await player.open("/history/clear")).tap("Delete all")
    player.tap(action="accept")
    await player.settle()
    (file,) = app.storage.path.glob("*.json")
    file.with_name("storage-user-damaged.json").write_bytes(b"\xff{")
    await forget_erased(server.registry.ledger)
    assert "Hushhush" in file.read_text()
    server.registry.ledger.write(lambda db: db.execute("UPDATE entries SET deleted = deleted - 31 * 86400"))
    monkeypatch.setattr(ledger, "TIDY_GAP", 0)
    async with asyncio.timeout(30):  # The server's own upkeep must do the rest.
        while "Hushhush" in file.read_text():
            await asyncio.sleep(0.05)


async def test_a_match_that_has_ended_is_unchanged_by_someone_who_joins_for_the_rematch(player, another):
    path = await (await player.start("players=Ann,Bob&games=1")).share()
    player.play_through(*for_each(2))
    ivy = await another().open(path)
    ivy.type("Ivy")
    ivy.tap(action="accept")
    tab = another(tab_of=player)
    (listing,) = [each for each in (await tab.open("/history")).all(tag="a") if "match" in each.classes]
    assert "Ivy" not in tab.words(listing)
    player.tap("Rematch")
    assert "Ivy" in player.words()
    assert "Ivy" not in (await tab.open(listing.props["href"])).words()
    assert [name for name, _ in await rows(player)] == ["Ann", "Bob"]
    assert listed(await (await ivy.settle()).open("/history")) == []


async def test_a_rematch_that_was_taken_back_does_not_return_with_a_phone_that_was_away(runner, member):
    await runner.open()
    runner.tap(action="next-game")
    runner.tap("Rematch", within=runner.dialog)
    runner.play(GOOD_GAME[0])
    ((rematch, _),) = (await open_matches(member)).items()
    (await member.open(rematch)).user.client.delete()
    runner.tap(action="undo")
    runner.tap(action="undo")
    assert rematch not in await open_matches(await member.open())

    runner.tap(action="redo")
    runner.tap(action="redo")
    assert rematch in await open_matches(member)
