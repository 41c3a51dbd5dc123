"""Fatalism as people read it: the statement, the input's format, and the explanation."""

import re
from collections.abc import Iterator

from arena.messages import AnyText, joined, msg, translatable
from arena.referees.puzzles.base import Animation, Puzzle, Scene, Sprite, beyond
from arena.referees.puzzles.fatalism import cases
from arena.referees.puzzles.fatalism.rules import (
    MAX_ROBOTS,
    MAX_SIDE,
    WALL,
    Fate,
    Maze,
    Robot,
    fates,
    lane,
    misplaced,
    solve,
)
from arena.referees.puzzles.grid import STEPS, Cell, ahead, inside
from arena.referees.puzzles.input_lines import GAP, NUMBER, Lines, named

STATEMENT = translatable("""\
Count the seconds until a maze of laser robots is empty.

Robots stand in a walled maze, m columns wide and n rows high. Each faces one way, moves one cell
a second, and shines a laser ahead as far as the nearest wall. Each second, in this order:

1. All robots move. Those now in a wall or outside the maze explode.
2. Robots that share a cell all explode.
3. All remaining robots fire at once. Beams pass through robots, and a robot that is hit still
   fires in that second. Robots lost in steps 1 and 2 neither fire nor block.

Print the number of seconds until no robot is left.

Input: `m n k`, each from 1 to 100, **width first**; then n lines of m characters, `X` for a wall
and `.` for a free cell; then k lines `x y Z`: a robot's column and row, from 1, and its direction.
`L` and `R` lower and raise the column, `U` and `D` the row. At the start the robots are on
distinct free cells, and none is in another's beam.

```
4 3 2
....
....
.X..
1 2 R
3 1 D
```

The answer is 4: the first robot shoots the second at once, and then walks out of the maze.

Read `INPUT.TXT` and write `OUTPUT.TXT`, or use stdin and stdout.
""")


# The statement writes (3,1,L), and its samples write 3 1 L.
_ROBOT = re.compile(rf"[(\[]?\s*{NUMBER}{GAP}{NUMBER}[\s,;]*([^\W\d])(?!\w)\s*[)\]]?[\s,;]*")
_ARROWS = {"L": "◀ ", "R": "▶ ", "U": "▲ ", "D": "▼ "}
_ROBOTS = {facing: Sprite("hero", arrow) for facing, arrow in _ARROWS.items()}
_ACROSS, _UPRIGHT, _CROSSING = (Sprite("beam", symbol) for symbol in ("──", "│ ", "┼─"))
_BLAST = Sprite("blast", "**")
_DEATHS = {
    "wall": translatable("hits a wall"),
    "edge": translatable("leaves the maze"),
    "collision": translatable("collides with robot {others}"),
    "beam": translatable("is shot by robot {others}"),
}


def _parse(lines: Lines) -> Maze:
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
        where = _place(robots[index].cell)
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


def _write(maze: Maze) -> str:
    header = f"{len(maze.grid[0])} {len(maze.grid)} {len(maze.robots)}"
    robots = (f"{column + 1} {row + 1} {facing}" for (row, column), facing in maze.robots)
    return "\n".join([header, *maze.grid, *robots, ""])


def _excess(maze: Maze) -> list[AnyText]:
    return beyond(
        (len(maze.grid[0]), MAX_SIDE, msg("columns")),
        (len(maze.grid), MAX_SIDE, msg("rows")),
        (len(maze.robots), MAX_ROBOTS, msg("robots")),
    )


def _place(cell: Cell) -> AnyText:
    return msg("column {column}, row {row}", column=cell[1] + 1, row=cell[0] + 1)


def _explain(maze: Maze) -> Iterator[AnyText]:
    for index, (robot, fate) in enumerate(zip(maze.robots, fates(maze), strict=True)):
        (row, column), facing = robot
        death = _death(fate)
        if fate.cause != "edge":
            death = msg("{death} at {place}", death=death, place=_place(ahead(*robot, fate.second)))
        start = f"{column + 1} {row + 1} {facing}"
        yield msg(
            "Robot {robot} ({start}), second {second}: {death}.",
            robot=index + 1,
            start=start,
            second=fate.second,
            death=death,
        )


def _death(fate: Fate) -> AnyText:
    parts = [part for index in fate.others for part in (msg(" and robot "), str(index + 1))]
    others = joined(*parts[1:], by="")
    return msg(_DEATHS[fate.cause], others=others)


def _animation(maze: Maze) -> Animation:
    ends = fates(maze)
    lanes = [lane(maze.grid, robot) for robot in maze.robots]
    last = max(range(len(ends)), key=lambda index: ends[index].second)

    def position(index: int, second: int) -> Cell:
        """One that leaves the maze explodes on the edge, where it can be seen."""
        cell = ahead(*maze.robots[index], second)
        return cell if inside(maze.grid, cell) else ahead(*maze.robots[index], second - 1)

    def scene(second: int) -> Scene:
        alive = [index for index, fate in enumerate(ends) if fate.second > second]
        dying = [index for index, fate in enumerate(ends) if fate.second == second]
        sprites: dict[Cell, Sprite] = {}
        for index in alive + [index for index in dying if ends[index].cause == "beam"]:
            beam = _ACROSS if maze.robots[index].facing in "LR" else _UPRIGHT
            for cell in lanes[index][second:]:
                sprites[cell] = _CROSSING if cell in sprites else beam
        sprites |= {position(index, second): _BLAST for index in dying}
        sprites |= {position(i, second): _ROBOTS[maze.robots[i].facing] for i in alive}
        news = [msg("Second {second}: {robots} left.", second=second, robots=len(alive))]
        news += (msg("Robot {robot} {death}.", robot=i + 1, death=_death(ends[i])) for i in dying)
        return Scene(joined(*news), sprites, position(last, second))

    legend = {_ROBOTS["R"]: msg("robot"), _ACROSS: msg("beam"), _BLAST: msg("blast")}
    return Animation(maze.grid, legend, range(ends[last].second + 1), scene)


FATALISM = Puzzle(
    name="fatalism",
    statement=STATEMENT,
    parse=_parse,
    write=_write,
    excess=_excess,
    solve=solve,
    explain=_explain,
    animation=_animation,
    is_fair=cases.is_fair,
    tests=cases.tests,
    draw=cases.draw,
    simpler=cases.simpler,
)
