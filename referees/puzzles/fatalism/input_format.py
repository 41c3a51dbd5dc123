"""A maze to and from the statement's format."""

import re
from collections.abc import Iterator

from arena.referees.puzzles.base import beyond
from arena.referees.puzzles.fatalism.rules import MAX_ROBOTS, MAX_SIDE, WALL, Maze, Robot, misplaced
from arena.referees.puzzles.grid import STEPS, Cell
from arena.referees.puzzles.input_lines import GAP, NUMBER, Lines, named, quoted

# The statement writes (3,1,L), and its samples write 3 1 L.
_ROBOT = re.compile(rf"[(\[]?\s*{NUMBER}{GAP}{NUMBER}[\s,;]*([^\W\d])(?!\w)\s*[)\]]?[\s,;]*")


def parse(lines: Lines) -> Maze:
    columns, rows, announced = lines.numbers("width", "height", "robots")
    header = lines.number
    lines.limit(rows * columns, MAX_SIDE**2, "cells")
    lines.limit(announced, MAX_ROBOTS, "robots")
    grid = lines.grid(rows, columns, WALL, "the width comes first")
    robots: list[Robot] = []
    numbers = []
    for robot in _robots(lines):
        if len(robots) == announced:
            raise lines.error(f"one robot too many: line {header} announces {announced}.")
        robots.append(robot)
        numbers.append(lines.number)
    if len(robots) < announced:
        lines.take(f"robot {len(robots) + 1} of {announced}")
    maze = Maze(grid, tuple(robots))
    if found := misplaced(maze):
        index, why = found
        where = place(robots[index].cell)
        raise lines.error(f"robot {index + 1}, at {where}, {why}.", numbers[index])
    return maze


def _robots(lines: Lines) -> Iterator[Robot]:
    for text in lines:
        position = 0
        while position < len(text):
            found = _ROBOT.match(text, position)
            if not found:
                raise lines.error(
                    "expected a robot's column, row and direction, such as 3 1 L,"
                    f" not {quoted(text)}."
                )
            column, row, facing = found.groups()
            if facing.upper() not in STEPS:
                raise lines.error(f"unknown direction {named(facing)}: it is L, R, U or D.")
            yield Robot((int(row) - 1, int(column) - 1), facing.upper())
            position = found.end()


def write(maze: Maze) -> str:
    header = f"{len(maze.grid[0])} {len(maze.grid)} {len(maze.robots)}"
    robots = (f"{column + 1} {row + 1} {facing}" for (row, column), facing in maze.robots)
    return "\n".join([header, *maze.grid, *robots, ""])


def excess(maze: Maze) -> list[str]:
    return beyond(
        (len(maze.grid[0]), MAX_SIDE, "columns"),
        (len(maze.grid), MAX_SIDE, "rows"),
        (len(maze.robots), MAX_ROBOTS, "robots"),
    )


def place(cell: Cell) -> str:
    return f"column {cell[1] + 1}, row {cell[0] + 1}"
