"""What becomes of each robot.

A robot's *lane* is the cells from it to the wall ahead: it walks the lane, and its beam is what
is left of it. No robot starts in another's beam, so lanes never overlap lengthwise and a cell is
on two at most. The whole simulation therefore takes time in proportion to the maze's area.
"""

from collections import defaultdict
from typing import Literal, NamedTuple

from arena.messages import AnyText, msg
from arena.referees.puzzles.grid import Cell, Grid, ahead, inside, is_free

WALL = "X"
MAX_SIDE = MAX_ROBOTS = 100


class Robot(NamedTuple):
    cell: Cell
    facing: str


class Maze(NamedTuple):
    grid: Grid
    robots: tuple[Robot, ...]


class Fate(NamedTuple):
    second: int
    cause: Literal["wall", "edge", "collision", "beam"]
    others: tuple[int, ...] = ()
    """The robots that it ran into, or that shot it."""


def lane(grid: Grid, robot: Robot) -> list[Cell]:
    cells, cell = [], robot.cell
    while is_free(grid, cell := ahead(cell, robot.facing)):
        cells.append(cell)
    return cells


def misplaced(maze: Maze) -> tuple[int, AnyText] | None:
    """A robot that can't start where it does, and why not."""
    standing: dict[Cell, int] = {}
    for index, (cell, _) in enumerate(maze.robots):
        if not inside(maze.grid, cell):
            return index, msg(
                "is outside the maze, which is {width} wide and {height} high; both count from 1",
                width=len(maze.grid[0]),
                height=len(maze.grid),
            )
        if not is_free(maze.grid, cell):
            return index, msg("is in a wall")
        if standing.setdefault(cell, index) != index:
            return index, msg("is on the same cell as robot {other}", other=standing[cell] + 1)
    for index, robot in enumerate(maze.robots):
        for cell in lane(maze.grid, robot):
            if cell in standing:
                return standing[cell], msg("starts in the beam of robot {other}", other=index + 1)
    return None


def fates(maze: Maze) -> list[Fate]:
    lanes = [lane(maze.grid, robot) for robot in maze.robots]
    due: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
    for index, cells in enumerate(lanes):
        for second, cell in enumerate(cells, start=1):
            due[cell].append((index, second))

    lost: dict[int, Fate] = {}
    alive, second = list(range(len(lanes))), 0
    while alive:
        second += 1
        standing: dict[Cell, list[int]] = defaultdict(list)
        for index in alive:
            if second <= len(lanes[index]):
                standing[lanes[index][second - 1]].append(index)
            else:
                end = ahead(*maze.robots[index], second)
                lost[index] = Fate(second, "wall" if inside(maze.grid, end) else "edge")
        firing = {group[0] for group in standing.values() if len(group) == 1}
        for cell, group in standing.items():
            if len(group) > 1:
                lost |= {i: Fate(second, "collision", tuple({*group} - {i})) for i in group}
            elif shooters := [i for i, arrival in due[cell] if arrival > second and i in firing]:
                lost[group[0]] = Fate(second, "beam", tuple(shooters))
        alive = [index for index in alive if index not in lost]
    return [lost[index] for index in range(len(lanes))]


def solve(maze: Maze) -> int:
    return max(fate.second for fate in fates(maze))
