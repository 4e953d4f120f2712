import asyncio
import json
from random import Random

import pytest
from nicegui import ui

from tests.notation import GOOD_GAME, NOW, backup_of, correct, finished, match, play
from yahtzee_ui.game import Aids, Seat
from yahtzee_ui.game.actions import NextGame, SetAids
from yahtzee_ui.game.results import Result
from yahtzee_ui.store.format import encode


async def restore(player, data):
    await player.open("/history/data")
    (upload,) = player.user.find(ui.upload).elements
    await upload.handle_uploads([ui.upload.SmallFileUpload("backup.json", "application/json", data)])
    return (await player.settle()).words(player.dialog)


async def backup_file(player):
    return (await player.user.http_client.get("/history/backup.json")).content


def listed(player):
    links = [each.props["href"] for each in player.all(tag="a") if "match" in each.classes]
    return [each.partition("?")[0].rsplit("/", 1)[1] for each in links]


@pytest.fixture
def matches():
    random = Random(1)
    return [
        finished(random, days, names=["Ann", "Bob" if days % 2 else "Cat"], rules=rules, length=1)
        for days, rules in enumerate(["yahtzee"] * 20 + ["yacht"] * 3)
    ]


async def test_newest_first_paged_and_filtered(player, matches):
    await restore(player, backup_of(*reversed(matches)))
    ids = [each.id for each in matches]
    assert listed(await player.open("/history")) == ids[:20]
    assert listed(await player.open("/history?page=2")) == ids[20:]
    assert listed(await player.open("/history?player=Cat&rules=yacht")) == [ids[20], ids[22]]
    assert listed(await player.open("/history?page=-x&player=%27%20OR%201--")) == []


async def test_deleting_a_match_that_was_searched_for_keeps_the_search(player, matches):
    await restore(player, backup_of(*matches[20:]))
    await player.open("/history?q=cat")
    await player.open(next(each.props["href"] for each in player.all(tag="a") if "match" in each.classes))
    player.tap(action="delete")
    assert listed(await player.settle()) == [matches[22].id]
    player.tap(action="undo")
    assert listed(await player.settle()) == [matches[20].id, matches[22].id]


async def test_the_history_is_private(player, another, matches):
    await restore(player, backup_of(matches[0]))
    stranger = await another().open("/history")
    assert listed(stranger) == []
    for path in (f"/history/{matches[0].id}", f"/history/{matches[0].id}/review/1"):
        assert (await stranger.user.http_client.get(path)).status_code == 404
    assert "Ann" not in (await stranger.user.http_client.get("/history/backup.json")).text


async def test_deleting_takes_the_record_with_it_and_offers_undo_at_once(player, another):
    (await player.open()).play_through(*GOOD_GAME)
    tab = await another(tab_of=player).open("/history")
    (played,) = listed(tab)
    (await tab.open(f"/history/{played}")).tap(action="delete")
    assert (listed(await tab.settle()), "1 match was deleted." in tab.words()) == ([], True)
    assert ((await player.open()).shows("best"), player.shows("total")) == ("", 0)
    tab.tap(action="undo")
    assert (listed(await tab.settle()), (await player.open()).shows("best")) == ([played], 313)


async def test_the_bin_brings_a_match_back_or_deletes_it_for_good(player, matches):
    await restore(player, backup_of(*matches[:2]))
    for each in matches[:2]:
        (await player.open(f"/history/{each.id}")).tap(action="delete")
        await player.settle()
    assert listed(await player.open("/history/deleted")) == [matches[1].id, matches[0].id]
    player.click(player.all(action="bring-back")[0])
    (await player.settle()).tap("Delete for good")
    player.tap(action="accept")
    assert "No deleted match is waiting." in (await player.settle()).words()
    assert listed(await player.open("/history")) == [matches[1].id]
    back = await player.user.http_client.get(f"/history/{matches[0].id}")
    assert (back.status_code, back.headers["location"]) == (303, "/history")

    assert "1 match had been deleted here, and was left out." in await restore(
        player, backup_of(*matches[:2])
    )
    player.tap(action="bring-back")
    assert len(listed(await player.settle())) == 2


async def test_undo_after_delete_all_leaves_what_was_deleted_before(player, matches):
    await restore(player, backup_of(*matches[:3]))
    (await player.open(f"/history/{matches[0].id}")).tap(action="delete")
    (await (await player.settle()).open("/history/clear")).tap("Delete all")
    player.tap(action="accept")
    assert "2 matches were deleted." in (await player.settle()).words()
    player.tap(action="undo")
    assert listed(await player.settle()) == [matches[1].id, matches[2].id]


async def test_an_import_that_is_taken_back_waits_in_the_bin(player, matches):
    results = [Result(NOW, "yahtzee", ((Seat("Ann"), total),)).as_match(imported=NOW) for total in (200, 210)]
    await restore(player, backup_of(matches[0], *results))
    (await player.open("/history/data")).tap("Take back")
    player.tap(action="accept")
    assert listed(await player.settle()) == [matches[0].id]
    (await player.open("/history/deleted")).tap("Bring all back")
    assert len(listed(await (await player.settle()).open("/history"))) == 3


async def test_deleting_all_leaves_a_first_game_in_play(player, matches):
    (await player.open()).play("33355 full_house")
    await restore(player, backup_of(*matches))
    (await player.open("/history/clear")).tap("Delete all")
    player.tap(action="accept")
    assert listed(await player.settle()) == []
    assert (await player.open()).shows("total") == 25


async def test_a_match_that_was_reset_can_be_picked_up_again(player):
    (await player.open()).play("33355 full_house")
    player.menu("Reset")
    player.tap(action="accept")
    await player.open("/history")
    (await player.open(f"/history/{listed(player)[0]}")).tap("Play on")
    await player.settle()
    player.play("66666 five_kind")
    assert player.shows("total") == 75


async def test_a_backup_moves_everything_and_merges_without_duplicates(player, another, matches):
    await restore(player, backup_of(*matches[:3]))
    (await player.open()).play("33355 full_house")
    player.key("66")
    backup = await backup_file(player)
    other = another()
    assert "added: 3. Updated: 0. Already here: 0.\nThe match that was in play" in await restore(
        other, backup
    )
    assert "added: 0. Updated: 0. Already here: 3." in await restore(other, backup)
    assert len(listed(await other.open("/history"))) == 3
    await other.open()
    assert (other.shows("total"), other.dice) == (25, "66---")


async def test_an_older_backup_never_turns_play_back_and_a_newer_one_moves_it_on(player, another):
    (await player.open()).play("33355 full_house")
    older = (await player.user.http_client.get("/history/backup.json")).content
    player.play("66666 five_kind")
    newer = await backup_file(player)
    other = another()
    for backup, total in [(older, 25), (newer, 75), (older, 75)]:
        await restore(other, backup)
        assert (await other.open()).shows("total") == total


async def test_a_restore_never_replaces_a_match_in_progress(player):
    (await player.open()).play("33355 full_house")
    theirs = match("66666 five_kind")
    await restore(player, backup_of(in_play=theirs))
    assert (await player.open("/matches")).all(match=theirs.id)
    assert (await player.open()).shows("total") == 25


async def test_a_copy_that_was_played_later_never_costs_a_finished_game(player, another):
    (await player.open()).play(*GOOD_GAME[:3])
    other = another()
    await restore(other, (await player.user.http_client.get("/history/backup.json")).content)
    player.play_through(*GOOD_GAME[3:])
    (await other.open()).play("66666 five_kind")
    await restore(player, (await other.user.http_client.get("/history/backup.json")).content)
    assert (await player.open()).shows("best") == 313


async def test_one_bad_match_is_named_and_set_aside_and_the_rest_restore(player, matches, folder):
    top = json.loads(backup_of(*matches))
    top["history"][3]["match"]["games"][0]["turns"][0]["points"] += 1
    words = await restore(player, json.dumps(top).encode())
    assert "added: 22." in words
    assert "1 damaged match was set aside in the data folder: 2026-02-26 · Ann · Bob" in words
    assert [json.loads(path.read_bytes()) for path in folder.set_aside.iterdir()] == [
        top["history"][3]["match"]
    ]


async def test_of_copies_that_diverged_one_counts_and_the_other_waits_in_the_bin(player, another):
    (await player.open()).play_through(*GOOD_GAME)
    player.tap(action="accept")
    other = another()
    await restore(other, await backup_file(player))
    player.play_through(*GOOD_GAME[:12])
    (await other.open()).play(*GOOD_GAME[9:])
    assert "1 match has two versions." in await restore(player, await backup_file(other))
    assert "added: 0. Updated: 0. Already here: 1. |" in await restore(player, await backup_file(other))
    assert (await player.open()).shows("total") == 289
    (version,) = listed(await player.open("/history/deleted"))
    (await player.open(f"/history/{version}")).tap(action="bring-back")
    assert (await player.settle()).all(action="delete")
    assert (await player.open()).shows("total") == 144
    assert "Games | 1 |" in (await player.open("/history/stats")).words()


async def test_a_correction_outlasts_an_earlier_backup(player):
    (await player.open()).play(*GOOD_GAME[:4])
    earlier = await backup_file(player)
    player.tap(box="ones")
    player.tap(**{"new-face": 6})
    player.tap(action="accept")
    player.play(GOOD_GAME[4])
    player.tap(action="undo")
    assert "added: 0. Updated: 0." in await restore(player, earlier)
    assert (await player.open()).box("ones") == ("locked", 2)


def in_format_1(played):
    saved = json.loads(encode(played)) | {"version": 1}
    return json.dumps({"format": "yahtzee-ui backup", "version": 1, "in_play": saved, "history": []}).encode()


@pytest.mark.parametrize("order", [1, -1])
async def test_a_correction_made_in_format_1_neither_doubles_its_match_nor_goes(player, order):
    before = match(*GOOD_GAME, length=1)
    for each in [before, play(before, correct("chance", "11111"))][::order]:
        await restore(player, in_format_1(each))
    assert (len(listed(await player.open("/history"))), (await player.open()).shows("best")) == (1, 394)


async def test_keys_during_a_restore_do_not_cost_its_boxes(player, another):
    (await player.open()).play(GOOD_GAME[0])
    other = another()
    await restore(other, await backup_file(player))
    (await other.open()).play(*GOOD_GAME[1:6])
    restoring = asyncio.create_task(restore(another(tab_of=player), await backup_file(other)))
    while not restoring.done():
        if player.all(key=1):  # The page loads again once its match is replaced.
            player.tap(key=1)
            player.tap(key="back")
        await asyncio.sleep(0.002)
    assert (await (await player.settle()).open()).shows("total") == 98


async def test_a_set_up_outlasts_a_restore(player):
    await player.start("players=A,B,C,D")
    await restore(player, backup_of(in_play=match("66666 five_kind")))
    assert "A | 0 | B | 0 | C | 0 | D | 0" in (await player.open()).words()


async def test_statistics_count_finished_games_only(player):
    played = match(*GOOD_GAME, NextGame(), "66666 five_kind", NextGame(), names=["Ann"])
    await restore(player, backup_of(played))
    words = (await player.open("/history/stats")).words()
    assert "Games | 1 | Best | 313 | Average | 313.0 | Upper bonus rate | 100% | Yahtzees | 1" in words
    assert "stopped" in (await player.open("/history")).words()


async def test_coached_games_and_screen_dice_are_marked(player):
    await restore(
        player, backup_of(match(SetAids(Aids("before")), *GOOD_GAME), finished(Random(1), way="screen"))
    )
    words = (await player.open("/history")).words()
    assert (words.count("coached"), words.count("on-screen dice")) == (1, 1)
