import pytest

from tests.notation import correct, match, play
from yahtzee_ui import Refused
from yahtzee_ui.game import Aids, People, Table
from yahtzee_ui.game.actions import (
    AddPlayer,
    Key,
    Lock,
    MoveUp,
    NextGame,
    Redo,
    Rematch,
    Remove,
    Rename,
    Reset,
    Retire,
    SetAids,
    Skip,
    Start,
    Undo,
)
from yahtzee_ui.game.codes import clean_code, new_code
from yahtzee_ui.game.guests import check_guest

B_TO_PLAY = match("12345 chance", names="ABC")
CORRECT_A = correct("chance", "66666")
HOSTS = [
    NextGame(),
    Reset(),
    Remove(2),
    MoveUp(1),
    Rematch(),
    Start(match()),
    AddPlayer("D"),
    Retire(2),
    SetAids(Aids("before")),
]


@pytest.mark.parametrize(
    ("action", "owner", "reason"),
    [
        (Key(1), 1, "not_your_turn"),
        (Lock("ones"), 1, "not_your_turn"),
        (Skip(), 1, "not_your_turn"),
        (correct("chance", "66666", to_seat=1), None, "not_yours"),
        (Undo(), 0, "not_yours"),
        (CORRECT_A, 0, "not_yours"),
        (Rename(2, "Z"), 2, "not_yours"),
        *((action, None, "host_only") for action in HOSTS),
    ],
)
def test_a_guest_acts_only_for_their_own_seat(action, owner, reason):
    for seat in range(3):
        if seat == owner:
            check_guest(B_TO_PLAY, action, {seat})
        else:
            with pytest.raises(Refused, match=reason):
                check_guest(B_TO_PLAY, action, {seat})
    with pytest.raises(Refused, match="watching"):
        check_guest(B_TO_PLAY, action, ())


def test_a_guest_cannot_undo_the_hosts_next_game():
    with pytest.raises(Refused, match="host_only"):
        check_guest(match("12345 chance", NextGame(), names="AB"), Undo(), {0})


def test_a_guest_redoes_only_their_own_turn():
    undone = match("12345 chance", Undo(), names="AB")
    check_guest(undone, Redo(), {0})
    with pytest.raises(Refused, match="not_yours"):
        check_guest(undone, Redo(), {1})


@pytest.mark.parametrize(("away", "keeps_the_seat"), [([], True), (["phone"], False)])
def test_a_device_follows_its_seat_to_a_new_name_only_if_it_sees_that(away, keeps_the_seat):
    people, before = People("0" * 32).seating(B_TO_PLAY)
    _, after = people.seating(play(before, Rename(1, "Z")))
    table = Table("host").seating("phone", before.seats[1].person).following(before, after, away)
    assert (table.players["phone"] == after.seats[1].person) == keeps_the_seat


def test_a_link_goes_idle_after_a_day():
    assert [Table("host", "CODE").at(hours * 3600).code for hours in (23, 25)] == ["CODE", ""]


def test_codes_are_random():
    assert len({new_code(6) for _ in range(20)}) == 20


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" ac3-4fh ", "AC34FH"),
        ("Join us: http://192.168.0.7:8080/table/AC34FH?watch", "AC34FH"),
        ("ㅁㅊ34로", "AC34FH"),
        ("괆ㅆ", "RHKFAT"),
        ("ＡＣ３４ｆｈ", "AC34FH"),
    ],
)
def test_codes_are_forgiving(typed, code):
    assert clean_code(typed) == code


def test_a_guest_cannot_undo_their_way_out_of_retirement():
    with pytest.raises(Refused, match="host_only"):
        check_guest(match("12345 chance", Retire(0), names="AB"), Undo(), {0})
