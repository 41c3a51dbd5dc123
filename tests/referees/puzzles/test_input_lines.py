"""Input as people save and type it, and input that is wrong."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import InputError
from arena.referees.puzzles.catalog import PUZZLES
from arena.referees.puzzles.fatalism import FATALISM
from arena.referees.puzzles.input_lines import MAX_BYTES
from arena.referees.puzzles.riding_hood import RIDING_HOOD
from arena.textfiles import decode, read_text

MAZE = "4 3 2\n....\n....\n.X..\n1 2 R\n3 1 D\n"
FOREST = "3 5\n.....\n.#...\n...#.\n1 2\nRRLDRRD\n"

HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "indented": lambda text: re.sub("(?m)^", "  \t", text),
    "trailing spaces": lambda text: text.replace("\n", " \xa0\n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "lower case": str.lower,
    "cyrillic": lambda text: text.replace("X", "Х"),
    "spaced out": lambda text: re.sub("([.#XLRUD])", r"\1 ", text),
    "ellipses": lambda text: text.replace("...", "…"),
    "dos end mark": lambda text: text + "\x1a",
}
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251")

puzzles = st.sampled_from(list(PUZZLES.values()))
seeds = st.integers(0, 2**32).map(Random)


def cleaned(puzzle, data):
    return puzzle.write(puzzle.read(decode(data), "in.txt")[0])


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_in_each_encoding(habit):
    for puzzle, text in (FATALISM, MAZE), (RIDING_HOOD, FOREST):
        for encoding in ENCODINGS:
            assert cleaned(puzzle, HABITS[habit](text).encode(encoding)) == text


@settings(max_examples=200)
@given(puzzles, seeds, st.lists(st.sampled_from(list(HABITS))), st.sampled_from(ENCODINGS))
def test_habits_together(puzzle, random, habits, encoding):
    clean = text = puzzle.write(puzzle.draw(random, 5))
    for habit in habits:
        text = HABITS[habit](text)
    assert cleaned(puzzle, text.encode(encoding)) == clean


@pytest.mark.parametrize(
    "robots", ["(1,2,R)\n(3,1,D)", "( 1, 2, r ),\n3,1,d", "(1,2,R) (3,1,D)", "1 2R\n[3; 1; D]"]
)
def test_robots_as_the_statement_writes_them(robots):
    assert cleaned(FATALISM, MAZE.replace("1 2 R\n3 1 D", robots).encode()) == MAZE


@pytest.mark.parametrize("wolf", ["1 2\nRRL\nDRR\nD", "1 2 RRLDRRD", "(1, 2)\nR, R, L, D,\nR R D"])
def test_a_route_however_it_is_laid_out(wolf):
    assert cleaned(RIDING_HOOD, FOREST.replace("1 2\nRRLDRRD", wolf).encode()) == FOREST


@pytest.mark.parametrize("ending", ["", "\n", "\n\n", "\n \n\n"])
def test_a_route_that_is_empty_or_missing(ending):
    assert cleaned(RIDING_HOOD, f"2 2\n..\n..\n1 2{ending}".encode()) == "2 2\n..\n..\n1 2\n\n"


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "cause"),
    [
        (MAZE, MAZE, "", 1, "the input is empty"),
        (MAZE, "4 3 2", "4 3", 1, "expected 3 numbers (width, height, robots), not '4 3'"),
        (MAZE, "4 3 2", "4 3 0", 1, "robots must be 1 or more"),
        (MAZE, "4 3 2", "3 4 2", 1, "width and height are swapped"),
        (MAZE, "4 3 2", "4 4 2", 5, "expected row 4 of 4, not '1 2 R'"),
        (MAZE, "4 3 2", "4 2 2", 4, "one row too many"),
        (MAZE, "4 3 2", "4 3 1", 6, "one robot too many"),
        (MAZE, "4 3 2", "4 3 3", 7, "expected robot 3 of 3, but the input ends"),
        (MAZE, ".X..", "\n\n.X.", 6, "row 3 is too short"),
        (MAZE, ".X..", ".X...", 4, "row 3 is too long"),
        (MAZE, ".X..", ".#..", 4, "unknown character '#' in column 2"),
        (MAZE, ".X..", ".×..", 4, "multiplication sign"),
        (MAZE, ".X..", ".\x1b..", 4, r"'\x1b'"),
        (MAZE, "3 1 D", "2 3 D", 6, "robot 2, at column 2, row 3, is in a wall"),
        (MAZE, "3 1 D", "4 2 D", 6, "starts in the beam of robot 1"),
        (MAZE, "3 1 D", "1 2 D", 6, "on the same cell as robot 1"),
        (MAZE, "3 1 D", "1 4 D", 6, "outside the maze"),
        (MAZE, "3 1 D", "0 1 D", 6, "outside the maze"),
        (MAZE, "3 1 D", "3 1 S", 6, "unknown direction 'S'"),
        (MAZE, "3 1 D", "3 1 Down", 6, "expected a robot's column, row and direction"),
        (MAZE, "4 3 2", "1001 100 2", 1, "too many cells: the limit is 100,000"),
        (MAZE, "4 3 2", "4 3 1001", 1, "too many robots: the limit is 1,000"),
        (MAZE, "4 3 2", "4 3 " + "9" * 5000, 1, "expected 3 numbers"),
        (FOREST, "3 5", "5 3", 1, "width and height are swapped"),
        (FOREST, "3 5", "1501 150", 1, "too many cells: the limit is 225,000"),
        (FOREST, ".....", "\n#....", 3, "her starting cell, the top left, is blocked"),
        (FOREST, ".#...", ".x...", 3, "unknown character 'x'"),
        (FOREST, "1 2\nRRLDRRD\n", "", 5, "expected the wolf's row and column"),
        (FOREST, "1 2\n", "", 5, "expected the wolf's row and column, not 'RRLDRRD'"),
        (FOREST, "1 2", "1 1", 5, "starts on her cell"),
        (FOREST, "1 2", "2 2", 5, "starts off the path: row 2, column 2 is blocked"),
        (FOREST, "RRLDRRD", "RRL\nDL\nRR", 7, "leaves the path at move 5 (L)"),
        (FOREST, "RRLDRRD", "RU", 6, "move 2 (U): row 0, column 3 is outside"),
        (FOREST, "RRLDRRD", "RR\nLS", 7, "unknown character 'S' at move 4"),
        (FOREST, "RRLDRRD", "RL" * 160_001, 6, "too many moves: the limit is 320,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_error_gives_the_line_and_the_cause(text, old, new, line, cause):
    puzzle = FATALISM if text is MAZE else RIDING_HOOD
    with pytest.raises(InputError, match=f"^in.txt, line {line}: .*{re.escape(cause)}"):
        puzzle.read(text.replace(old, new), "in.txt")


def test_a_huge_file_is_refused():
    Path("in.txt").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="larger than 8 MB"):
        read_text(Path("in.txt"), MAX_BYTES)


damage = st.one_of(
    st.binary(max_size=3),
    st.text(max_size=3).map(str.encode),
    st.text("0123456789-.#XLRUD(), \n", max_size=3).map(str.encode),
)


@settings(max_examples=800)
@given(puzzles, seeds, st.lists(damage, min_size=1, max_size=3))
def test_damaged_input_is_solved_or_refused_by_line(puzzle, random, pieces):
    data = bytearray(puzzle.write(puzzle.draw(random, 4)).encode())
    for piece in pieces:
        start = random.randint(0, len(data))
        data[start : start + random.randrange(3)] = piece
    try:
        case, _ = puzzle.read(decode(bytes(data)), "in.txt")
    except InputError as error:
        assert re.fullmatch(r"in\.txt, line \d+: .+", str(error))
    else:
        assert puzzle.solve(case) >= -1
        assert cleaned(puzzle, puzzle.write(case).encode()) == puzzle.write(case)
