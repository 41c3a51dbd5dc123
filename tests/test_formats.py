"""What users have stored must open in every later version.

Never regenerate or edit `formats/`. For a new format, add a folder beside the old ones.
"""

import shutil
from pathlib import Path

import pytest

from tests.support import ROOT, arena, arena_json


@pytest.fixture(autouse=True)
def stored(private_folders, tmp_path):
    shutil.copytree(ROOT / "tests/formats/1", tmp_path, dirs_exist_ok=True)


def test_replays_open_whole():
    assert "yes 29, yes-2 29" in arena("replay", "xonix.json").stdout
    flood = arena("replay", "flood.json").stdout
    assert "hugger 15, stayer 2, Иван 2" in flood and "@plot free 1" in flood
    fault = arena("replay", "flood.json", "--turn", 6).stdout
    assert "bad-output" in fault
    assert fault.endswith("arena rerun flood.json 'entries/Иван.sh' --seat 2\n")


def test_a_bot_toml_builds_and_gets_the_recorded_seed():
    rerun = arena_json("rerun", "flood.json", "entries/hugger", "--seat", 0)
    assert rerun == {"first_difference": None}


def test_a_league_keeps_its_games_and_its_table():
    def points(table):
        return {row["name"]: (row["games"], row["points"]) for row in table["standings"]}

    expected = {"hugger": (4, 61), "stayer": (4, 8), "Иван": (4, 8)}
    assert points(arena_json("league", "table", "league")) == expected
    assert points(arena_json("league", "run", "league")) == expected
    ids = [game["id"] for game in arena_json("league", "games", "league")["games"]]
    assert ids == [1, 2, 3, 4, 5, 6]
    assert "hugger 18, stayer 2" in arena("replay", "league:5").stdout


def test_reading_an_older_league_leaves_its_file_as_it_was():
    before = Path("league/league.db").read_bytes()
    assert arena_json("league", "table", "league")["games"] == 6
    arena("league", "new", "final", "--from", "league", "--top", 2)
    assert Path("league/league.db").read_bytes() == before


def test_a_leagues_seeds_and_openings_are_drawn_as_they_were():
    def results():
        games = arena_json("league", "games", "league")["games"]
        return sorted((g["seed"], [(p["name"], p["score"]) for p in g["players"]]) for g in games)

    before = results()
    shutil.move("league/league.db", "old.db")
    arena("league", "run", "league")
    assert results() == before
