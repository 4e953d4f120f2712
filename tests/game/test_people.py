import pytest

from tests.notation import match
from yahtzee_ui import Refused
from yahtzee_ui.game import People, clean_name

HOME, AWAY = People("a" * 32), People("b" * 32)


def seated(people, *names, own_seat=None):
    people, played = people.seating(match(names=names), own_seat)
    return people, [people.at(seat) for seat in played.seats]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Mina", "mina"),
        ("Mina", " M ina"),
        ("Mina", "Ｍｉｎａ"),
        ("Ann", "Ann\u200e"),
        ("민지", "\u1106\u1175\u11ab\u110c\u1175"),
        ("김민지", "김 민지\u3164"),
    ],
)
def test_a_name_typed_another_way_finds_the_same_person(name, typed):
    people, (first,) = seated(HOME, name)
    _, (again,) = seated(people, typed)
    assert (again.id, again.name) == (first.id, name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\u3164", ""),
        ("\u200d\u2800 \uffa0", ""),
        ("Ann\u200e", "Ann"),
        ("👩\u200d👧", "👩\u200d👧"),
        ("A\tB", "A B"),
    ],
)
def test_invisible_characters(typed, name):
    assert clean_name(typed) == name


def test_the_unnamed_solo_player_is_the_owner_even_after_being_named():
    people = HOME.renamed(HOME.owner, "Mina")
    assert {seated(people, name)[1][0].id for name in ("", "mina")} == {HOME.owner_id}
    with pytest.raises(Refused, match="name_taken"):
        people.check_seats(match(names=["", "Mina"]))


def test_people_at_one_table_get_different_colours():
    assert len({person.colour for person in seated(HOME, *"ABCDEFG")[1]}) == 7


def test_a_name_is_not_given_to_two_people():
    people, (ann, _) = seated(HOME, "Ann", "Bob")
    with pytest.raises(Refused, match="person_exists"):
        people.renamed(ann, "BOB")


def test_merged_ids_all_stand_for_one_person():
    people, (a, b, c) = seated(HOME, "A", "B", "C")
    people = people.merged(a, into=b).merged(b, into=c).merged(HOME.owner, into=c)
    assert [person.name for person in people.known] == ["C"]
    assert {people.get(each).id for each in (a.id, b.id, HOME.owner_id)} == {c.id} == {people.owner.id}


def test_another_scoreboards_people_are_matched_by_id_then_by_name():
    theirs, (ann, bob, cat) = seated(AWAY, "Ann", "Bob", "Cat")
    mine, (my_bob,) = seated(HOME.including(ann._replace(name="Annie")), "bob")
    mine = mine.taking_in(theirs)
    assert [mine.get(each.id).name for each in (ann, bob, cat)] == ["Annie", "bob", "Cat"]
    assert (mine.get(bob.id).id, mine.get(AWAY.owner_id).id) == (my_bob.id, HOME.owner_id)


def test_two_owners_with_names_of_their_own_stay_two_people():
    mine, theirs = HOME.renamed(HOME.owner, "Ann"), AWAY.renamed(AWAY.owner, "Bob")
    assert {person.name for person in mine.taking_in(theirs).known} == {"Ann", "Bob"}
    assert [person.name for person in HOME.taking_in(theirs).known] == ["Bob"]


def test_in_a_guests_copy_their_seat_is_their_own_and_an_unnamed_host_is_not():
    people, (host, guest) = seated(HOME, "", "Bob", own_seat=1)
    assert (guest.id, people.owner.name) == (HOME.owner_id, "Bob")
    assert host.id != HOME.owner_id


def test_a_default_name_is_not_taken_as_the_owners():
    people, (_, guest) = seated(HOME, "Ann", "플레이어 2", own_seat=1)
    assert (guest.id, people.owner.name) == (HOME.owner_id, "")


def test_a_guest_who_takes_another_seat_does_not_also_get_their_namesakes():
    people, _ = seated(HOME, "Ann", "Bob", own_seat=1)
    _, (bob, me) = seated(people, "Bob", "Cat", own_seat=1)
    assert (bob.name, me.id) == ("Bob (2)", HOME.owner_id)
