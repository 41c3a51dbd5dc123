"""The formats that the second release added. As in test_formats.py, never edit the stored files.

The stored contest, knockout and self-play tuning are opened by the tests of those subjects.
"""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from arena.cli.common.recorded import open_replay
from arena.tournaments.contest.contest import Contest
from tests.support import ROOT, arena, arena_json, unavailable

STORED = ROOT / "tests/formats/2"


def take(folder):
    shutil.copytree(STORED / folder, ".", dirs_exist_ok=True)


def points(table):
    return [(row["name"], row["games"], row["points"]) for row in table["standings"]]


def games(league):
    return arena_json("league", "games", league)["games"]


@pytest.mark.parametrize(
    ("name", "game", "turns", "board", "scores"),
    [
        ("rounds", "bids.py", 6, ("|333", "|111"), (20.5, 0)),
        ("fault", "bids.py", 2, ("|", "|"), (0, 0)),
        ("from-turn", "bids.py", 4, ("|311", "|122"), (6, 14.5)),
        ("solo", "cost.py", 1, (".",), (1.75,)),
        ("from-position", None, 8, ("bbaa",) * 3, (6, 6)),
        ("openspiel", None, 3, ("2 1 pbb",), (2, -2)),
    ],
)
def test_a_replay_plays_out_as_it_did(name, game, turns, board, scores):
    if name == "openspiel" and not find_spec("pyspiel"):
        unavailable("OpenSpiel is not installed")
    take("club")
    Path("prizes.txt").unlink()
    record, timeline, *_ = open_replay(f"replays/{name}.json", game)
    last = timeline.frames[-1]
    assert (record.turns, last.to_move, last.board) == (turns, None, board)
    assert last.scores == record.scores == scores


def test_a_replay_keeps_its_options_and_the_cause_of_its_fault():
    take("club")
    timeline = open_replay("replays/rounds.json", "bids.py").timeline
    assert timeline.greeting(1) == "начали 1\n"
    assert timeline.frames[-1].seen_by(0) == ("|333", "|111")
    turn = ("replay", "replays/fault.json", "--game", "bids.py", "--turn", 1)
    assert "It printed '9', which is not a move." in arena(*turn).stdout
    fault = open_replay("replays/fault.json", "bids.py").record.faults[0]
    assert (fault.cause, fault.stderr) == ("unknown-letter", "heard go 0\n")


@pytest.mark.parametrize(
    ("league", "table", "ids"),
    [
        ("gauntlet", [("high", 2, 2), ("mid", 4, 2), ("low", 2, 0)], [2, 3, 4, 5]),
        ("solo", [("cheap", 2, 4), ("dear", 2, 4.5), ("broken", 2, 0)], [1, 2, 3, 4, 5, 6]),
    ],
)
def test_a_league_keeps_its_games_and_draws_them_as_it_did(league, table, ids):
    def results(listed):
        return sorted((g["seed"], [(p["name"], p["score"]) for p in g["players"]]) for g in listed)

    take("club")
    assert points(arena_json("league", "run", league)) == table
    stored = games(league)
    assert [game["id"] for game in stored] == ids
    assert open_replay(f"{league}:1", None).timeline.frames[-1].to_move is None
    Path(league, "league.db").unlink()
    arena("league", "run", league)
    assert results(games(league)) == results(stored)


def test_a_league_for_one_has_the_first_releases_columns_in_their_places():
    take("club")
    heading, best, *_ = arena("league", "table", "solo", "--csv").stdout.splitlines()
    assert heading == (
        "\ufeffrank,name,games,wins,draws,losses,points,elo,elo_error,faults,timeout,stalled,crash,"
        "memory,bad-output,illegal-move,seconds_per_move,mean_score"
    )
    assert best.startswith("1,cheap,2,,,,4,,,0,") and best.endswith(",2")


def test_a_league_keeps_the_programs_that_played():
    take("club")
    source = Path("bid.sh").read_bytes()
    Path("bid.sh").unlink()
    arena("league", "new", "final", "--from", "gauntlet", "--top", 2)
    assert [file.read_bytes() for file in Path("final").glob("finalists/*/*")] == [source] * 2


def test_a_tuning_against_an_opponent_needs_no_game_played_again():
    take("club")
    before = Path("tuning/tune.jsonl").read_bytes()
    command = ("tune", "bids.py", "./bid.sh {x}", "x=1..3:1", "--against", "./bid.sh 2")
    found = arena_json(*command, "--games", 120, "--check-games", 2, "--save", "tuning")
    assert (found["parameters"], found["games"], found["check"]["wins"]) == ({"x": 2}, 120, 2)
    assert Path("tuning/tune.jsonl").read_bytes() == before


def test_a_position_keeps_its_allowed_moves():
    take("club")
    ask = ("ask", "flood", "--time", 30)
    assert arena_json(*ask, "echo U", "position.txt")["passed"]
    assert not arena_json(*ask, "echo S", "position.txt", code=1)["passed"]


def test_a_stopped_contest_keeps_its_settings_and_its_unchecked_upload():
    take("paused")
    with Contest(Path(), sandbox=False) as contest:
        assert (contest.address, contest.queue().paused) == ("http://arena.example:8000", True)
        assert contest.account("bob").withdrawn
        assert contest.join("6UPV-YM85-R6", "Борис", "127.0.0.1").token
        (checked,) = contest.check_waiting()
    document = json.loads(json.dumps(checked.document()))
    assert list(document) == [
        *("id", "name", "version", "status", "detail"),
        *("file_name", "size", "time", "playing", "checks"),
    ]
    assert list(document.values())[:7] == [1, "Анна", 1, "accepted", "", "stay.sh", 30]


@pytest.mark.parametrize(("name", "tests", "memory"), [("words", 2, 300), ("dialogue", 1, 256)])
def test_a_problem_toml_is_read_whole(name, tests, memory):
    take("problems")
    document = arena_json("judge", name, "--verify", "--no-sandbox")
    (solution,) = document["solutions"]
    assert [test["verdict"] for test in solution["tests"]] == ["accepted"] * tests
    assert document["limits"] == {"seconds": 30, "memory_mb": memory}


def test_a_languages_toml_adds_its_language():
    take("host")
    command = ("play", "flood", "stay.dash", "stay.dash", "--time", 30)
    played = arena_json(*command, env={"ARENA_LANGUAGES": "languages.toml"})
    assert [player["status"] for player in played["players"]] == ["ok", "ok"]
