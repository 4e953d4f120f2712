"""Data folders as each format wrote them. They must open in every later release: never edit them.

Each comes with the games and the standings that release 2 gave each browser, as CSV.

`folder-1` holds a host's scoreboard: solo games as "Mina", "mina" and U+3164; a game of "Ann", "Ann" + U+200E
and U+3164; Cat's "scores only" game from a linked device; and a shared match in its second game, between the
unnamed host and a guest, Bob. `folder-2` is `folder-1` after the migration, one more turn and a correction.
`upgraded-3` is `folder-2` in format 3, with a browser whose cookie names a scoreboard that has moved.

In `club-2` the host merged Bob into Robert, renamed Ann to Anna, and linked a laptop. At its table a new Ann
and a guest, Robert, are in their second game, and a watcher has kept the results. `linked-3` is `club-2`
after the laptop was removed and a tablet was linked.

`family-3` is Mina's scoreboard, with an import and a result. Tom is a member, with dice in hand under house
rules. Mina and a guest, Bob, are in their second game, where she has undone a turn.

`club-3` has three members, an import, and an unused invitation from the console. Mina, the member Tom and the
guest Bob play with forced jokers, and Tom's turn was undone. Oma has keyed three dice in a match of her own.

In `guests-3` each of Hana's guests is named for what became of their copy. In `diverged-3` two scoreboards
corrected one match differently and played different second games of another, and then met by a restore.
"""

import csv
import json
import shutil
from datetime import UTC, datetime

import pytest
from nicegui import app

from tests.notation import GOOD_GAME
from tests.pages.conftest import current
from tests.pages.test_history import backup_file, listed, restore
from tests.pages.test_people import totals
from tests.store.ledgers import SAMPLES, sql, unpack

FOLDERS = sorted(path.parent.name for path in SAMPLES.glob("*/ledger.sql"))
HOSTS = {
    "Mina": [313, 300],
    "Me": [297, 313, 313],
    "Ann": [313],
    "Ann (2)": [313],
    "Cat": [325],
    "Bob": [300],
}


def samples(*names):
    return pytest.mark.parametrize("sample", names)


@pytest.fixture(autouse=True)
def folder(tmp_path, sample, request):
    """The samples grow old, so each shared table is made to look as if it had just been played at."""
    folder = current["folder"] = unpack(sample, tmp_path)
    for path in folder.browsers.glob("*.json") if "without_storage" in request.fixturenames else ():
        path.unlink()
    now = datetime.now(UTC).isoformat()
    table = "tables" if sample.endswith("3") else "scoreboards"
    change = f"{table} SET sharing = json_set(sharing, '$.active', '{now}')"
    sql(folder, f"UPDATE boards SET active = '{now}'" if sample.endswith("1") else f"UPDATE {change}")
    return folder


def cookies_of(sample):
    return json.loads((SAMPLES / sample / "cookies.json").read_text())


@pytest.fixture
def browser(another, folder, sample):
    shutil.copytree(folder.browsers, app.storage.path, dirs_exist_ok=True)

    def with_cookie(whose):
        player = another()
        for name, value in cookies_of(sample)[whose].items():
            player.user.http_client.cookies.set(name, value, "test.local")
        return player

    return with_cookie


async def accept(player, path):
    (await player.open(path)).tap(action="accept")
    return await player.settle()


def rows(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


async def exported(player, name):
    return rows((await player.user.http_client.get(f"/history/{name}.csv?rules=all")).content)


def games_before(sample, whose):
    renamed = {("dice", "scores"): "real", ("rules", "yahtzee-forced"): "yahtzee:joker=forced"}
    before = rows((SAMPLES / sample / f"{whose}.csv").read_bytes())
    return [{name: renamed.get((name, value), value) for name, value in row.items()} for row in before]


def without(games, *columns):
    return [{name: value for name, value in row.items() if name not in columns} for row in games]


@samples(*FOLDERS)
async def test_each_browser_has_the_games_and_standings_that_it_had(browser, folder, sample):
    for whose in cookies_of(sample):
        player, before = browser(whose), games_before(sample, whose)
        await player.open()  # This is when a stored match could come back.
        games = await exported(player, "games")
        if whose == "guest":  # A guest who is still seated now also sees the game in play.
            games = [row for row in games if row["status"] != "unfinished"]
        # A second game that only one copy had is now a match of its own. The form used to count both copies.
        changed = ("match", "game", "form") if sample == "diverged-3" else ()
        added = games[0].keys() - before[0].keys() if games and before else ()  # by later releases
        assert without(games, *changed, *added) == without(before, *changed), whose
        standings = rows((SAMPLES / sample / f"{whose}-standings.csv").read_bytes())
        assert without(await exported(player, "standings"), *changed) == without(standings, *changed), whose
        for match_id in listed(await player.open("/history")):
            await player.open(f"/history/{match_id}")
    assert not folder.set_aside.exists()


@samples(*FOLDERS)
async def test_the_backup_adds_nothing_here_and_restores_elsewhere(browser, another, sample):
    data, host, elsewhere = (SAMPLES / sample / "backup.json").read_bytes(), browser("host"), another()
    before = await exported(host, "games")
    assert "added: 0. Updated: 0." in await restore(host, data)
    assert await exported(host, "games") == before
    await restore(elsewhere, data)
    if sample == "diverged-3":  # A restore keeps one version of a match in the history.
        assert await totals(elsewhere) == {"Ann": [265, 313, 299], "Bob": [300]}
    else:
        assert await totals(elsewhere) == await totals(host)


@pytest.mark.parametrize("order", [1, -1])
@samples("club-2")
async def test_two_backups_give_the_people_of_the_later(player, sample, order):
    for name in ["earlier-backup.json", "backup.json"][::order]:
        await restore(player, (SAMPLES / sample / name).read_bytes())
    assert await totals(player) == {"Robert": [313, 313, 300], "Anna": [313], "Ann": [313]}


@samples("club-2")
async def test_an_earlier_backup_leaves_the_people_here_as_they_are(browser, sample):
    host = browser("host")
    before = await totals(host)
    await restore(host, (SAMPLES / sample / "earlier-backup.json").read_bytes())
    assert await totals(host) == before


@samples("folder-1")
async def test_a_backup_of_format_1_finds_the_same_people_as_its_ledger(browser, another, sample):
    await restore(elsewhere := another(), (SAMPLES / sample / "backup.json").read_bytes())
    assert "added: 0. Updated: 0." in await restore(elsewhere, await backup_file(browser("host")))
    assert await totals(elsewhere) == HOSTS


# Matches in play


@samples("folder-1", "folder-2", "upgraded-3")
async def test_the_shared_table_plays_on_with_the_dice_in_hand(browser, sample):
    host, guest = await browser("host").open(), await browser("guest").open("/table/TUC9XS")
    if sample == "folder-1":
        assert host.dice == guest.dice == "66---"
        guest.key("666")
    else:
        assert "19 | Bob | 50" in host.words()
        host.tap(action="undo")  # Only the host's storage had this step, a correction.
        guest.tap(action="undo")
        assert guest.dice == "66666"
    guest.tap(box="five_kind")
    assert "25 | Bob | 50" in host.words()


@samples("club-2")
async def test_linked_browsers_both_host_and_the_guest_plays_on(browser):
    laptop, host, guest = [await browser(whose).open() for whose in ("laptop", "host", "guest")]
    (await guest.open("/table/9U7TJM")).play("444 five_kind")
    laptop.play("11123 ones")
    assert "Ann | 53 | Robert | 50" in host.words()


@samples("club-2")
async def test_a_watcher_who_kept_the_results_can_watch_on(browser):
    assert (await browser("keeper").open("/table/9U7TJM?watch")).dice == "44---"


@samples("family-3")
async def test_a_guest_who_is_still_seated_gets_the_next_game_too(browser):
    host, member, guest = [await browser(whose).open() for whose in ("host", "member", "guest")]
    host.tap(action="redo")
    assert (guest.shows("player"), member.dice, member.shows("total")) == ("Bob", "444--", 25)
    guest.play(GOOD_GAME[2])
    host.play_through(*(turn for turn in (GOOD_GAME[0], *GOOD_GAME[3:]) for _ in range(2)))
    assert (await totals(guest))["Bob"] == (await totals(host))["Bob"]
    assert len((await totals(guest))["Bob"]) == 2


@samples("club-3")
async def test_a_clubs_matches_play_on_with_their_dice_undo_and_redo(browser):
    host, tom, oma, bob = [await browser(each).open() for each in ("host", "member", "second", "guest")]
    assert (host.dice, tom.dice, bob.dice, oma.dice) == ("55512", "55512", "55512", "225--")
    tom.tap(action="redo")
    bob.play("66666 five_kind")
    assert "Mina | 37 | Tom | 65 | Bob | 80" in host.words()
    for _ in range(3):
        host.tap(action="undo")
    assert (bob.shows("player"), bob.dice) == ("Mina", "44412")
    oma.play("55 full_house")
    assert oma.shows("total") == 59


# Links and members


@samples("family-3")
async def test_a_familys_links_and_import_hold(browser, another):
    newcomer = await accept(another(), "/invite/6RJ3X3CSHS97")
    assert "At the cabin" in (await newcomer.open("/history")).words()
    assert "우리 집" in (await another().open("/standings/YHW3WMYSUPH9")).words()
    assert "2 games imported" in (await browser("host").open("/history/data")).words()


@samples("club-3")
async def test_roles_hold_and_an_unused_invitation_gives_the_running(browser, another):
    first, joined = (
        await accept(another(), "/invite/7S3XWAX6M36W"),
        await accept(another(), "/invite/4YK3JCST74AR"),
    )
    everyone = browser("host"), first, browser("member"), joined
    answers = [(await each.user.http_client.get("/history/clear")).status_code for each in everyone]
    assert (answers, await totals(first)) == ([200, 200, 403, 403], {})


@samples("club-2")
async def test_a_linked_browser_is_listed_once_and_can_be_removed_before_its_next_visit(browser):
    (host := await browser("host").open("/scoreboard")).tap(action="manage")
    host.tap(action="remove-device")
    host.tap(action="accept")
    assert (await totals(browser("laptop")), bool(await totals(host))) == ({}, True)


@pytest.mark.parametrize("without_storage", [True])
@samples("folder-1")
async def test_a_browser_that_saved_no_settings_is_known_by_its_cookie(browser, without_storage):
    assert await totals(browser("guest")) == {"Host": [313], "Bob": [300]}


# Copies


@samples("guests-3")
async def test_a_copy_that_was_the_same_as_the_hosts_follows_it_and_the_others_stay(browser):
    host, before = browser("host"), await totals(browser("corrected"))
    (await host.open()).tap(action="undo")
    assert (await totals(browser("shared")))["Fay"] == [300]
    host.tap(action="redo")
    assert (await totals(browser("shared")))["Fay"] == [300, 313]
    assert await totals(browser("corrected")) == before


@samples("guests-3")
async def test_a_guests_backup_adds_nothing(browser, sample):
    data = (SAMPLES / sample / "guest-backup.json").read_bytes()
    assert "added: 0. Updated: 0. Already here: 1." in await restore(browser("corrected"), data)


@samples("diverged-3")
async def test_the_other_version_of_a_diverged_match_is_in_the_bin(browser):
    other = await browser("other").open("/history/deleted")
    other.tap(action="bring-back")
    assert (await totals(await other.settle()))["Ann"] == [314, 313, 299]
    # A version with a finished game of its own is in the history, and in the bin it could count twice.
    assert len((await browser("host").open("/history/deleted")).all(action="bring-back")) == 1
