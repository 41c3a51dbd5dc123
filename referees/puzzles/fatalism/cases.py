"""Mazes to test solutions on.

Only the last robot's fate shows in the answer, so random mazes hide most mistakes. The
constructed ones give a long lane to the robot whose fate is in question.
"""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from arena.referees.puzzles.fatalism.rules import (
    MAX_ROBOTS,
    MAX_SIDE,
    WALL,
    Maze,
    Robot,
    lane,
    misplaced,
)
from arena.referees.puzzles.grid import (
    FREE,
    OPPOSITE,
    Cell,
    Grid,
    ahead,
    cells,
    free_cells,
    is_free,
    painted,
    scattered,
    transposed,
    transposed_moves,
)


def is_fair(maze: Maze) -> bool:
    return bool(maze.robots) and not misplaced(maze)


def tests() -> Iterator[tuple[str, Maze]]:
    random = Random(881)
    yield "one-cell", _pictured("U")
    yield "one-row", _pictured("R....")
    yield "one-column", _pictured(". X . . U")
    yield "back-to-back", _pictured("X.LR...X")
    yield "shot", _pictured("..D R.. ... ... ... ...")
    yield "behind-the-shooter", _pictured("D.. .R. ... ... ...")
    yield "collision", _pictured(".D... R.... ..... .....")
    yield "wrecks-do-not-fire", _pictured(".D.D R... .X.. .... .... ....")
    yield "crashed-do-not-fire", _pictured("...D RX.. .... .... ....")
    for maze in _each_way(_pictured("...D R.X. .... .... ....")):
        yield "wall-stops-a-beam", maze
    for maze in _each_way(_pictured("..DD R... ..X. .... .... ....")):
        yield "beam-passes-robots", maze
    # A solution that applies hits one by one is right for half of the robots' orders, so try all.
    chain = _pictured("........D. ......R... .......... .........L")
    for robots in permutations(chain.robots):
        yield "the-shot-still-fire", chain._replace(robots=robots)
    for side in (6, 8, 12, 20):
        yield "random", _crowd(random, side, side + 3, side, 0.1)
        yield "ambush", _ambush(random, side)
    yield "longest-row", Maze((FREE * MAX_SIDE,), (Robot((0, 0), "R"),))
    yield "longest-column", Maze((FREE,) * MAX_SIDE, (Robot((MAX_SIDE - 1, 0), "U"),))
    yield "wide", _crowd(random, 7, MAX_SIDE, 40, 0.03)
    yield "tall", _crowd(random, MAX_SIDE, 7, 40, 0.03)
    for density in (0.3, 0.03, 0):
        yield "largest", _crowd(random, MAX_SIDE, MAX_SIDE, MAX_ROBOTS, density)
    yield "parade", parade()


def parade() -> Maze:
    """The most work: every robot crosses the whole of the largest maze."""
    robots = (Robot((row, 0), "R") for row in range(MAX_ROBOTS))
    return Maze((FREE * MAX_SIDE,) * MAX_SIDE, tuple(robots))


def draw(random: Random, side: int) -> Maze:
    if random.random() < 0.6:
        return _ambush(random, side)
    rows, columns = random.randint(1, side), random.randint(1, side)
    robots = random.randint(1, rows + columns)
    return _crowd(random, rows, columns, robots, random.choice((0, 0.1, 0.25)))


def _pictured(picture: str) -> Maze:
    """Rows with spaces between them, in which a robot is its direction's letter."""
    rows = tuple(picture.split())
    robots = (Robot((r, c), rows[r][c]) for r, c in cells(rows) if rows[r][c] in "LRUD")
    return Maze(tuple(picture.translate(str.maketrans("LRUD", FREE * 4)).split()), tuple(robots))


def _crowd(random: Random, rows: int, columns: int, most: int, density: float) -> Maze:
    """Random walls, and random robots for as long as they fit."""
    grid = scattered(random, rows, columns, WALL, density)
    places = free_cells(grid)
    if not places:
        return _crowd(random, rows, columns, most, 0)
    random.shuffle(places)
    robots: dict[Cell, Robot] = {}
    lit: set[Cell] = set()
    for cell in places:
        robot = Robot(cell, random.choice("LRUD"))
        if len(robots) < most and cell not in lit:
            beam = lane(grid, robot)
            if robots.keys().isdisjoint(beam):
                robots[cell] = robot
                lit.update(beam)
    return Maze(grid, tuple(robots.values()))


def _ambush(random: Random, side: int) -> Maze:
    """Robots that all meet in one second, each in the beam or on the cell of an earlier one."""
    while True:
        second, reach = random.randint(1, side // 4 + 1), side // 4 + 1
        meeting = [Robot((0, 0), random.choice("LRUD"))]
        for _ in range(random.choice((2, 2, 2, 3, 4))):
            cell, facing = random.choice(meeting)
            across = random.choice("UD" if facing in "LR" else "LR")
            meeting.append(Robot(ahead(cell, facing, random.randint(0, reach)), across))
        robots = [Robot(ahead(*robot, -second), robot.facing) for robot in meeting]
        escape = ahead(*meeting[-1], 2 * reach + second)
        random.shuffle(robots)
        # Now and then a wall shelters the last robot from the beam that it walks into.
        walls = [ahead(meeting[-1].cell, facing, -1)] if random.random() < 0.25 else []
        maze = _fitted(robots, walls, [escape, *(robot.cell for robot in meeting)])
        if is_fair(maze):
            return maze


def _fitted(robots: list[Robot], walls: list[Cell], places: list[Cell]) -> Maze:
    """The smallest maze that holds all of these."""
    rows, columns = zip(*places, *walls, *(robot.cell for robot in robots), strict=True)
    top, left = min(rows), min(columns)
    grid: Grid = (FREE * (max(columns) - left + 1),) * (max(rows) - top + 1)
    for row, column in walls:
        grid = painted(grid, (row - top, column - left), WALL)
    return Maze(grid, tuple(Robot((r - top, c - left), facing) for (r, c), facing in robots))


def _turned(maze: Maze) -> Maze:
    robots = (Robot((c, r), transposed_moves(facing)) for (r, c), facing in maze.robots)
    return Maze(transposed(maze.grid), tuple(robots))


def _each_way(maze: Maze) -> list[Maze]:
    """The maze and three reflections, so that each robot faces every way."""
    last = cells(maze.grid)[-1]
    robots = (Robot((last[0] - r, last[1] - c), OPPOSITE[facing]) for (r, c), facing in maze.robots)
    reverse = Maze(tuple(row[::-1] for row in reversed(maze.grid)), tuple(robots))
    return [maze, _turned(maze), reverse, _turned(reverse)]


def simpler(maze: Maze) -> Iterator[Maze]:
    grid, robots = maze
    for index in range(len(robots)):
        yield Maze(grid, robots[:index] + robots[index + 1 :])
    yield from _shorter(maze)
    yield from map(_turned, _shorter(_turned(maze)))
    # A second later, which frees rows and columns without upsetting who meets whom.
    yield Maze(grid, tuple(Robot(ahead(*robot), robot.facing) for robot in robots))
    for cell in cells(grid):
        if not is_free(grid, cell):
            yield Maze(painted(grid, cell, FREE), robots)


def _shorter(maze: Maze) -> Iterator[Maze]:
    """Without each row in turn, and the robots on it."""
    for gone in range(len(maze.grid)) if len(maze.grid) > 1 else ():
        robots = (Robot((r - (r > gone), c), facing) for (r, c), facing in maze.robots if r != gone)
        yield Maze(maze.grid[:gone] + maze.grid[gone + 1 :], tuple(robots))
