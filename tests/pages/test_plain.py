"""What needs no explaining: one place for other devices, a short menu, and taps that do what was meant."""

import pytest

from tests.notation import GOOD_GAME, for_each
from tests.pages.family import finish, path_of


def answers(player):
    """Return the answers that the open menu offers for another device."""
    (group,) = [each for each in player.all(player.dialog) if "answers" in each.classes]
    return [each.text for each in player.all(group)]


def choices(player):
    return len([each for each in player.all(player.dialog) if each.tag in ("a", "button", "input", "select")])


async def test_the_menu_asks_what_another_device_should_do(player, another):
    await player.open()
    tab = another(tab_of=player)
    for answer, hook in [("Join us for good", "invite-url"), ("Only watch, on a TV", "standings-url")]:
        player.menu(answer)
        assert player.shows(hook).endswith(await path_of(tab, hook))
        player.tap(action="cancel")
    player.menu("Play in this match")
    assert "/table/" in player.shows("table-url")


async def test_a_tv_can_watch_the_match_without_being_asked_for_a_seat(player, another):
    (await player.start("players=Ann,Bob")).menu("Only watch, on a TV")
    player.tap("Watch this match")
    (url,) = [each.text for each in player.all(player.dialog) if "url" in each.classes]
    tv = await another().open(url[url.index("/table/") :])
    player.tap(action="cancel")
    player.play(GOOD_GAME[0])
    assert tv.shows("player") == "Bob" and not tv.with_prop("data-seat") and not tv.with_prop("data-key")


async def test_players_without_names_have_their_numbers_as_marks(player):
    await player.start("players=Player 1,Player 2,Pat")
    assert [each.props["data-mark"] for each in player.all() if "chip-name" in each.classes] == list("12P")


async def test_the_match_has_no_link_until_someone_asks_for_it(player):
    (await player.start("players=Ann,Bob")).menu("Join us for good")
    player.tap(action="cancel")
    for was_shared in (False, True):
        player.menu("Play in this match")
        assert bool(player.all(text="Stop sharing")) == was_shared
        player.tap(action="cancel")


@pytest.mark.parametrize("turns", [0, 1])
async def test_inviting_a_phone_passes_at_most_fifteen_choices(player, turns):
    (await player.start("players=Ann,Bob")).play(*GOOD_GAME[:turns])
    player.tap(action="menu")
    in_the_menu = choices(player)
    player.tap(action="share")
    assert player.shows("table-url") and choices(player) <= 5 and in_the_menu + choices(player) <= 15


async def test_a_code_can_be_typed_from_a_new_card_and_from_the_settings(player):
    (await player.open()).tap(action="menu")
    assert player.one(text="Join with a code").props["href"] == "/join"
    player.tap(action="cancel")
    player.play(GOOD_GAME[0])
    player.menu("Settings")
    assert player.one(text="Join with a code").props["href"] == "/join"


async def test_a_guest_and_a_watcher_are_shown_no_lasting_link(runner, another):
    secrets = [(await path_of(runner, hook)).split("/")[-1] for hook in ("invite-url", "standings-url")]
    path = await (await runner.start("players=Ann,Bob")).share()
    for visitor in (await another().sit(path, 1), await another().open(f"{path}?watch")):
        visitor.tap(action="menu")
        assert answers(visitor) == ["Play in this match"]
        visitor.tap(action="share")
        assert visitor.shows("table-url").endswith(path)
        assert not [secret for secret in secrets if secret in visitor.sent()]


async def test_the_place_follows_a_standings_link_that_is_turned_off(runner, another):
    (await runner.open()).menu("Only watch, on a TV")
    (await another(tab_of=runner).open("/scoreboard")).tap("Turn off the standings link")
    assert not runner.all(show="standings-url") and "turned off" in runner.words(runner.dialog)


async def test_a_days_dice_have_no_seat_to_offer_and_no_undo_key(player):
    (await player.open("/daily")).tap(action="menu")
    assert answers(player) == ["Join us for good", "Only watch, on a TV"]
    assert player.with_prop("data-no-undo") and "undo-key" in player.one(text=" · Ctrl+Z undoes").classes


async def test_next_game_and_reset_come_with_the_first_die(player):
    await player.open()
    for count in (0, 1):
        player.tap(action="menu")
        assert [len(player.all(action=each)) for each in ("next-game", "reset")] == [count, count]
        player.tap(action="cancel")
        player.key("3")


async def test_a_box_says_what_it_means(player):
    meaning = "1-2-3-4 / 2-3-4-5 / 3-4-5-6: 30 points."
    (await player.open()).tap(box="small_straight")
    assert player.all(text=meaning)
    player.key("11226")
    player.tap(box="small_straight")
    assert meaning in player.words(player.dialog)
    (await player.start("dice=screen")).tap(box="small_straight")
    assert player.alert.startswith(meaning)
    player.menu("Rules and coach")
    assert meaning in player.words(player.dialog)


async def test_someone_who_cannot_score_now_is_told_what_a_box_means(player, another):
    path = await (await player.start("players=Ann,Bob")).share()
    bob, watcher = await another().sit(path, 1), await another().open(f"{path}?watch")
    for visitor, why in [(bob, "not your turn"), (watcher, "watching")]:
        visitor.tap(box="small_straight")
        assert visitor.alert.startswith("1-2-3-4 / 2-3-4-5") and why in visitor.alert


async def test_a_person_has_their_mark_in_the_set_up_and_on_their_seat(player, another):
    path = await (await player.start("players=Ann,Bob")).share()
    guest = await another().open(path)
    player.play(GOOD_GAME[0])
    await player.open("/new?players=Ann,Bob,Zoe")
    seats = [(each.props["data-mark"], each.props["data-colour"]) for each in guest.with_prop("data-seat")]
    rows = [each.props for each in player.all() if "seat-row" in each.classes]
    assert [initial for initial, _ in seats] == ["A", "B"]
    assert [(row["data-mark"], row.get("data-colour")) for row in rows] == [*seats, ("", None)]


async def test_everyone_has_their_mark_in_a_nights_ranking_and_totals(player):
    (await player.open("/night/new?players=Ann,Bob,Cat,Dan")).tap(action="accept")
    (await player.settle()).tap("Type the totals")
    assert sorted(each.props["data-mark"] for each in player.with_prop("data-mark")) == list("AABBCCDD")


async def test_a_club_is_not_named_after_its_first_two_players(player, another):
    await finish(player, "Ann,Bob,Cat")
    words = (await another().open(await path_of(player, "invite-url"))).words()
    assert "Shared scoreboard" in words and "Ann & Bob" not in words


@pytest.mark.parametrize(("first", "said", "total"), [(50, True, 170), (0, False, 20)])
async def test_the_filled_yahtzee_box_offers_another(player, first, said, total):
    (await player.open()).score(f"five_kind {first}")
    player.tap(box="five_kind")
    assert ("bonus +100" in player.words(player.dialog)) == said
    player.tap(alike=4)
    player.tap(box="fours")
    assert player.shows("total") == total


async def test_a_game_without_extra_yahtzees_only_corrects_that_box(player):
    (await player.start("rules=yatzy")).score("five_kind 50")
    player.tap(box="five_kind")
    assert player.dialog and not player.with_prop("data-alike")


async def test_a_wrong_die_after_the_last_roll_is_mended_in_three_taps(player):
    (await player.open()).key("111112222233354")
    player.tap(die=4)
    player.tap(**{"new-face": 5})
    player.tap(action="accept")
    assert (player.dice, player.shows("roll"), player.alert) == ("33355", 3, "")


async def test_a_player_who_is_away_for_two_rounds_is_skipped_once_and_catches_up(player):
    (await player.start("players=Ann,Bob,Cat,Dan")).menu("Players")
    player.tap(action="skip")
    assert not player.all(action="away")
    player.play(GOOD_GAME[0])
    player.tap(action="away")
    player.tap(action="undo")
    assert player.shows("player") == "Ann"
    player.tap(action="away")
    order = []
    for number, turn in enumerate([0, 0, 1, 1, 1, 2, 0, 1, 2]):
        if number == 5:
            player.tap(action="away")
        order.append(player.shows("player"))
        player.play(GOOD_GAME[turn])
    assert " ".join(order) == "Cat Dan Bob Cat Dan Bob Ann Ann Ann" and not player.all(action="away")


async def test_a_game_that_ends_while_someone_is_away_offers_their_turns_on_the_result(player):
    (await player.start("players=Ann,Bob&games=1")).play_through(*for_each(2)[:-4])
    player.menu("Players")
    player.tap(action="skip")
    player.play(GOOD_GAME[-2])
    player.tap(action="away")
    player.play(GOOD_GAME[-1])
    assert "Only Bob finished" in player.words(player.dialog)
    (felt,) = [each for each in player.all(player.dialog) if "hero" in each.classes]
    assert felt.props["data-colour"] == player.all(player.dialog, text="Bob")[0].props["data-colour"]
    assert len(player.all(action="away")) == 1
    player.click(*(each for each in player.all(player.dialog) if "away" in each.classes))
    player.play(*GOOD_GAME[-2:])
    assert "share the win" in player.words(player.dialog)


async def test_a_guest_reads_first_what_was_last_scored_for_them(player, another):
    ann = await another().sit(await (await player.start("players=Ann,Bob")).share(), 0)
    player.play("11123 ones", "11123 ones", "22234 twos")
    assert ann.words().index("6 in Twos for Ann") < ann.words().index("3 in Ones for Ann")


async def test_the_history_lists_only_the_games_that_a_leaver_played_in(player):
    (await player.start("players=Ann,Bob,Cat&games=3")).play(*GOOD_GAME[:1] * 3)
    player.menu("Players")
    player.click(player.all(text="Retire")[2])
    player.tap(action="cancel")
    player.menu("Next game")
    player.tap(action="accept")
    player.play("11123 ones", "11123 ones")
    words = (await player.open("/history")).words()
    assert "Bob | (3) · (3)" in words and "Cat | (3)" in words and "(0)" not in words


async def test_a_new_game_offers_for_one_round_to_bring_back_a_player_who_left(player):
    (await player.start("players=Ann,Bob,Cat&games=3")).play(*GOOD_GAME[:1] * 3)
    player.menu("Players")
    player.click(player.all(text="Retire")[2])
    player.tap(action="cancel")
    assert not player.all(action="away")
    player.menu("Next game")
    player.tap(action="accept")
    player.play(*GOOD_GAME[:1] * 2)
    assert not player.all(action="away")
    player.tap(action="undo")
    player.tap(action="clear")
    assert player.words(player.one(action="away")) == "Cat | Back again"
    player.tap(action="away")
    player.play(GOOD_GAME[0])
    assert player.shows("player") == "Cat" and not player.all(action="away")


async def test_a_guest_who_taps_their_last_score_corrects_their_own_card(player, another):
    await player.start("players=Ann,Bob,Cat")
    cat = await another().sit(await player.share(), 2)
    player.score("fours 4", "fours 8")
    cat.score("fours 12")
    cat.tap(box="fours")
    assert "Correct Cat’s Fours" in cat.words(cat.dialog)
    cat.tap(score=16)
    cat.tap(action="accept")
    assert "Ann | 4 | Bob | 8 | Cat | 16" in player.words()


async def test_a_match_apart_offers_a_newcomer_only_its_free_seats(player, another):
    (await player.start("players=Ann,Sam&dice=screen&games=1&apart=1")).tap(seat=0)
    path = "/table/" + (await player.settle()).shows("table-url").rsplit("/", 1)[1]
    friend = await another().open(path)
    assert friend.one(seat=1) and "That’s me" not in friend.words() and not friend.all(action="accept")
