"""The robots' fates, in words and as an animation."""

from collections.abc import Iterator

from arena.messages import AnyText, joined, msg, translatable
from arena.referees.puzzles.base import Animation, Scene, Sprite
from arena.referees.puzzles.fatalism.input_format import place
from arena.referees.puzzles.fatalism.rules import Fate, Maze, fates, lane
from arena.referees.puzzles.grid import Cell, ahead, inside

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


def explain(maze: Maze) -> Iterator[AnyText]:
    for index, (robot, fate) in enumerate(zip(maze.robots, fates(maze), strict=True)):
        (row, column), facing = robot
        death = _death(fate)
        if fate.cause != "edge":
            death = msg("{death} at {place}", death=death, place=place(ahead(*robot, fate.second)))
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


def animation(maze: Maze) -> Animation:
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
