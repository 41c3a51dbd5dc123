"""A maze to and from the statement's format."""

import re
from collections.abc import Iterator

from arena.referees.puzzles.base import beyond
from arena.referees.puzzles.fatalism.rules import MAX_ROBOTS, MAX_SIDE, WALL, Maze, Robot, misplaced
from arena.referees.puzzles.grid import STEPS, Cell
from arena.referees.puzzles.input_lines import GAP, NUMBER, Lines, named
from arena.translation import tr

# The statement writes (3,1,L), and its samples write 3 1 L.
_ROBOT = re.compile(rf"[(\[]?\s*{NUMBER}{GAP}{NUMBER}[\s,;]*([^\W\d])(?!\w)\s*[)\]]?[\s,;]*")


def parse(lines: Lines) -> Maze:
    columns, rows, announced = lines.numbers(tr("width"), tr("height"), tr("robots"))
    header = lines.number
    lines.limit(rows * columns, MAX_SIDE**2, tr("cells"))
    lines.limit(announced, MAX_ROBOTS, tr("robots"))
    grid = lines.grid(rows, columns, WALL, tr("the width comes first"))
    robots: list[Robot] = []
    numbers = []
    for robot in _robots(lines):
        if len(robots) == announced:
            raise lines.error(
                tr(
                    "one robot too many: line {line} announces {robots}.",
                    line=header,
                    robots=announced,
                )
            )
        robots.append(robot)
        numbers.append(lines.number)
    if len(robots) < announced:
        lines.take(tr("robot {robot} of {robots}", robot=len(robots) + 1, robots=announced))
    maze = Maze(grid, tuple(robots))
    if found := misplaced(maze):
        index, why = found
        where = place(robots[index].cell)
        raise lines.error(
            tr("robot {robot}, at {place}, {why}.", robot=index + 1, place=where, why=why),
            numbers[index],
        )
    return maze


def _robots(lines: Lines) -> Iterator[Robot]:
    for text in lines:
        position = 0
        while position < len(text):
            found = _ROBOT.match(text, position)
            if not found:
                raise lines.unexpected(
                    text, tr("a robot's column, row and direction, such as 3 1 L")
                )
            column, row, facing = found.groups()
            if facing.upper() not in STEPS:
                raise lines.error(
                    tr("unknown direction {letter}: it is L, R, U or D.", letter=named(facing))
                )
            yield Robot((int(row) - 1, int(column) - 1), facing.upper())
            position = found.end()


def write(maze: Maze) -> str:
    header = f"{len(maze.grid[0])} {len(maze.grid)} {len(maze.robots)}"
    robots = (f"{column + 1} {row + 1} {facing}" for (row, column), facing in maze.robots)
    return "\n".join([header, *maze.grid, *robots, ""])


def excess(maze: Maze) -> list[str]:
    return beyond(
        (len(maze.grid[0]), MAX_SIDE, tr("columns")),
        (len(maze.grid), MAX_SIDE, tr("rows")),
        (len(maze.robots), MAX_ROBOTS, tr("robots")),
    )


def place(cell: Cell) -> str:
    return tr("column {column}, row {row}", column=cell[1] + 1, row=cell[0] + 1)
