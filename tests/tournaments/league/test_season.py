import shutil

from arena.tournaments.league.season import add_up
from arena.tournaments.results.standings import Tally
from arena.views.notes import season_remarks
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


def test_points_from_unequal_numbers_of_games_are_pointed_out():
    tally = Tally(["a", "b", "c"], seats=2, adds_scores=True)
    tally.add([0, 1], summary(3, 2))
    tally.add([0, 2], summary(3, 4))
    leagues = {**LEAGUES, "final": tally.table("game", 2)}
    (remark,) = season_remarks(add_up(leagues, places=False))
    assert remark.startswith("In final some bots played more games")
    assert add_up(leagues, places=True).uneven == []


def test_two_spellings_of_a_name_are_pointed_out():
    leagues = {"x": table(**{"Пётр Иванов": 1}, a=2), "y": table(иванов_петр=1, a=2)}
    season = add_up(leagues, places=False)
    assert "counted apart" in season_remarks(season)[0]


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
