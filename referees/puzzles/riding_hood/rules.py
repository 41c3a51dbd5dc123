"""Her fewest steps, by a breadth-first search over time that follows only what changes.

Her *places* at a step are all the cells where she can safely be after it. She can step back, so
they are her places of two steps ago, but for a few cells beside the wolf and the newly reached
ones. Only those are looked at, so the time goes with cells plus moves, and not their product.

The search numbers the cells row by row, with a blocked border around the forest.
"""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

from arena.referees.puzzles.grid import FREE, OPPOSITE, STEPS, Cell, Grid

TREE = "#"
HOME = (0, 0)
MAX_SIDE = 150
MAX_MOVES = 32_000
NO_WAY = -1


class Forest(NamedTuple):
    grid: Grid
    wolf: Cell
    route: str

    @property
    def goal(self) -> Cell:
        return len(self.grid) - 1, len(self.grid[0]) - 1

    def without_wolf(self) -> "Forest":
        return Forest(self.grid, self.goal, "")

    def trail(self) -> list[Cell]:
        """Where the wolf is after 0, 1, 2... moves, until his route ends or he is killed."""
        return walk(self.wolf, self.route, self.goal)


def walk(start: Cell, moves: str, goal: Cell) -> list[Cell]:
    cells = [start]
    row, column = start
    for move in moves:
        if cells[-1] == goal:
            break
        down, right = STEPS[move]
        cells.append((row := row + down, column := column + right))
    return cells


def solve(forest: Forest) -> int:
    goal = _number(forest, forest.goal)
    return next((step for step, cells in enumerate(_changes(forest)) if goal in cells), NO_WAY)


def best_route(forest: Forest) -> str | None:
    """Her moves, found by going back from the goal and undoing the changes on the way."""
    cell = _number(forest, forest.goal)
    places: tuple[set[int], set[int]] = set(), set()
    history = []
    for step, changed in enumerate(_changes(forest)):
        places[step % 2].symmetric_difference_update(changed)
        history.append(changed)
        if cell in changed:
            break
    else:
        return None
    offsets = {move: _number(forest, STEPS[move]) - _number(forest, HOME) for move in STEPS}
    moves, back = [], "R"
    for step in range(len(history) - 1, 0, -1):
        places[step % 2].symmetric_difference_update(history[step])
        # Trying the reverse of her next move first has her pace near the wolf, and not at home.
        move = next(m for m in back + "RDLU" if cell - offsets[m] in places[(step - 1) % 2])
        moves.append(move)
        cell, back = cell - offsets[move], OPPOSITE[move]
    return "".join(reversed(moves))


def _number(forest: Forest, cell: Cell) -> int:
    return (cell[0] + 1) * (len(forest.grid[0]) + 1) + cell[1]


def _changes(forest: Forest) -> Iterator[list[int]]:
    """For each step, the cells whose reachability differs from that of two steps before."""
    stride = len(forest.grid[0]) + 1
    border = TREE * stride
    free = [letter == FREE for letter in border + TREE.join(forest.grid) + TREE + border]
    trail = [(row + 1) * stride + column for row, column in forest.trail()]
    if trail[-1] == _number(forest, forest.goal):
        trail[-1] = 0  # dead, and out of her way in the border
    wolf = chain(trail, repeat(trail[-1]))
    earlier, last, now, coming = 0, 0, next(wolf), next(wolf)

    home = _number(forest, HOME)
    if coming == home:
        return
    before, places = [False] * len(free), [False] * len(free)
    places[home] = True
    changed, step = [home], 0
    # Two steps after the wolf has stopped, only one change can cause another.
    while changed or step <= len(trail) + 2:
        yield changed
        step += 1
        earlier, last, now, coming = last, now, coming, next(wolf)
        before, places = places, before
        suspects = [earlier, last, now, coming]
        for cell in changed:
            suspects += cell - 1, cell + 1, cell - stride, cell + stride
        changed = []
        for c in suspects:
            if free[c]:
                near = before[c - 1] or before[c + 1] or before[c - stride] or before[c + stride]
                if places[c] != (near and c != now and c != coming):
                    places[c] = not places[c]
                    changed.append(c)
        if step == 1 and not changed:  # she has no first step, and may not stay at home
            return
