"""A maze to and from the statement's format."""

import re
from collections.abc import Iterator

from arena.messages import AnyText, msg
from arena.referees.puzzles.base import beyond
from arena.referees.puzzles.fatalism.rules import MAX_ROBOTS, MAX_SIDE, WALL, Maze, Robot, misplaced
from arena.referees.puzzles.grid import STEPS, Cell
from arena.referees.puzzles.input_lines import GAP, NUMBER, Lines, named

# The statement writes (3,1,L), and its samples write 3 1 L.
_ROBOT = re.compile(rf"[(\[]?\s*{NUMBER}{GAP}{NUMBER}[\s,;]*([^\W\d])(?!\w)\s*[)\]]?[\s,;]*")


def parse(lines: Lines) -> Maze:
    columns, rows, announced = lines.numbers(msg("width"), msg("height"), msg("robots"))
    header = lines.number
    lines.limit(rows * columns, MAX_SIDE**2, msg("cells"))
    lines.limit(announced, MAX_ROBOTS, msg("robots"))
    grid = lines.grid(rows, columns, WALL, msg("the width comes first"))
    robots: list[Robot] = []
    numbers = []
    for robot in _robots(lines):
        if len(robots) == announced:
            raise lines.error(
                msg(
                    "one robot too many: line {line} announces {robots}.",
                    line=header,
                    robots=announced,
                )
            )
        robots.append(robot)
        numbers.append(lines.number)
    if len(robots) < announced:
        lines.take(msg("robot {robot} of {robots}", robot=len(robots) + 1, robots=announced))
    maze = Maze(grid, tuple(robots))
    if found := misplaced(maze):
        index, why = found
        where = place(robots[index].cell)
        raise lines.error(
            msg("robot {robot}, at {place}, {why}.", robot=index + 1, place=where, why=why),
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
                    text, msg("a robot's column, row and direction, such as 3 1 L")
                )
            column, row, facing = found.groups()
            if facing.upper() not in STEPS:
                raise lines.error(
                    msg("unknown direction {letter}: it is L, R, U or D.", letter=named(facing))
                )
            yield Robot((int(row) - 1, int(column) - 1), facing.upper())
            position = found.end()


def write(maze: Maze) -> str:
    header = f"{len(maze.grid[0])} {len(maze.grid)} {len(maze.robots)}"
    robots = (f"{column + 1} {row + 1} {facing}" for (row, column), facing in maze.robots)
    return "\n".join([header, *maze.grid, *robots, ""])


def excess(maze: Maze) -> list[AnyText]:
    return beyond(
        (len(maze.grid[0]), MAX_SIDE, msg("columns")),
        (len(maze.grid), MAX_SIDE, msg("rows")),
        (len(maze.robots), MAX_ROBOTS, msg("robots")),
    )


def place(cell: Cell) -> AnyText:
    return msg("column {column}, row {row}", column=cell[1] + 1, row=cell[0] + 1)
