import json
import time

import pytest

from tests.notation import for_each
from tests.pages.family import accept, open_matches, path_of, remove_the_member, status
from tests.pages.test_history import backup_file, listed, restore
from yahtzee_ui.store import bin
from yahtzee_ui.ui.night.setup import names_in

EIGHT = "Ann,Bob,Cat,Dan,Eve,Fay,Gus,Hal"


async def start(player, names=EIGHT, rounds=2):
    await accept(player, f"/night/new?players={names}&rounds={rounds}")
    return player.address


def links(player):
    return ["/" + each.props["data-value"].split("/", 3)[-1] for each in player.with_prop("data-table")]


def seated(player):
    tables = player.with_prop("data-table")
    return [player.one(within=each, tag="p").text.split(" · ") for each in tables]


def points(player):
    return {each.props["data-name"]: int(each.props["data-value"]) for each in player.with_prop("data-place")}


def match_at(server, link):
    return "/match/" + server.registry.link(link.rsplit("/", 1)[1], "seat").subject


def board_of(player):
    return "/" + player.shows("board-url").split("/", 3)[3]


def type_totals(player, table, *totals):
    player.tap("Type the totals", within=player.one(table=table))
    for index, total in enumerate(totals):
        player.type(str(total), index)
    player.tap(action="accept")


def test_a_pasted_list_loses_its_numbers_and_bullets():
    assert names_in("1. Ann Lee\r\n2) 민수\n\n- Bo, Cy;\t50 Cent") == [
        "Ann Lee",
        "민수",
        "Bo",
        "Cy",
        "50 Cent",
    ]


@pytest.mark.parametrize(
    ("names", "said"),
    [("A,B,C", "4 to 64"), (",".join(f"P{n}" for n in range(65)), "4 to 64"), ("A,B,C,a", "Two players")],
    ids=["three", "sixty-five", "twice"],
)
async def test_a_bad_list_is_refused_and_leaves_nothing(player, names, said):
    await start(player, names)
    assert said in player.alert
    assert "B" not in (await player.open("/people")).words().split(" | ")


async def test_one_phone_keeps_a_table_s_score_and_gets_nothing_else(player, another, server):
    night = await start(player)
    (first, second), (names, _), board = links(player), seated(player), board_of(player)
    server.registry.invite_only = True
    tv, phone = await another().open(board), await another().open(first)
    assert "Join as a new player" not in phone.words()
    await accept(phone, first)
    phone.play("66666 five_kind", "12345 chance")
    assert [points(tv)[name] for name in names] == [50, 15, 0, 0]
    assert "Yahtzee!" in tv.words() and len(tv.all(playing="")) == 4
    assert {await status(phone, path) for path in (night, "/history", "/people", "/night/new")} == {403}
    assert await open_matches(player) == {}
    assert (await player.open("/")).shows("total") == 0 and names[0] not in player.words()
    await accept(phone, second)
    phone.play("12346 chance")
    assert (await phone.open("/")).all(text=names[2]) == []


async def test_a_phone_plays_the_organiser_s_turns_too_and_sees_no_other_people(runner, another):
    await start(runner, "Mina,Bob,Cat,Dan", rounds=1)
    phone = await accept(another(), links(runner)[0])
    phone.play(*for_each(4)[:4])
    phone.play_through(*for_each(4)[4:])
    assert set(points(runner).values()) == {313} and "Final ranking" in runner.words()
    phone.tap(action="cancel")
    phone.menu("Players")
    assert "Tom" not in phone.words() and not phone.all(action="add-player")
    assert not [each for each in phone.all(phone.dialog) if "pencil" in each.classes]


async def test_merged_people_keep_their_points_through_a_backup(player, another, server):
    night = await start(player, rounds=1)
    (a, *_), (b, *_) = seated(player)
    type_totals(player, 1, 100, 110, 120, 130)
    type_totals(player, 2, 200, 110, 120, 130)
    (home,) = {each.home for each in server.registry.matches.values()}
    people = home.people()
    home.change(lambda stored: None, people.merged(people.named(a), people.named(b)))
    assert points(player)[b] == 300 and a not in points(player)
    await restore(other := another(), await backup_file(player))
    assert points(await other.open(night)) == points(player)


async def test_paper_totals_rank_by_points_and_can_be_corrected_later(player, another):
    await start(player)
    (a, b), tv = seated(player), await another().open(board_of(player))
    type_totals(player, 1, 200, 200, 100, "x")
    assert "whole number" in player.alert
    player.type("", 3)
    player.tap(action="accept")
    assert "primary" not in player.one(action="next-round").classes
    type_totals(player, 2, 300, 90, 80, 70)
    assert "primary" in player.one(action="next-round").classes
    assert [each.props["data-place"] for each in tv.with_prop("data-place")] == [1, 2, 2, 4, 5, 6, 7, 8]
    assert "missed round 1" in tv.words(tv.one(name=a[3]))
    player.tap(action="next-round")
    type_totals(player, 1, 100, 100, 100, 100)
    type_totals(player, 2, 100, 100, 100, 100)
    player.tap("Round 1")
    type_totals(player, 2, 150)
    assert points(tv)[b[0]] == 250 and "Final ranking" in tv.words()
    assert not player.all(action="next-round")
    assert b"Game night" in (await player.user.http_client.get("/history/games.csv")).content
    ranking = (await player.user.http_client.get(f"{player.address}/ranking.csv")).text
    assert f'3,"{b[0]}",250,150,100' in ranking


async def test_a_swap_and_new_rules_keep_the_links_until_play_begins(player, another):
    await start(player)
    before, (a, b) = links(player), seated(player)
    player.tap("Swap two people")
    player.tap(a[0], tag="button")
    player.tap(b[1], tag="button")
    player.tap("This round’s rules")
    player.tap("Yacht", tag="button")
    player.tap(action="accept")
    assert links(player) == before and seated(player)[0] == [b[1], *a[1:]]
    assert "Round 1 · Yacht" in player.words()
    player.tap("Draw again")
    (await accept(another(), before[0])).play("12346 ones")
    player.tap(action="accept")
    assert "already begun" in player.alert


async def test_a_latecomer_catches_up_and_a_leaver_is_drawn_no_more(player):
    await start(player, "Ann,Bob,Cat,Dan,Eve,Fay,Gus")
    player.tap(action="add-player")
    player.type("Zoe")
    player.tap(action="accept")
    assert seated(player)[1][3] == "Zoe"
    player.tap("Someone leaves")
    player.tap("Ann", tag="button")
    player.tap(action="accept")
    assert sum(map(len, seated(player))) == 7
    player.tap(action="next-round")
    player.tap(action="accept")
    assert {name for table in seated(player) for name in table} == {*EIGHT.split(",")[1:-1], "Zoe"}


async def test_two_organisers_draw_one_round_and_a_removal_replaces_the_links(runner, member, another):
    night = await start(runner, rounds=3)
    (await member.open(night)).tap(action="next-round")
    runner.tap(action="next-round")
    runner.tap(action="accept")
    member.tap(action="accept")
    assert "Round 2 of 3" in member.words() and "just changed" in member.alert
    old = [board_of(runner), *links(runner)]
    await remove_the_member(runner)
    await runner.open(night)
    new = [board_of(runner), *links(runner)]
    assert [await status(another(), path) for path in (*old, *new)] == [404] * 3 + [200] * 3


async def test_a_table_follows_a_reset_and_its_undo_until_it_has_finished(player, another, server):
    await start(player, "Ann,Bob,Cat,Dan", rounds=1)
    tv = await another().open(board_of(player))
    (await player.open(match_at(server, links(player)[0]))).play("12346 chance")
    player.tap(action="menu")
    player.tap(action="reset")
    player.tap(action="accept")
    assert sum(points(tv).values()) == 0
    player.tap(action="undo")
    assert sum(points(tv).values()) == 16
    player.tap(action="undo")
    player.play_through(*for_each(4))
    assert "In the night so far: 1." in player.words() and not player.all(text="Rematch")
    player.tap(action="cancel")
    player.tap(action="menu")
    assert not player.all(action="reset") and "Final ranking" in tv.words()


async def test_totals_over_a_phone_s_boxes_put_those_in_the_bin(player, another, server):
    night = await start(player, "Ann,Bob,Cat,Dan")
    host = await another(tab_of=player).open(match_at(server, links(player)[0]))
    host.play("12346 chance")
    type_totals(player, 1, 100, 110, 120, 130)
    await host.settle()
    (await player.open("/history/deleted")).tap(action="bring-back")
    await player.settle()
    assert sum(points(await player.open(night)).values()) == 16
    player.tap("Open again")
    assert links(player)[0].startswith("/table/")


async def test_a_night_is_one_item_that_is_deleted_and_brought_back_whole(player, another):
    night = await start(player)
    type_totals(player, 1, 100, 110, 120, 130)
    board, before = board_of(player), points(player)
    assert listed(await player.open("/history")) == [night.rsplit("/", 1)[1]]

    async def delete():
        (await player.open(night)).tap(action="delete")
        player.tap(action="accept")
        await player.settle()

    await delete()
    assert listed(player) == [] and await status(another(), board) == 404
    player.tap(action="undo")
    await player.settle()
    assert points((await another().open(board)).stay()) == before
    await delete()
    (await player.open("/history/deleted")).tap("Delete all for good")
    player.tap(action="accept")
    await player.settle()
    assert b"Ann" not in await backup_file(player)


async def test_a_backup_carries_a_night_under_way_to_people_of_the_same_names(player, another, restart):
    night = await start(player)
    type_totals(player, 1, 100, 110, 120, 130)
    before, data, other = points(player), await backup_file(player), another()
    await start(other)
    await restore(other, data)
    await restore(other, data)
    restart()
    assert len(listed(await other.open("/history"))) == 2
    assert points(await other.open(night)) == before
    other.tap("Open again")
    assert links(other)[1].startswith("/table/")
    broken = json.loads(data)
    broken["nights"][0]["rounds"] = []
    assert "set aside" in await restore(another(), json.dumps(broken).encode())


async def test_a_night_comes_along_to_another_scoreboard(runner, another):
    organiser = another()
    night = await start(organiser)
    type_totals(organiser, 1, 100, 110, 120, 130)
    before, board, table = points(organiser), board_of(organiser), links(organiser)[1]
    await accept(organiser, await path_of(runner, "invite-url"), "Bring my 1 match along")
    assert points(await runner.open(night)) == points(await another().open(board)) == before
    assert links(runner)[1] == table


async def test_a_member_with_a_seat_may_keep_score_for_the_whole_table(runner, member):
    await start(runner, "Mina,Tom,Cat,Dan")
    await accept(member, links(runner)[0])
    member.play(*["12346 chance"] * 4)
    assert set(points(runner).values()) == {16}


async def test_a_new_match_does_not_take_the_place_of_a_table(player, another, server):
    await start(player)
    before, tab = seated(player), another(tab_of=player)
    await tab.open(match_at(server, links(player)[0]))
    await tab.start("players=Ivy,Jo")
    assert seated(player) == before


async def test_a_printed_draw_still_works_a_week_later(player, another, server, restart, monkeypatch):
    night = await start(player, "Ann,Bob,Cat,Dan,Eve,Fay,Gus")
    printed, now = links(player), time.time()
    await accept(another(), printed[0])
    player.tap(action="add-player")
    player.type("Zoe")
    player.tap(action="accept")
    monkeypatch.setattr(time, "time", lambda: now + 7 * 86400)
    server.registry.ledger.write(lambda db: bin.tidy(db, time.time(), 100))
    restart()
    assert links(await player.open(night)) == printed
    (await accept(another(), printed[1])).play("12346 chance")
    assert sum(points(player).values()) == 16


async def test_a_table_s_printed_code_can_be_typed(player, another):
    await start(player)
    code = player.one(within=player.one(table=1), tag="figcaption").text.replace("\n", "+")
    assert "Keep score for the whole table" in (await another().open(f"/join?code={code}")).words()


async def test_the_exports_name_the_night_of_a_table_that_was_reset(player, server):
    await start(player, "Ann,Bob,Cat,Dan")
    (await player.open(match_at(server, links(player)[0]))).play("12346 chance")
    player.tap(action="menu")
    player.tap(action="reset")
    player.tap(action="accept")
    player.play("12346 chance")
    assert b"Game night" in (await player.user.http_client.get("/history/games.csv")).content


async def test_a_total_that_was_left_empty_by_mistake_can_be_typed_later(player):
    await start(player, "Ann,Bob,Cat,Dan")
    (names,) = seated(player)
    type_totals(player, 1, 100, "", 120, 130)
    type_totals(player, 1, 100, 110, 120, 130)
    assert [points(player)[name] for name in names] == [100, 110, 120, 130]


async def test_the_totals_have_a_leaver_last_and_keep_a_field_for_a_latecomer(player):
    def fields():
        player.tap("Type the totals")
        return [player.words(each) for each in player.all(within=player.dialog, tag="label")]

    await start(player, "Ann,Bob,Cat,Dan")
    ((leaver, *others),) = seated(player)
    for taps in (["Someone leaves", leaver, "Yes"], ["Add a latecomer"]):
        for each in taps:
            player.tap(each, tag="button")
    player.type("Gus")
    player.tap(action="accept")
    assert fields() == [*others, "Gus", f"{leaver} (retired)"]
    player.type("200", 1)
    player.tap(action="accept")
    assert fields() == [*others, "Gus", leaver]


async def test_a_seated_guest_sees_the_totals_that_were_typed_for_their_table(player, another):
    await start(player, "Ann,Bob,Cat,Dan")
    guest = await another().sit(links(player)[0], 1)
    type_totals(player, 1, 100, 111, 120, 130)
    assert "111" in (await guest.settle()).words() and not guest.with_prop("data-note")
    assert "Only the totals were entered" in guest.words()
    assert "Games won" not in str([each.props for each in guest.with_prop("data-copy")])
    assert "111" in (await guest.open("/history")).words()


async def test_a_finished_table_takes_no_new_phone_and_closes_with_its_round(player, another):
    await start(player, "Ann,Bob,Cat,Dan")
    (link,) = links(player)
    phone, early = await accept(another(), link), await another().open(link)
    phone.play_through(*for_each(4))
    assert "The next draw" in phone.words()
    for late in (await early.settle(), await another().open(link)):
        assert late.all(watching="") and "Keep score" not in late.words()
    phone.tap(action="cancel")
    phone.tap(action="undo")
    phone.tap(action="redo")
    player.tap(action="next-round")
    phone.tap(action="undo")
    assert "Ask the organiser" in phone.words() and set(points(player).values()) == {313}


async def test_an_earlier_table_that_holds_up_the_podium_is_named_and_can_finish(player, another):
    await start(player, "Ann,Bob,Cat,Dan")
    phone, tv = await accept(another(), links(player)[0]), await another().open(board_of(player))
    player.tap(action="next-round")
    player.tap(action="accept")
    type_totals(player, 1, 100, 110, 120, 130)
    assert "Waiting for Round 1 · Table 1" in tv.words()
    player.tap("Round 1 · 1 table has not finished")
    assert "Round 1 · Yahtzee" in player.words()
    phone.play_through(*for_each(4))
    phone.tap(action="cancel")
    phone.tap(action="undo")
    assert "Final ranking" in tv.words() and "Ask the organiser" in phone.words()


async def test_an_unlikely_total_is_asked_about(player):
    await start(player, "Ann,Bob,Cat,Dan")
    type_totals(player, 1, 1500, 110, 120, 13)
    assert "Is 1500, 13 right?" in player.alert and not any(points(player).values())
    player.tap(action="accept")
    assert max(points(player).values()) == 1500


async def test_a_table_is_named_in_the_language_of_the_phone(player, another):
    await start(player)
    assert "Table 2" not in (await another(language="ko").open(links(player)[1])).words()
