from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.notation import backup_of, for_each, match
from tests.pages.test_history import restore
from yahtzee_ui.game.actions import Lock
from yahtzee_ui.rules import RULE_SETS


def game(at, rules="yahtzee", **totals):
    """Each player takes their total in Chance, and 0 everywhere else."""
    locks = [
        Lock(box, total if box == "chance" else 0)
        for box in RULE_SETS[rules].boxes
        for total in totals.values()
    ]
    played = match(*locks, names=list(totals), rules=rules, length=1)
    return replace(played, played=at, games=(replace(played.game, end=played.game.end._replace(at=at)),))


async def table(player, query=""):
    data = (await player.user.http_client.get(f"/history/standings.csv?{query}")).content
    return data.decode("utf-8-sig").replace('"', "").splitlines()[1:]


@pytest.fixture
async def club(player):
    def day(number):
        return datetime(2025, 3, number, 12, tzinfo=UTC)

    games = [
        game(day(1), Ann=20, Bob=10, Cat=5),
        game(day(2), Bob=30, ann=30),
        game(day(3), Cat=12, Ann=10),
        game(day(4), Dan=25),
        game(day(5), rules="yacht", Bob=9, Ann=8),
        game(datetime.now(UTC) + timedelta(minutes=5), Bob=20, Cat=10),
    ]
    await restore(player, backup_of(*games))
    return player


async def test_everyone_is_ranked_and_a_tie_is_a_win_for_each(club):
    assert await table(club) == [
        "1,Ann,3,2,0.667,20.0,30,WWL",
        "1,Bob,3,2,0.667,20.0,30,LWW",
        "3,Cat,3,1,0.333,9.0,12,LWL",
        "4,Dan,1,0,,25.0,25,",
    ]
    words = (await club.open("/history/standings")).words()
    assert "3 | Cat | 3 | 1 | 33% | 27 | 9.0 | 12" in words
    assert "A tie for first is a win for each" in words
    (chart,) = club.with_prop("options")
    assert [line["data"] for line in chart.props["options"]["series"]] == [[0, 2, 2], [0, 1, 2], [0, 1, 1]]


@pytest.mark.parametrize(
    ("query", "wins"),
    [
        ("rules=yacht", {"Bob": 1, "Ann": 0}),
        ("rules=all", {"Bob": 3, "Ann": 2, "Cat": 1, "Dan": 0}),
        ("when=tonight", {"Bob": 1, "Cat": 0}),
        ("when=month", {"Bob": 1, "Cat": 0}),
        ("when=year", {"Bob": 1, "Cat": 0}),
        ("from=2025-03-02&to=2025-03-03", {"Bob": 1, "Cat": 1, "Ann": 1}),
        ("to=2025-03-01", {"Ann": 1, "Bob": 0, "Cat": 0}),
    ],
)
async def test_the_filter_is_in_the_url(club, query, wins):
    assert {row.split(",")[1]: int(row.split(",")[3]) for row in await table(club, query)} == wins


async def test_a_choice_goes_into_the_url_and_a_bad_date_gets_a_message(club):
    (await club.open("/history/standings")).choose("Dates", "tonight")
    link = (await club.settle()).one(text="Export as CSV").props["href"]  # Plain HTTP allows no workbook.
    assert link == "/history/standings.csv?rules=yahtzee&when=tonight"
    assert "could not be read" in (await club.open("/history/standings?from=03/02/2025")).alert


async def test_statistics_open_on_a_rule_set_that_the_person_has_played(club):
    words = (await club.open("/history/stats?player=Ann")).words()
    assert (club.one(tag="h1").text == "Ann", "Choice" in words, "Best | 8 |" in words) == (True, True, True)


async def test_empty_standings_say_that_players_need_names(player):
    (await player.start("players=Player 1,Player 2&games=1")).play_through(*for_each(2))
    assert "Give the players their own names" in (await player.open("/history/standings")).words()


async def test_the_standings_sort_by_points_average_or_best(club):
    async def order(key):
        return [row.split(",")[:2] for row in await table(club, f"sort={key}")]

    assert await order("points") == [["1", "Ann"], ["1", "Bob"], ["3", "Cat"], ["4", "Dan"]]
    assert await order("average") == [["1", "Dan"], ["2", "Ann"], ["2", "Bob"], ["4", "Cat"]]
    assert await order("best") == [["1", "Ann"], ["1", "Bob"], ["3", "Dan"], ["4", "Cat"]]
    assert await order("nonsense") == await order("wins")
    await club.open("/history/standings?sort=average")
    assert club.words(club.one(tag="tbody")).startswith("1 | Dan")


async def test_the_lowest_scores_stand_beside_the_top_ten(club):
    words = (await club.open("/history/stats?player=Cat&rules=yahtzee")).words().split(" | ")
    at = words.index("Lowest scores")
    assert words[at + 2 : at + 5 : 2] == ["5", "10"]
