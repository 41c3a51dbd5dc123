import shutil
from pathlib import Path

import pytest

from arena.tournaments.league.season import add_up, read_season
from arena.tournaments.results.standings import Tally
from tests.support import arena, arena_json
from tests.tournaments.leagues import summary


def table(**points):
    tally = Tally(list(points), seats=len(points), adds_scores=True)
    tally.add(range(len(points)), summary(*points.values()))
    return tally.table("game", 1)


def rows(season):
    return [(row.rank, row.name, row.points, row.by_league) for row in season.standings]


LEAGUES = {"big": table(a=900, b=500, c=100), "small": table(b=3, c=2, d=1)}


def test_points_are_added_up_by_name():
    assert rows(add_up(LEAGUES, places=False)) == [
        (1, "a", 900, [900, None]),
        (2, "b", 503, [500, 3]),
        (3, "c", 102, [100, 2]),
        (4, "d", 1, [None, 1]),
    ]


def test_places_are_added_up_and_a_missed_league_is_worse_than_last():
    assert rows(add_up(LEAGUES, places=True)) == [
        (1, "b", 3, [2, 1]),
        (2, "a", 5, [1, None]),
        (2, "c", 5, [3, 2]),
        (4, "d", 7, [None, 3]),
    ]


def test_house_bots_count_only_in_a_league_that_has_nothing_else():
    tally = Tally("abc", seats=3, adds_scores=True, house="a")
    tally.add([0, 1, 2], summary(3, 2, 1))
    season = add_up({"x": tally.table("game", 1)}, places=True)
    assert (rows(season), season.absent_place) == ([(1, "b", 1, [1]), (2, "c", 2, [2])], 3)
    tally = Tally("ab", seats=2, adds_scores=True, house="ab")
    tally.add([0, 1], summary(3, 2))
    assert rows(add_up({"x": tally.table("game", 1)}, places=True))[1] == (2, "b", 2, [2])


@pytest.mark.parametrize(
    "other",
    [
        "xonix --rounds 1",
        "flood --size 6x6 --rounds 1",
        "flood --size 5x5 --rounds 2",
        "flood --size 5x5 --rounds 1 --system gauntlet",
    ],
)
def test_unlike_leagues_are_added_up_by_places(other):
    bots = "greedy", "random"
    arena("league", "new", "A", "flood", *bots, "--size", "5x5", "--rounds", "1")
    arena("league", "new", "B", other.split()[0], *bots, *other.split()[1:])
    assert read_season([Path("A"), Path("B")]).absent_place == 3
    assert read_season([Path("A"), Path("B")], places=False).absent_place is None


def test_the_command_gives_a_column_for_each_league(played):
    shutil.copytree("L", "autumn/L")
    best = arena_json("league", "table", "L")["standings"][0]
    first = arena_json("league", "season", "L", "autumn/L")["standings"][0]
    assert (first["rank"], first["name"], first["points"]) == (1, best["name"], 2 * best["points"])
    heading, row, *_ = arena("league", "season", "L", "autumn/L", "--excel").stdout.splitlines()
    assert heading == "\ufeffrank;name;L;autumn/L;points"
    assert row == f"1;{best['name']};{best['points']};{best['points']};{first['points']}"
    assert "autumn/L" in arena("league", "season", "L", "autumn/L").stdout
    assert "given twice" in arena("league", "season", "L", "./L", code=2).stderr
