import pytest

from tests.notation import match
from yahtzee_ui import Refused
from yahtzee_ui.game import People, clean_name
from yahtzee_ui.game.names import is_default
from yahtzee_ui.game.people import is_nobody, with_nobodies
from yahtzee_ui.text import LANGUAGES

HOME, AWAY = People("a" * 32), People("b" * 32)


def seated(people, *names):
    people, played = people.seating(match(names=names))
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


def joined(mine, *others):
    for theirs in others:
        mine = mine.joined_with(theirs, line_ups={})
    return mine


def renamed(people, person, name):
    return people.renamed(person._replace(changed=person.changed + 1), name)


def names(people):
    return sorted(person.name for person in people.known if person.name)


def test_another_scoreboards_people_are_matched_by_id_then_by_name():
    theirs, (ann, bob, cat) = seated(AWAY, "Ann", "Bob", "Cat")
    mine, (my_bob,) = seated(renamed(HOME, ann, "Annie"), "bob")
    mine = joined(mine, theirs)
    assert [mine.get(each.id).name for each in (ann, bob, cat)] == ["Annie", "bob", "Cat"]
    assert mine.get(bob.id).id == my_bob.id


@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_between_two_backups_holds_in_either_order(order):
    first, (bob, robert) = seated(AWAY, "Bob", "Robert")
    people = joined(HOME, *[first, first.merged(bob, into=robert)][::order])
    assert (names(people), people.get(bob.id).id) == (["Robert"], robert.id)


@pytest.mark.parametrize("order", [1, -1])
def test_a_name_that_passed_to_someone_else_between_two_backups_fuses_nobody(order):
    first, (ann,) = seated(AWAY, "Ann")
    second, (new_ann,) = seated(renamed(first, ann, "Anna"), "Ann")
    people = joined(HOME, *[first, second][::order])
    assert [people.get(each.id).name for each in (ann, new_ann)] == ["Anna", "Ann"]


def test_a_later_name_that_is_taken_here_gets_a_number():
    first, (ann,) = seated(AWAY, "Ann")
    mine, _ = seated(joined(HOME, first), "Nia")
    people = joined(mine, renamed(first, ann, "Nia"))
    assert (names(people), people.get(ann.id).name) == (["Nia", "Nia (2)"], "Nia (2)")


def test_a_merge_from_elsewhere_never_joins_two_who_have_met_here():
    first, (bob, robert) = seated(AWAY, "Bob", "Robert")
    people = joined(HOME, first).joined_with(first.merged(bob, into=robert), {"match": [bob.id, robert.id]})
    assert names(people) == ["Bob", "Robert"]


def test_a_merged_nickname_finds_the_same_person():
    people, (bob, robert) = seated(HOME, "Bob", "Robert")
    people, (again,) = seated(people.merged(bob, into=robert), "bob")
    assert (again.id, names(people)) == (robert.id, ["Robert"])


@pytest.mark.parametrize("text", LANGUAGES.values(), ids=LANGUAGES)
def test_a_default_name_is_nobody(text):
    typed = match(names=["Player One", text.player(1)])
    people, played = HOME.seating(with_nobodies(typed, match()))
    assert (is_default(text.player(7)), is_nobody(played.seats[1].person)) == (True, True)
    assert names(people) == ["Player One"]
    assert with_nobodies(typed, played).seats[1] == played.seats[1] != with_nobodies(typed, match()).seats[1]
