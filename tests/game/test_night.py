from collections import Counter
from itertools import combinations
from random import Random

import pytest

from yahtzee_ui.game.night import draw, table_sizes


def test_tables_are_of_four_with_as_few_of_three_as_needed():
    assert [table_sizes(count) for count in (4, 5, 6, 17)] == [[4], [5], [3, 3], [4, 4, 3, 3, 3]]
    for count in range(6, 65):
        sizes = table_sizes(count)
        assert sum(sizes) == count and set(sizes) <= {3, 4} and sizes.count(3) == -count % 4


@pytest.mark.parametrize(("count", "rounds"), [(16, 3), (17, 3), (24, 4), (64, 8)])
def test_nobody_meets_twice_while_there_is_room(count, rounds):
    people, tables, random = list(map(str, range(count))), [], Random(count)
    for _ in range(rounds):
        drawn = draw(people, tables, random)
        assert sorted(person for table in drawn for person in table) == sorted(people)
        tables += drawn
    assert set(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values()) == {1}
