import csv
import io
from collections import defaultdict
from random import Random

import pytest

from tests.notation import GOOD_GAME, backup_of, finished, for_each
from tests.pages.test_history import backup_file, listed, restore
from tests.store.ledgers import sql
from yahtzee_ui.store import bin


async def figures(player, name):
    return (await player.open(f"/history/stats?player={name}")).words()


async def rows(player):
    data = (await player.user.http_client.get("/history/games.csv")).content
    return [(row["player"], row["person"]) for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


async def totals(player):
    """Of the finished games, by person."""
    data, found = (await player.user.http_client.get("/history/games.csv")).content, defaultdict(list)
    for row in csv.DictReader(data.decode("utf-8-sig").splitlines()):
        if row["status"] == "finished":
            found[row["person"]].append(int(row["total"]))
    return dict(found)


async def edit(player, name):
    await player.open("/people")
    player.click(player.all(text=name, tag="span")[0].parent_slot.parent)


async def merge(player, name, into):
    await edit(player, name)
    player.choose("The same person as", player.one(text=into, tag="option").props["value"])
    player.tap(action="accept")
    await player.settle()


@pytest.fixture
async def known(player):
    """Ann and Bob have met. Annie, and the owner, each played alone."""
    random = Random(1)
    line_ups = [["Ann", "Bob"], ["Annie"], [""]]
    matches = [finished(random, days, names=names, length=1) for days, names in enumerate(line_ups, 1)]
    await restore(player, backup_of(*matches))
    return matches


async def test_three_spellings_are_one_person(player):
    for name, chance in [("Mina", 29), ("mina", 13), ("%20Mi%20na", 15)]:
        (await player.start(f"players={name}&games=1")).play_through(*GOOD_GAME[:-1])
        player.score(f"chance {chance}")
    assert "Games | 3 | Best | 318 | Average | 308.0" in await figures(player, "MINA")
    assert await rows(player) == [("Mina", "Mina"), ("mina", "Mina"), ("Mi na", "Mina")]


async def test_a_person_is_renamed_and_recoloured_and_matches_keep_the_name_as_played(player, another, known):
    await player.start("players=Ann,Bob")
    tab = another(tab_of=player)
    await edit(tab, "Ann")
    tab.type("bob")
    tab.tap(action="accept")
    assert "merge the two" in tab.alert
    tab.type("Anna")
    tab.tap_labelled("Slate")
    tab.tap(action="accept")
    assert (player.shows("player"), player.one(tag="main").props["data-colour"]) == ("Anna", 7)
    player.play(GOOD_GAME[0])
    assert (await rows(player)).count(("Ann", "Anna")) == 2
    assert (await tab.open("/new")).all(tag="input")[0].props["defaultValue"] == "Anna"
    assert listed(await tab.open("/history?player=Anna")) == [known[0].id]


async def test_people_are_merged_the_owner_too_and_an_old_backup_does_not_part_them(player, known):
    backup = (await player.user.http_client.get("/history/backup.json")).content
    await merge(player, "Annie", "Ann")
    await merge(player, "Me", "Ann")
    await restore(player, backup)
    assert "Games | 3" in await figures(player, "Ann")
    assert (await player.open("/people")).words().endswith("| Ann | Me | 3 games | Bob | 1 game")


async def test_a_merged_name_still_finds_the_persons_games(player, known):
    await merge(player, "Annie", "Ann")
    found = (await player.open("/history?q=annie")).with_prop("href")
    assert f"/history/{known[1].id}?q=annie" in [each.props["href"] for each in found]


@pytest.mark.parametrize("is_in_the_bin", [False, True])
async def test_two_who_played_each_other_are_not_merged(player, known, is_in_the_bin):
    if is_in_the_bin:
        (await player.open(f"/history/{known[0].id}")).tap(action="delete")
        await player.settle()
    await merge(player, "Ann", "Bob")
    assert "same match" in player.alert


async def test_a_seat_given_to_someone_else_mends_a_wrong_merge(player, known):
    await merge(player, "Annie", "Ann")
    (await player.open(f"/history/{known[1].id}")).tap("Someone else")
    player.type("Annie")
    player.tap(action="accept")
    await player.settle()
    assert ["Games | 1" in await figures(player, name) for name in ("Ann", "Annie")] == [True, True]


async def test_set_up_offers_everyone_most_recent_first(player, known):
    await player.start("players=Cat")
    await player.open("/new?players=Zed")
    assert [each.text for each in player.all(tag="button") if "known" in each.classes] == [
        "Cat",
        "Ann",
        "Bob",
        "Annie",
    ]


async def test_someone_without_a_game_can_be_removed(player):
    for name in ("Tpyo", "Ann"):
        await player.start(f"players={name}")
    await edit(player, "Tpyo")
    player.tap("Remove")
    assert "Tpyo" not in (await player.settle()).words()


async def test_someone_with_a_seat_but_no_turn_can_only_be_left_out(player, folder):
    (await player.start("players=Ann,Late")).play(GOOD_GAME[0])
    await player.start("players=Ann")
    sql(folder, "UPDATE entries SET open_until = 0")
    await edit(player, "Late")
    player.tap("Remove")
    assert "Leave Late out of the statistics?" in (await player.settle()).words(player.dialog)


async def test_a_guest_has_their_own_games_and_an_unnamed_host_is_not_them(player, another):
    guest = await another().open()
    guest.play_through(*GOOD_GAME)
    await guest.open(await (await player.open()).share())
    guest.type("Bob")
    guest.tap(action="accept")
    await guest.settle()
    player.play_through(*for_each(2))
    (await guest.settle()).tap("I am Bob")
    assert await rows(guest) == [("Player 1", "Bob"), ("Player 1", "Host"), ("Bob", "Bob")]
    assert await rows(player) == [("Player 1", "Me"), ("Bob", "Bob")]
    assert "Games | 2 | Wins | 1/1" in await figures(guest, ",")


async def test_a_restore_finds_a_renamed_person_by_id(player, another, known):
    other = another()
    await restore(other, (await player.user.http_client.get("/history/backup.json")).content)
    await edit(player, "Annie")
    player.type("Nia")
    player.tap(action="accept")
    (await other.start("players=annie")).play_through(*GOOD_GAME)
    await restore(player, (await other.user.http_client.get("/history/backup.json")).content)
    assert "Games | 2" in await figures(player, "Nia")


async def test_a_result_does_not_offer_someone_who_is_in_it_under_a_merged_name(player, known):
    await player.open("/history/add")
    player.type("200", 1)
    player.tap(action="accept")
    (result,) = set(listed(await player.open("/history"))) - {each.id for each in known}
    await merge(player, "Ann", "Annie")
    words = (await player.open(f"/history/{result}/edit")).words()
    assert "Annie" in words and "+ Annie" not in words


async def test_someone_who_has_games_only_through_a_merge_cannot_be_removed(player, known):
    await (await player.start("players=Zed")).start("players=Ann")
    await edit(player, "Zed")
    assert player.all(text="Remove")
    await merge(player, "Annie", "Zed")
    await edit(player, "Zed")
    assert not player.all(text="Remove")


@pytest.mark.parametrize(("name", "into"), [("Annie", "Ann"), ("Annie", "Me"), ("Me", "Annie")])
async def test_a_merge_can_be_undone_at_once(player, known, name, into):
    before = await totals(player)
    await merge(player, name, into)
    assert len(await totals(player)) == len(before) - 1
    player.tap(action="undo")
    assert await totals(player) == before


async def test_merged_people_are_separated_later_and_a_backup_of_the_merge_leaves_them_so(player, known):
    before = await totals(player)
    await merge(player, "Annie", "Ann")
    (await player.start("players=Ann&games=1")).play_through(*GOOD_GAME)
    merged = await backup_file(player)
    await edit(player, "Ann")
    player.tap("Separate again")
    await restore(player, merged)
    assert await totals(player) == before | {"Ann": [*before["Ann"], 313]}


async def test_someone_who_is_made_nobody_leaves_the_standings_and_the_games_stay(player, another, known):
    async def counted(who):
        return "Bob" in (await who.open("/history/standings")).words()

    earlier = await backup_file(player)
    await edit(player, "Bob")
    player.tap("Leave out of the statistics")
    player.tap(action="accept")
    other = another()
    for who, backup in [(player, earlier), (other, earlier), (other, await backup_file(player))]:
        await restore(who, backup)
    assert (await counted(player), await counted(other)) == (False, False)
    assert (len(listed(await player.open("/history"))), "Bob" in player.words()) == (3, True)
    assert "Games | 1 | Wins" in await figures(player, "Ann")
    (await player.open("/people")).tap("Count again")
    assert await counted(player)


async def test_someone_whose_only_game_is_in_the_bin_is_not_offered_for_removal(player, known):
    (await player.open(f"/history/{known[1].id}")).tap(action="delete")
    await edit(await player.settle(), "Annie")
    assert (player.all(text="Remove"), len(player.all(text="Leave out of the statistics"))) == ([], 1)


async def test_the_counts_follow_a_separation_and_another_page(player, server, folder, known):
    await merge(player, "Annie", "Ann")
    await edit(player, "Ann")
    player.tap("Separate again")
    assert "Annie | 1 game" in player.words() and "Ann | 1 game" in player.words()
    ((home,),) = sql(folder, "SELECT scoreboard FROM scoreboards")
    scoreboard = server.registry.scoreboard(home)
    scoreboard.change(lambda stored: bin.put_in(stored, [known[1].id], 1.0))
    assert "Annie | 0 games" in (await player.settle()).words()
