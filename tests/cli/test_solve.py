import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from arena.referees.puzzles.riding_hood import RIDING_HOOD
from arena.referees.puzzles.riding_hood.cases import last_corridor, pacing
from tests.support import ARENA, arena

FOREST = "3 5\n.....\n.#...\n...#.\n1 2\nRRLDRRD\n"
MAZE = "5 4 5\n.....\n.....\n.....\n...X.\n1 2 R\n2 1 D\n1 3 R\n3 4 U\n5 4 L\n"


def test_the_answer_and_nothing_else():
    Path("лес.txt").write_bytes(FOREST.replace("\n", "\r\n").encode("utf-16"))
    for done in (
        arena("solve", "riding-hood", "лес.txt"),
        arena("solve", "riding-hood", input=FOREST),
    ):
        assert (done.stdout, done.stderr) == ("8\n", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "The puzzles: fatalism, riding-hood"),
        (["fatalism", "missing.txt"], "Can't read missing.txt"),
        (["fatalism", "."], "Can't read ."),
        (["fatalism"], "stdin, line 1: expected 3 numbers"),
    ],
)
def test_errors(arguments, message):
    done = arena("solve", *arguments, code=2)
    assert message in done.stderr and not done.stdout


def test_ten_times_the_statement_is_solved_with_a_note():
    forest = RIDING_HOOD.write(pacing(last_corridor(474), 320_000))
    done = arena("solve", "riding-hood", input=forest)
    assert done.stdout == "320002\n"
    assert "larger than the statement allows" in done.stderr and "320,000 moves" in done.stderr
    robots = "".join(f"1 {row} R\n" for row in range(1, 1001))
    done = arena("solve", "fatalism", input="100 1000 1000\n" + ("." * 100 + "\n") * 1000 + robots)
    assert done.stdout == "100\n" and "1,000 robots" in done.stderr


def test_explain_gives_each_robots_end():
    assert arena("solve", "fatalism", "--explain", input=MAZE).stdout.splitlines() == [
        "5",
        "Robot 1 (1 2 R), second 1: collides with robot 2 at column 2, row 2.",
        "Robot 2 (2 1 D), second 1: collides with robot 1 at column 2, row 2.",
        "Robot 3 (1 3 R), second 5: leaves the maze.",
        "Robot 4 (3 4 U), second 1: is shot by robot 3 at column 3, row 3.",
        "Robot 5 (5 4 L), second 1: hits a wall at column 4, row 4.",
    ]


@pytest.mark.parametrize(
    ("forest", "words"),
    [
        ("1 3\n...\n1 2\nR", "2\nHer route: RR\nThe wolf is killed after his move 1.\n"),
        ("1 4\n....\n1 3\nLRR", "-1\nShe has no route: whichever way she goes, the wolf"),
        ("1 4\n..#.\n1 2", "-1\nShe has no route: no path leads to the goal."),
        ("1 3\n..#\n1 2", "-1\nShe has no route: the goal is blocked."),
        (FOREST, "she would need 6 steps, and not 8.\nShe first steps back"),
    ],
)
def test_explain_gives_her_route_or_the_obstacle(forest, words):
    assert words in arena("solve", "riding-hood", "--explain", input=forest).stdout


def test_watch_in_a_pipe_explains_instead():
    done = arena("solve", "riding-hood", "--watch", input=FOREST)
    assert done.stdout.startswith("8\nHer route: ") and "needs a terminal" in done.stderr


def test_watch_on_a_terminal_shows_each_second_and_then_the_answer():
    ours, theirs = pty.openpty()
    subprocess.run(
        [ARENA, "solve", "fatalism", "--watch"],
        input=b"2 1 1\n..\n1 1 R\n",
        stdout=theirs,
        env={**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"},
        check=True,
    )
    shown = b""
    while not shown.endswith(b"2\r\n"):
        shown += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    for words in ("Second 0: 1 left.", "Second 1: 1 left.", "Robot 1 leaves the maze.", "▶", "**"):
        assert words in shown.decode()


def test_solving_imports_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", ARENA, "solve", "riding-hood"],
        input=FOREST,
        capture_output=True,
        text=True,
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.stdout == "8\n" and "click" in imported
    assert not imported & {"rich", "msgspec", "numpy", "psutil", "arena.referees.process"}
