import json
import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from arena.referees.records.files import read_replay
from benchmarks.loopback import Loopback
from tests.support import ROOT, arena, arena_json, need, wait_for
from tests.tournaments.leagues import started, walker, write

STORED = ROOT / "tests/formats/2/tuning"
"""A saved tuning of 20 games, with its game and its bot. In that game, the best guess is 70."""
TUNE = ("tune", "guess.py", "sh say.sh {x}", "x=0..100:30")
SEEDED = ("--seed", 1, "--opening", 0, "--time", 30)


@pytest.fixture(autouse=True)
def stored(private_folders, tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


def lines(folder):
    return Path(folder, "tune.jsonl").read_text().splitlines()


def test_it_finds_a_better_value_and_prints_the_command():
    done = arena(*TUNE, *SEEDED, "--games", 200, "--json")
    found = json.loads(done.stdout)
    assert 55 <= found["parameters"]["x"] <= 80
    assert (found["games"], found["verdict"], found["check"]["losses"]) == (200, "stronger", 0)
    assert re.search(r"x  0..100  ▃[▃-▇]+▆  30 → ", done.stderr)
    assert done.stderr.endswith(f"starting ones:\n  'sh say.sh {found['parameters']['x']}'\n")


def test_a_compiled_bot_is_built_once_and_reads_its_variable(tmp_path):
    need("gcc")
    source = """#include <stdio.h>
    #include <stdlib.h>
    int main(void) { getchar(); printf("%d\\n", (int)atof(getenv("ARENA_PARAM_X"))); fflush(stdout);
        while (getchar() != EOF); }"""
    command = ("tune", "guess.py", write("say.c", source), "x=0.0..100.0:30", *SEEDED)
    command += ("--against", "sh say.sh 35", "--by", "wins", "--check-games", 2)
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    arena(*command, "--games", 4, env=env)
    built = set(tmp_path.glob("cache/*/*"))
    done = arena(*command, "--games", 122, env=env)
    assert set(tmp_path.glob("cache/*/*")) == built
    assert "Tuned over 120 games" in done.stdout
    assert "No gain was shown" in done.stdout
    assert float(re.search(r"ARENA_PARAM_X=(\S+)", done.stdout)[1]) > 33


def test_it_survives_ctrl_c_and_ends_as_if_it_had_run_alone():
    with started(*TUNE, *SEEDED, "--games", 100_000, "--save", "T", "-j", 2) as running:
        wait_for(lambda: Path("T/tune.jsonl").exists() and len(lines("T")) > 5)
        assert "Another arena tune" in arena(*TUNE, "--save", "T", code=2).stderr
        os.killpg(running.pid, signal.SIGINT)
        assert "The progress is saved" in running.communicate()[1]
        assert running.returncode == 130
    Path("T/tune.jsonl").write_text("\n".join(lines("T")[:6]) + '\n{"type":"st')
    rest = ("--games", 40, "--check-games", 6)
    whole = arena_json(*TUNE, *SEEDED, *rest, "-j", 1)
    assert arena_json(*TUNE, *rest, "--save", "T") == whole
    kept = lines("T")
    assert arena_json(*TUNE, *rest, "--save", "T") == whole
    assert lines("T") == kept
    seeds = [json.loads(line)["games"][0][0] for line in kept[1:]]
    assert len(set(seeds)) == len(seeds) == 23


def test_a_stored_tuning_opens_whole_and_goes_on():
    before = lines("saved")
    found = arena_json(*TUNE, "--games", 20, "--check-games", 4, "--save", "saved")
    assert (found["parameters"], found["games"], found["check"]["wins"]) == ({"x": 37}, 20, 4)
    assert lines("saved") == before
    found = arena_json(*TUNE, "--games", 30, "--check-games", 2, "--save", "saved")
    assert (found["games"], found["check"]["wins"]) == (30, 2)
    assert lines("saved")[: len(before)] == before


@pytest.mark.parametrize(
    ("file", "old", "new", "more", "cause"),
    [
        ("say.sh", "read end", "read more", (), "the bot has changed"),
        ("guess.py", "70", "71", (), "other rules"),
        ("say.sh", "", "", ("y=0..1",), "other parameters"),
        ("say.sh", "", "", ("--time", 1), "another --time"),
        ("say.sh", "", "", ("--by", "wins"), "another --by"),
        ("say.sh", "", "", ("--against", "sh say.sh 1"), "another opponent"),
        ("saved/tune.jsonl", '"version":1', '"version":2', (), "newer arena"),
        ("saved/tune.jsonl", '"centre":[', '"centre":[0,', (), "damaged at line 2"),
    ],
)
def test_a_saved_tuning_goes_on_only_under_its_own_terms(file, old, new, more, cause):
    write(file, Path(file).read_text().replace(old, new))
    before = lines("saved")
    assert cause in arena(*TUNE, *more, "--save", "saved", code=2).stderr
    assert lines("saved") == before


def test_values_at_which_the_bot_faults_are_reported_and_avoided():
    write("say.sh", "read go; [ $1 -lt 35 ] && echo $1 || exit 1; read end\n")
    done = arena(*TUNE, *SEEDED, "--games", 60, "--check-games", 2)
    assert int(re.search(r"in these ranges:\n  x=(\d+)\.\.", done.stdout)[1]) >= 35
    assert int(re.search(r"'sh say.sh (\d+)'", done.stdout)[1]) < 30
    record = read_replay(Path(re.search(r"faults are in (.*)\.", done.stderr)[1], "1.json"))
    assert sorted(player.command[-1] for player in record.players) == ["20", "40"]


def test_a_bot_that_always_faults_stops_it():
    write("say.sh", "exit 1\n")
    done = arena(*TUNE, *SEEDED)
    assert "Tuned over 40 games" in done.stdout
    assert "Every setting faulted" in done.stdout


def test_a_bot_that_ignores_its_values_is_told_so_and_gains_nothing():
    done = arena("tune", "guess.py", "sh say.sh 5", "x=0..9", *SEEDED, "--games", 44, "--json")
    assert "The values have made no difference" in done.stderr
    assert json.loads(done.stdout)["verdict"] == "not-stronger"


@pytest.mark.parametrize(("against", "search"), [((), True), (("--against", "random"), False)])
def test_only_games_that_would_repeat_get_openings(against, search):
    command = ("tune", "flood", walker("w.py"), "x=0..9", "--size", "7x7", "--seed", 1, *against)
    arena(*command, "--time", 30, "--games", 4, "--check-games", 2, "--save", "T")
    terms = json.loads(lines("T")[0])
    assert (terms["settings"].get("opening", 0) > 0) == search


def test_a_placeholder_with_no_parameter_is_refused():
    done = arena("tune", "guess.py", "sh say.sh {y}", "x=0..9", "--save", "T", code=2)
    assert "has {y}, which would get no value" in done.stderr
    assert not Path("T").exists()


def test_a_cluster_gives_the_same_result(tmp_path):
    command = (*TUNE, *SEEDED, "--games", 20, "--check-games", 4, "--by", "margin")
    with Loopback(tmp_path / "dask") as dask:
        dask.worker("only")
        dask.await_workers("only")
        found = arena_json(*command, "--cluster", dask.address)
    assert found == arena_json(*command, "--save", "saved")
