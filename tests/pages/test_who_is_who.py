"""Which person a seat or a device stands for, and whose history a game enters."""

import pytest

from tests.notation import GOOD_GAME, for_each
from tests.pages.family import (
    accept,
    finish,
    free_the_seat,
    path_of,
)
from tests.pages.test_history import listed
from tests.pages.test_people import edit, totals
from yahtzee_ui.scoreboard import computer


@pytest.mark.parametrize(("answer", "sams"), [("Same person", {"Sam"}), ("Someone else", {"Sam", "Sam (2)"})])
async def test_it_asks_about_someone_who_is_playing_at_another_table(runner, member, answer, sams):
    await runner.start("players=Sam&games=1")
    (await member.open("/new?players=sam&games=1")).tap(action="accept")
    assert "sam is playing at another table" in member.words(member.dialog)
    member.tap(answer, tag="button")
    for each in (await member.settle(), runner):
        each.play_through(*GOOD_GAME)
    assert {name.capitalize() for name in await totals(runner)} - {"Mina", "Tom"} == sams


async def test_blank_names_at_two_tables_are_not_one_person(runner, another, invitation):
    for phone in [await accept(another(), invitation) for _ in "ab"]:
        phone.play_through(*GOOD_GAME)
        await finish(phone, ",")
    standings = (await runner.user.http_client.get("/history/standings.csv")).text
    assert (standings.count('"No name",1,'), "Player" in standings) == (2, False)


@pytest.mark.parametrize("slip_lasts_to_the_end", [False, True])
async def test_a_wrong_seat_leaves_no_trace(player, another, slip_lasts_to_the_end):
    path = await (await player.start("players=Ann,Bob,Cat&games=3")).share()
    player.play_through(*for_each(3)[:-1])
    guest = await another().sit(path, 2) if slip_lasts_to_the_end else another()
    player.play(GOOD_GAME[-1])
    if not slip_lasts_to_the_end:
        await guest.sit(path, 2)
    guest.menu("Leave the table")
    guest.tap(action="accept", within=guest.dialog)
    await (await guest.settle()).sit(path, 1)
    (await guest.start("players=")).play_through(*GOOD_GAME)
    assert await totals(guest) == {"Ann": [313], "Bob": [313, 313], "Cat": [313]}


@pytest.mark.parametrize("my_name", ["", "Zed"])
async def test_a_friend_on_my_phone_is_not_me_unless_they_say_so(player, another, my_name):
    phone = await another().open()
    phone.play_through(*GOOD_GAME)
    await edit(phone, "Me")
    phone.type(my_name)
    phone.tap(action="accept")
    await phone.sit(await (await player.start("players=Ann,Cat&games=1")).share(), 1)
    player.play_through(*for_each(2))
    assert await totals(phone) == {my_name or "Me": [313], "Ann": [313], "Cat": [313]}
    phone.tap("I am Cat")
    assert await totals(await phone.settle()) == {my_name or "Cat": [313, 313], "Ann": [313]}


async def test_a_seat_that_the_host_gave_to_someone_else_is_no_longer_mine(player, another):
    guest = await another().sit(await (await player.start("players=Ann,Bob&games=1")).share(), 1)
    guest.user.client.delete()
    player.menu("Players")
    player.tap_labelled("Rename: Bob")
    player.type("Cat")
    player.tap(action="accept")
    player.tap(action="cancel")
    player.play_through(*for_each(2))
    assert await totals(guest) == {}


@pytest.mark.parametrize("answer", ["accept", "cancel"])
async def test_a_new_phone_asks_the_host_for_its_taken_seat(player, another, answer):
    path = await (await player.start("players=Ann,Wes")).share()
    await another().sit(path, 0)
    await another().sit(path, 1)
    new = await another().open(path)
    new.click(new.all(text="That’s me")[1])
    assert "Is this Wes?" in player.words(player.dialog)
    player.tap(action=answer)
    await new.settle()
    assert (bool(new.all(box="ones")), "did not give" in new.alert) == (
        answer == "accept",
        answer == "cancel",
    )


async def test_the_host_is_asked_about_the_seat_that_would_be_given(player, another):
    path = await (await player.start("players=Ann,Bob,Cat")).share()
    await another().sit(path, 1), await another().sit(path, 2)
    new = await another().open(path)
    for button in new.all(text="That’s me")[-2:]:
        new.click(button)
    assert "Is this Cat?" in player.words(player.dialog)
    player.tap(action="menu")
    player.tap(action="cancel")
    player.key("1")
    assert "Is this Cat?" in player.words(player.dialog)


async def test_a_member_is_not_offered_what_they_may_not_do_to_a_match_in_play(runner, member):
    (await runner.start("players=Ann,Bob&games=3")).play_through(*for_each(2))
    path = f"/history/{listed(await member.open('/history'))[0]}"
    for phone, offered in [(runner, True), (member, False)]:
        await phone.open(path)
        assert {bool(phone.all(text=each)) for each in ("Delete", "Date and note", "Someone else")} == {
            offered
        }


async def test_the_tally_of_nobodies_leads_to_no_rivalry(runner):
    (await runner.start("players=,&games=1")).play_through(*for_each(2))
    assert [
        each.props.get("href") for each in (await runner.settle()).all(tag="a") if "tally" in each.classes
    ] == [None]


async def test_the_table_is_told_when_a_seat_is_freed_or_taken_and_players_can_free_it(player, another):
    path = await (await player.start("players=Ann,Bob,Cat")).share()
    bob, cat = await another().sit(path, 1), await another().sit(path, 2)
    player.menu("Players")
    player.click(player.all(text="Free the seat")[0])
    assert "Bob’s seat is free" in cat.words()
    await (await bob.settle()).sit(path, 1)
    assert all("Bob is now playing from their own phone" in each.words() for each in (player, cat))


async def test_renaming_a_seat_that_has_finished_a_game_asks_first(runner):
    (await runner.open()).menu("Players")
    runner.tap_labelled("Rename: Tom")
    runner.type("Zoe")
    runner.tap(action="accept")
    assert "Tom’s finished games" in runner.words(runner.dialog)
    assert "Zoe" not in await totals(runner)
    runner.tap(action="accept")
    assert (await totals(runner))["Zoe"] == [313]


@pytest.mark.parametrize("company", ["players=Mina,Tom", "players=Mina&computer=easy&dice=real"])
async def test_joining_for_the_rematch_leaves_the_result_as_it_was(player, another, company, monkeypatch):
    monkeypatch.setattr(computer, "PAUSES", dict.fromkeys(computer.PAUSES, 0))
    table = await (await player.start(f"{company}&games=1")).share()
    for turn in GOOD_GAME:
        (await player.settle()).play(*[turn] * (1 if "computer" in company else 2))
    before = (await player.settle()).words(player.dialog)
    (guest := await another().open(table)).type("Kim")
    guest.tap(action="accept")
    assert (await player.settle()).words(player.dialog) == before


async def test_a_members_game_at_a_friends_table_enters_the_club_only_if_they_say_so(runner, member, another):
    host = await another().start("players=Mina,Tom&games=1")
    await member.sit(await host.share(), 1)
    host.play_through(*for_each(2))
    assert await totals(runner) == {"Mina": [313], "Tom": [313]}
    member.tap("Add it there")
    standings = (await runner.user.http_client.get("/history/standings.csv")).text
    assert ('"Tom",2,' in standings, '"Mina",1,' in standings) == (True, True), "the friend is not our Mina"


@pytest.mark.parametrize(("answer", "name"), [("Same person", "Tom"), ("Someone else", "Tom (2)")])
async def test_a_visitor_who_types_an_absent_members_name_is_asked(runner, another, answer, name):
    visitor = await another().open(await (await runner.start("players=Mina&games=1")).share())
    visitor.type("Tom")
    visitor.tap(action="accept")
    assert "Tom" not in runner.words()
    visitor.tap(answer, tag="button")
    assert f"Mina | 0 | {name} | 0" in (await visitor.settle()).words()


async def test_a_member_starts_a_match_of_their_own_while_they_sit_at_another(runner, member):
    (await runner.start("players=Mina,Tom")).play(GOOD_GAME[0])
    (await member.open("/new?players=Tom,Rex")).tap(action="accept")
    assert "Tom | 0 | Rex | 0" in (await member.settle()).words()


async def test_the_seat_with_a_guests_own_name_stands_out(member, another):
    await member.open(await (await another().start("players=Mina,Tom")).share())
    assert [seat.text for seat in member.with_prop("data-mine")] == ["Tom"]


async def test_a_guest_who_sees_their_name_mended_keeps_the_seat(player, another):
    guest = await another().sit(await (await player.start("players=Ann,Bbo&games=1")).share(), 1)
    player.menu("Players")
    player.tap_labelled("Rename: Bbo")
    player.type("Bob")
    player.tap(action="accept")
    player.tap(action="cancel")
    player.play(GOOD_GAME[0])
    assert "Your turn" in guest.words()


async def test_a_correction_after_a_seat_was_freed_reaches_both_histories(player, another):
    bob = await another().sit(await (await player.start("players=Ann,Bob&games=1")).share(), 1)
    player.play_through(*for_each(2))
    player.tap(action="cancel")
    free_the_seat(player)
    player.tap_labelled("Bob")
    player.tap_labelled("Chance")
    player.tap("Score")
    player.tap(score=29)
    player.tap(action="accept")
    assert await totals(await bob.settle()) == await totals(player) == {"Ann": [313], "Bob": [318]}


async def test_a_match_that_the_host_deleted_stays_deleted_when_its_guest_joins(player, another):
    bob = await another().sit(await (await player.start("players=Ann,Bob&games=1")).share(), 1)
    player.play_through(*for_each(2))
    (match_id,) = listed(await bob.open("/history"))
    (await player.open(f"/history/{match_id}")).tap(action="delete")
    await accept(bob, await path_of(await player.settle(), "invite-url"), "Bring my 1 match along")
    assert "were left out" in bob.words()
    assert listed(await player.open("/history")) == []
    bob.tap(action="bring-back")
    assert await totals(await bob.settle()) == {"Ann": [313], "Bob": [313]}
