"""The formats that the third release added. As in test_formats.py, never edit the stored files."""

import shutil
from pathlib import Path

import pytest

from arena.referees.match.checks.ladder import RungResult
from arena.referees.records.files import read_replay
from arena.tournaments.contest.contest import Contest
from tests.support import ROOT, arena, arena_json

BOBS_CODE = "GHCH-XQFK-5V77-THGD"


@pytest.fixture(autouse=True)
def stored():
    shutil.copytree(ROOT / "tests/formats/3", ".", dirs_exist_ok=True)


def points(*command):
    return [(row["name"], row["points"]) for row in arena_json(*command)["standings"]]


def test_a_club_keeps_its_members_tasks_and_table():
    assert sorted(points("club", "table", "school")) == [("bob", 3), ("Анна", 3)]
    with Contest(Path("school/october"), sandbox=False) as october:
        assert october.accounts.identify(BOBS_CODE).name == "bob"
        assert october.practice.results("bob") == {"random": RungResult("random", 0, 0, 2, 2, 16)}


def test_a_closed_contest_keeps_its_deciding_table():
    assert arena_json("league", "table", "school/october")["closed"]
    assert points("league", "table", "school/october") == [("Анна", 4), ("bob", 2)]


def test_a_problems_contest_keeps_each_tests_verdict_and_the_line_of_a_crash():
    assert points("league", "table", "school/november") == [("bob", 100), ("Анна", 50)]
    with Contest(Path("school/november"), sandbox=False) as november:
        (sheet,) = november.history.score_sheets("Анна").values()
    assert sorted(line.verdict for line in sheet.tests) == ["accepted", "crash"]
    assert (sheet.error_line.file, sheet.error_line.line) == ("crash.c", 6)


def test_a_referees_games_open_without_it():
    shutil.rmtree("larger")
    assert "3:7" in arena("replay", "refereed.json").stdout
    assert points("league", "table", "cup") == [("say7", 2), ("say3", 0)]
    assert "say7 7" in arena("replay", "cup:1").stdout


def test_a_game_toml_still_plays():
    played = arena_json("play", "larger/game.toml", "larger/say3.sh", "larger/say7.sh")
    assert [player["score"] for player in played["players"]] == [3, 7]


def test_kept_versions_have_their_notes_and_files():
    rows = arena_json("league", "table", "bench")["standings"]
    assert {row["name"]: row["note"] for row in rows if row["note"]} == {
        "bot-v1": "stands still",
        "bot-v2": "goes left",
    }
    arena("league", "source", "bench", "bot-v1")
    assert Path("bot-v1/bot.sh").read_bytes() == Path("stay.sh").read_bytes()


@pytest.mark.parametrize("league", ["school/october", "school/november", "cup", "bench"])
def test_a_run_finds_nothing_to_play_again(league):
    before = arena_json("league", "table", league)["standings"]
    assert arena_json("league", "run", league)["standings"] == before


def test_a_replay_keeps_the_line_of_a_crash():
    at = read_replay(Path("crash.json")).faults[0].error_line
    assert (at.file, at.line, at.rerun) == ("lost.c", 4, True)
