"""Each solver against the recorded cases, and against a plain, slow one."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.referees.puzzles.catalog import PUZZLES
from arena.referees.puzzles.fatalism import FATALISM
from arena.referees.puzzles.grid import ahead, free_cells, is_free, painted, scattered
from arena.referees.puzzles.riding_hood import RIDING_HOOD
from arena.referees.puzzles.riding_hood.cases import last_corridor, pacing
from arena.referees.puzzles.riding_hood.rules import Forest, best_route
from tests.referees.puzzles.solutions import fatalism, riding_hood
from tests.support import cases

seeds = st.integers(0, 2**32).map(Random)


def read(puzzle, text):
    return puzzle.read(text, "input")[0]


def any_forest(random):
    """Valid, but with no promises: she may be caught or cut off, and the goal may be blocked."""
    rows, columns = random.randint(1, 7), random.randint(2, 7)
    grid = scattered(random, rows, columns, "#", random.choice((0, 0.15, 0.3)))
    grid = painted(painted(grid, (0, 0), "."), (0, 1), ".")
    wolf = cell = random.choice(free_cells(grid)[1:])
    route = ""
    for move in random.choices("LRUD", k=random.randrange(80)):
        if is_free(grid, ahead(cell, move)):
            cell, route = ahead(cell, move), route + move
    return Forest(grid, wolf, route)


def verify(forest, route):
    """Play her route against the wolf, one move at a time."""
    her, wolf, goal = (0, 0), forest.wolf, (len(forest.grid) - 1, len(forest.grid[0]) - 1)
    for step, move in enumerate(route):
        assert her != goal
        if wolf != goal and step < len(forest.route):
            down, right = riding_hood.STEPS[forest.route[step]]
            wolf = wolf[0] + down, wolf[1] + right
        assert her != wolf
        down, right = riding_hood.STEPS[move]
        her = her[0] + down, her[1] + right
        assert min(her) >= 0 and forest.grid[her[0]][her[1]] == "."
        assert her != wolf or wolf == goal
    assert her == goal


@pytest.mark.parametrize("name", PUZZLES)
def test_the_recorded_cases(name):
    puzzle = PUZZLES[name]
    for case in cases(name):
        assert puzzle.solve(read(puzzle, case["input"])) == case["answer"], case


@pytest.mark.parametrize(("name", "answer"), [("fatalism", 4), ("riding-hood", 8)])
def test_the_example_in_the_statement(name, answer):
    puzzle = PUZZLES[name]
    assert puzzle.solve(read(puzzle, puzzle.statement.split("```")[1])) == answer
    assert f"The answer is {answer}" in puzzle.statement


@settings(max_examples=500)
@given(seeds, st.integers(3, 14))
def test_fatalism_agrees_with_a_plain_simulation(random, side):
    maze = FATALISM.draw(random, side)
    assert FATALISM.solve(maze) == fatalism.answer(FATALISM.write(maze))


@settings(max_examples=1000)
@given(seeds)
def test_riding_hood_agrees_with_a_plain_search_and_her_route_is_safe(random):
    forest = any_forest(random)
    answer, route = RIDING_HOOD.solve(forest), best_route(forest)
    assert answer == riding_hood.answer(RIDING_HOOD.write(forest))
    if answer == -1:
        assert route is None
    else:
        assert len(route) == answer
        verify(forest, route)


def test_her_route_in_the_worst_case_is_safe():
    forest = pacing(last_corridor(150), 32_000)
    route = best_route(forest)
    verify(forest, route)
    assert len(route) == RIDING_HOOD.solve(forest) == 32_002


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        pytest.param("1 1\n.\n1 1\n", 0, id="one cell"),
        pytest.param("2 2\n..\n.#\n1 2\n", -1, id="blocked goal"),
        pytest.param("1 3\n...\n1 2\nL\n", -1, id="caught at home"),
        pytest.param("1 4\n....\n1 3\nLRR\n", -1, id="no first step"),
        pytest.param("1 3\n...\n1 3\nLL\n", 2, id="killed where he starts"),
        pytest.param("1 3\n...\n1 2\nRUUUU\n", 2, id="the rest of his route is dropped"),
        pytest.param("2 2\n..\n..\n1 2\nLRD\n", -1, id="he takes her cell first"),
        pytest.param("2 3\n...\n...\n1 2\nRLRD\n", 3, id="she is done on arrival"),
    ],
)
def test_the_rulings(text, answer):
    assert RIDING_HOOD.solve(read(RIDING_HOOD, text)) == answer
