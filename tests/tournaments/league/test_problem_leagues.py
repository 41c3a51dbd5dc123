"""A puzzle or a problem as a league's task, through the command."""

import json
import shutil
from pathlib import Path

import pytest

from arena.referees.judge.contest_problem import open_contest_judge, read_facts
from arena.referees.judge.judging import JudgeOptions
from benchmarks.loopback import Loopback
from tests.support import arena, arena_json, need_sandbox
from tests.tournaments.leagues import write

ECHO = "print(input())"


@pytest.fixture(autouse=True)
def problem(private_folders):
    need_sandbox()
    for number in range(1, 5):
        for ending in ("in", "ans"):
            write(f"echo/{number}.{ending}", f"{number}\n")


def points(*command):
    return [(row["name"], row["points"]) for row in arena_json("league", *command)["standings"]]


def test_the_best_version_counts_and_only_what_is_new_is_judged():
    for name, source in (("right", ECHO), ("one", "print(1)"), ("broken", "(")):
        write(f"in/{name}.py", source)
    options = ("--entries", "in", "--time", 5, "--run")
    assert points("new", "L", "echo", *options) == [("right", 100), ("one", 25), ("broken", 0)]
    write("in/right.py", "print(2)")
    arena("league", "submit", "L", "ann", write("a.py", "print(min(3, int(input())))"))
    arena("league", "submit", "L", "ann", write("a.py", "print(1)"))
    arena("league", "submit", "L", "ann", write("a.py", "("), code=1)
    assert "3 solutions to judge" in arena("league", "run", "L").stderr
    assert points("table", "L")[:2] == [("right", 100), ("ann", 75)]

    write("echo/statement.md", "Say it again.")
    assert "0 solutions to judge" in arena("league", "run", "L").stderr
    arena("league", "site", "L", "site")
    assert "Say it again." in Path("site/rules.html").read_text()
    write("echo/4.ans", "3\n")
    assert points("run", "L")[0] == ("ann", 100)
    closed = arena("league", "close", "L", "--json")
    assert "0 solutions to judge" in closed.stderr and json.loads(closed.stdout)["closed"]
    for command in (("replay", "L:1"), ("compare", "L", "a.py", "a.py"), ("check", "L", "a.py")):
        assert "no games" in arena(*command, code=2).stderr
    arena("league", "remove", "L", "ann")
    assert "ann" not in dict(points("table", "L"))


def test_a_problem_travels_to_a_cluster_as_an_archive_or_a_folder(tmp_path):
    shutil.make_archive("packed", "zip", "echo")
    with Loopback(tmp_path / "dask") as dask:
        dask.worker("only")
        dask.await_workers("only")
        for league, task in (("A", "echo"), ("B", "packed.zip")):
            arena("league", "new", league, task, write("right.py", ECHO), "--time", 5)
            assert points("run", league, "--cluster", dask.address) == [("right", 100)]
    assert list(tmp_path.glob("dask/only/cache/**/echo.zip"))


def test_a_kattis_package_gives_its_own_points_samples_and_statement():
    write(
        "k/problem.yaml", "type: scoring\nproblem_format_version: 2025-09\nlimits: {time_limit: 5}"
    )
    write("k/statement/problem.en.tex", "\\problemname{Echo}\n$1 \\le n$ \\textbf{only} % why")
    for name, number in (("sample/1", 1), ("secret/a/1", 2), ("secret/b/1", 3)):
        for ending in ("in", "ans"):
            write(f"k/data/{name}.{ending}", f"{number}\n")
    for group, worth in (("a", 30), ("b", 70)):
        write(f"k/data/secret/{group}/test_group.yaml", f"max_score: {worth}")
    facts = read_facts(str(Path("k").absolute()), None)
    assert facts.statement == "# Echo\n1 ≤ n **only**"
    assert [sample.input for sample in facts.samples] == ["1\n"]
    assert points("new", "L", "k", write("two.py", "print(2)"), "--run") == [("two", 30)]


@pytest.mark.parametrize("puzzle", ["fatalism", "riding-hood"])
def test_a_puzzles_contest_has_tests_of_its_own(puzzle):
    def inputs(secret):
        with open_contest_judge(puzzle, secret, JudgeOptions()) as judge:
            return {test.input.read_text() for test in judge.tests}

    assert len(inputs("one") - inputs("another")) > 25
