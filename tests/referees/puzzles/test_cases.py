"""The built-in and random cases keep the promises, and catch the usual mistakes."""

from functools import cache
from itertools import islice

import pytest

from arena.referees.judge.problems.puzzle import inputs
from arena.referees.judge.stress import RUNS
from arena.referees.puzzles.catalog import PUZZLES
from arena.referees.puzzles.riding_hood import RIDING_HOOD
from tests.referees.puzzles.solutions import fatalism, riding_hood

PLAIN = {"fatalism": fatalism, "riding-hood": riding_hood}


@cache
def built_in(name):
    return [case for _, case in PUZZLES[name].tests()]


@pytest.mark.parametrize("name", PUZZLES)
def test_cases_are_valid_fair_and_within_the_statement(name):
    puzzle = PUZZLES[name]
    for case in [*built_in(name), *islice(inputs(puzzle, 0), 100)]:
        assert puzzle.read(puzzle.write(case), "test") == (case, "")
        assert puzzle.is_fair(case)
        assert puzzle.solve(case) > 0


@pytest.mark.parametrize(
    ("name", "side", "most"), [("fatalism", 100, 100), ("riding-hood", 150, 32_000)]
)
def test_built_in_tests_are_fixed_and_reach_the_maximum(name, side, most):
    assert [case for _, case in PUZZLES[name].tests()] == built_in(name)
    sizes = [(len(case.grid), len(case.grid[0]), len(case[-1])) for case in built_in(name)]
    assert (side, side, most) in sizes
    assert max(sizes[0]) < 10 and sizes[-1][:2] == (side, side)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("1 1\n.\n1 1\n", id="one cell"),
        pytest.param("1 3\n...\n1 3\n", id="he starts on the goal"),
        pytest.param("1 3\n...\n1 2\nRL\n", id="his route goes on past the goal"),
        pytest.param("2 3\n...\n...\n1 2\nRLRD\n", id="he arrives just after her"),
        pytest.param("1 3\n...\n1 2\n", id="unreachable"),
        pytest.param("2 3\n...\n#.#\n2 2\nUDUDU\n", id="blocked goal"),
        pytest.param("2 4\n....\n##..\n2 3\nUDUDUDUDU\n", id="he stops in the only way"),
    ],
)
def test_forests_that_break_a_promise_or_need_a_ruling(text):
    assert not RIDING_HOOD.is_fair(RIDING_HOOD.read(text, "test")[0])


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize("seed", range(5))
def test_each_mistake_shows_within_the_default_number_of_runs(name, seed):
    puzzle, unseen = PUZZLES[name], set(PLAIN[name].MISTAKES)
    for case in islice(inputs(puzzle, seed), RUNS):
        text, answer = puzzle.write(case), puzzle.solve(case)
        unseen = {mistake for mistake in unseen if PLAIN[name].answer(text, mistake) == answer}
        if not unseen:
            break
    assert not unseen
