"""Forests to test solutions on.

A random wolf seldom gets in her way, so most of these are drawn again and again until he does.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from arena.referees.puzzles.grid import (
    FREE,
    STEPS,
    Cell,
    Grid,
    ahead,
    cells,
    is_free,
    painted,
    scattered,
    transposed,
    transposed_moves,
)
from arena.referees.puzzles.riding_hood.rules import (
    HOME,
    MAX_MOVES,
    MAX_SIDE,
    NO_WAY,
    TREE,
    Forest,
    best_route,
    solve,
    walk,
)

_MOVES = {step: move for move, step in STEPS.items()}


def is_fair(forest: Forest) -> bool:
    grid, trail = forest.grid, forest.trail()
    if forest.wolf in (HOME, forest.goal) or len(trail) <= len(forest.route):
        return False
    if not all(is_free(grid, cell) for cell in {HOME, *trail}) or trail[-1] == HOME:
        return False
    answer = solve(forest)
    if trail[-1] == forest.goal:
        # The statement doesn't say whether she is safe if he reaches the goal just after her.
        return answer not in (NO_WAY, len(forest.route) - 1)
    # He mustn't cut her off where he stops, even if she could be past by then.
    return answer != NO_WAY and solve(Forest(grid, trail[-1], "")) != NO_WAY


def tests() -> Iterator[tuple[str, Forest]]:
    random = Random(1697)
    yield "example", _pictured("..... .#... ...#.", (0, 1), "RRLDRRD")
    yield "smallest", _pictured(".. ..", (0, 1), "D")
    yield "one-row", _pictured("......", (0, 2), "RRR")
    yield "one-column", _pictured(". . . . .", (2, 0), "DUDD")
    yield "wolf-never-moves", _pictured("... ... ...", (1, 1), "")
    yield "behind-the-wolf", _pictured("......", (0, 3), "RLRLRLRR")
    yield "behind-the-wolf", _turned(_pictured("......", (0, 4), "LRLRLRLRR"))
    yield "side-path", _pictured("....... ###.##.", (0, 5), "LRLRLLD")
    yield "wolf-passes-by", _pictured("....... #.#.##.", (0, 6), "LLLD")
    yield "wolf-stays", _pictured("..... .###. .#... ...#.", (0, 2), "RR")
    for side in (4, 5, 6, 7, 9, 12):
        yield "in-her-way", _hindering(random, side, side + 1, 4 * side)
    for side in (5, 8, 15):
        yield "detour", _detour(random, side + 1, side)
    for side in (20, 40):
        yield "random", _wandering(random, side, side, 10 * side, 0.25)
    yield "longest-row", pacing((FREE * MAX_SIDE,), 1001)
    yield "longest-column", _turned(pacing((FREE * MAX_SIDE,), MAX_MOVES))
    yield "zigzag", _winding()
    yield "largest", _wandering(random, MAX_SIDE, MAX_SIDE, MAX_MOVES, 0)
    yield "largest", _wandering(random, MAX_SIDE, MAX_SIDE, MAX_MOVES, 0.3)
    # A plain search takes some 50 million steps on each of these: well under a second in C++ or
    # Java, and many in Python. Both maxima at once would fail ordinary C++ too.
    yield "longest-wait", pacing(last_corridor(50), MAX_MOVES)
    yield "largest-wait", pacing(last_corridor(MAX_SIDE), 5000)


def last_corridor(side: int) -> Grid:
    """An open forest whose goal lies at the end of a corridor."""
    return (*[FREE * side] * (side - 2), FREE * (side - 8) + TREE * 8, FREE * side)


def pacing(grid: Grid, moves: int) -> Forest:
    """The wolf paces up and down just left of the goal, and enters it with his last move."""
    run = 4 + moves % 2
    return Forest(
        grid, (len(grid) - 1, len(grid[0]) - 1 - run), "RL" * (moves // 2 - 2) + "R" * run
    )


def draw(random: Random, side: int) -> Forest:
    kind = random.random()
    if kind < 0.2:
        return _detour(random, random.randint(4, side + 3), random.randint(5, side + 3))
    rows, columns = random.sample([random.randint(1, side), random.randint(4, side + 2)], 2)
    moves = random.randint(0, 6 * side)
    if kind < 0.8:
        return _hindering(random, rows, columns, moves + 6)
    return _wandering(random, rows, columns, moves + 4, random.choice((0, 0.15, 0.3)))


def _pictured(picture: str, wolf: Cell, route: str) -> Forest:
    return Forest(tuple(picture.split()), wolf, route)


def _following(grid: Grid, trail: list[Cell]) -> Forest:
    steps = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(trail) if a != b)
    return Forest(grid, trail[0], "".join(_MOVES[step] for step in steps))


def _passable(random: Random, rows: int, columns: int, density: float) -> tuple[Forest, str]:
    """A forest with no wolf yet, and her route through it."""
    while True:
        grid = painted(scattered(random, rows, columns, TREE, density), HOME, FREE)
        forest = Forest(grid, HOME, "").without_wolf()
        if route := best_route(forest):
            return forest, route
        density *= 0.95  # a narrow forest has room for few trees


def _stroll(random: Random, forest: Forest, start: Cell, moves: int) -> list[Cell]:
    trail = [start]
    while len(trail) <= moves and trail[-1] != forest.goal:
        around = (ahead(trail[-1], move) for move in STEPS)
        trail.append(random.choice([c for c in around if is_free(forest.grid, c)]))
    return trail


def _wandering(random: Random, rows: int, columns: int, moves: int, density: float) -> Forest:
    """The wolf starts somewhere on her way, and walks at random."""
    while True:
        empty, route = _passable(random, rows, columns, density)
        start = random.choice(walk(HOME, route, empty.goal))
        forest = _following(empty.grid, _stroll(random, empty, start, moves))
        if is_fair(forest):
            return forest
        moves += rows == 1 or columns == 1  # in a corridor he has to reach the goal


def _hindering(random: Random, rows: int, columns: int, moves: int) -> Forest:
    """A wandering wolf who costs her time, if the forest's shape lets one turn up."""
    for _ in range(100):
        forest = _wandering(random, rows, columns, moves, 0.3)
        if solve(forest) > solve(forest.without_wolf()):
            break
    return forest


def _detour(random: Random, rows: int, columns: int) -> Forest:
    """The wolf stops on her shortest path before she gets there, and the way round is longer."""
    while True:
        empty, route = _passable(random, rows, columns, 0.3)
        path = walk(HOME, route, empty.goal)
        for step in range(len(route) - 1, 0, -1):
            if solve(Forest(empty.grid, path[step], "")) > len(route):
                trail = _stroll(random, empty, path[step], random.randrange(step))
                if is_fair(forest := _following(empty.grid, trail[::-1])):
                    return forest


def _winding() -> Forest:
    """The largest forest, fenced into a zigzag, with the wolf walking it just ahead of her."""
    fences = {3: TREE * (MAX_SIDE - 1) + FREE, 7: FREE + TREE * (MAX_SIDE - 1)}
    grid = tuple(fences.get(row % 8, FREE * MAX_SIDE) for row in range(MAX_SIDE))
    empty = Forest(grid, HOME, "").without_wolf()
    return _following(grid, walk(HOME, best_route(empty) or "", empty.goal)[2:])


def _turned(forest: Forest) -> Forest:
    return Forest(transposed(forest.grid), forest.wolf[::-1], transposed_moves(forest.route))


def simpler(forest: Forest) -> Iterator[Forest]:
    grid, trail = forest.grid, forest.trail()
    cut = len(forest.route)
    while cut:
        yield _following(grid, trail[:-cut])
        yield _following(grid, trail[cut:])
        cut //= 2
    yield from _shorter(forest)
    yield from map(_turned, _shorter(_turned(forest)))
    for move, cell in enumerate(trail):
        if cell in trail[move + 1 :]:
            yield _following(grid, trail[:move] + trail[trail.index(cell, move + 1) :])
    for cell in cells(grid):
        if not is_free(grid, cell):
            yield forest._replace(grid=painted(grid, cell, FREE))


def _shorter(forest: Forest) -> Iterator[Forest]:
    """Without a row or two, and without the wolf's moves through them."""
    rows, trail = len(forest.grid), forest.trail()
    for cut in (2, 1):
        for first in range(rows - cut + 1) if rows > cut else ():
            grid = forest.grid[:first] + forest.grid[first + cut :]
            kept = [min(max(row - cut, min(row, first)), len(grid) - 1) for row in range(rows)]
            yield _following(grid, [(kept[row], column) for row, column in trail])
