"""Her route, in words and as an animation."""

from collections.abc import Iterator, Sequence

from arena.messages import AnyText, joined, msg, msg_plural
from arena.referees.puzzles.base import Animation, Scene, Sprite
from arena.referees.puzzles.grid import Cell, is_free
from arena.referees.puzzles.riding_hood.input_format import place
from arena.referees.puzzles.riding_hood.rules import HOME, NO_WAY, Forest, best_route, solve, walk

_HER, _WOLF = Sprite("hero", "R "), Sprite("foe", "W ")
_PATH, _GOAL, _KILL = Sprite("path", "• "), Sprite("goal", "⌂ "), Sprite("blast", "**")
_PACING_SCENES = 60


def explain(forest: Forest) -> Iterator[AnyText]:
    route, trail = best_route(forest), forest.trail()
    if route is None:
        yield _obstacle(forest)
        return
    if not route:
        yield msg("She starts at the goal.")
        return
    yield msg("Her route: {route}", route=route)
    alone = solve(forest.without_wolf())
    if len(route) > alone:
        yield msg_plural(
            "Without the wolf she would need {n} step, and not {steps}.",
            "Without the wolf she would need {n} steps, and not {steps}.",
            alone,
            steps=len(route),
        )
    path = walk(HOME, route, forest.goal)
    if again := _returns(path):
        yield msg(
            "She first steps back at step {step}, to {place}.",
            step=again[0],
            place=place(path[again[0]]),
        )
    if len(trail) - 1 <= len(route):
        yield _wolfs_end(trail, forest.goal)


def _wolfs_end(trail: Sequence[Cell], goal: Cell) -> AnyText:
    move, where = len(trail) - 1, place(trail[-1])
    if trail[-1] == goal and move:
        return msg("The wolf is killed after his move {move}.", move=move)
    if trail[-1] == goal:
        return msg("The wolf is killed from the start.")
    if move:
        return msg("The wolf stays at {place} after his move {move}.", place=where, move=move)
    return msg("The wolf stays at {place} from the start.", place=where)


def _obstacle(forest: Forest) -> AnyText:
    if not is_free(forest.grid, forest.goal):
        return msg("She has no route: the goal is blocked.")
    if solve(forest.without_wolf()) == NO_WAY:
        return msg("She has no route: no path leads to the goal.")
    return msg("She has no route: whichever way she goes, the wolf catches her or cuts her off.")


def _first_visits(path: list[Cell]) -> dict[Cell, int]:
    return {cell: step for step, cell in reversed(list(enumerate(path)))}


def _returns(path: list[Cell]) -> list[int]:
    """The steps onto a cell where she has been."""
    visits = _first_visits(path)
    return [step for step, cell in enumerate(path) if visits[cell] < step]


def animation(forest: Forest) -> Animation:
    """Moments are half-steps: he moves at the odd ones, and she at the even ones."""
    route, trail = best_route(forest), forest.trail()
    path = walk(HOME, route or "", forest.goal)
    visits = _first_visits(path)
    killed = len(trail) - 1 if trail[-1] == forest.goal else None
    failure = "" if route is not None else _obstacle(forest)

    def scene(moment: int) -> Scene:
        step, move = moment // 2, (moment + 1) // 2
        wolf = trail[min(move, len(trail) - 1)]
        sprites = {cell: _PATH for cell, first in visits.items() if first <= step}
        sprites[forest.goal] = _GOAL
        dead = killed is not None and move >= killed
        if not dead or move == killed:
            sprites[wolf] = _KILL if dead else _WOLF
        if failure:
            return Scene(
                msg("His move {move}. {failure}", move=move, failure=failure), sprites, wolf
            )
        sprites[path[step]] = _HER
        news = [msg("Step {step} of {steps}.", step=step, steps=len(path) - 1)]
        news += [msg("The wolf is dead.")] if dead else []
        return Scene(joined(*news), sprites, path[step])

    # A long wait for the wolf is shown by samples, so that it doesn't crowd out her journey.
    waiting = _returns(path)
    skipped = set(waiting) - set(waiting[:: len(waiting) // _PACING_SCENES + 1])
    moments = [m for m in range(2 * len(path) - 1) if (m + 1) // 2 not in skipped]
    legend = {
        _HER: msg("Red Riding Hood"),
        _PATH: msg("her path"),
        _WOLF: msg("wolf"),
        _GOAL: msg("goal"),
    }
    return Animation(
        forest.grid, legend, range(0, 2 * len(trail), 2) if failure else moments, scene
    )
