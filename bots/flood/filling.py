"""Filling a region that nobody contests: a search for the longest walk.

The plan is a wall-hugging walk, stretched by detours. It improves as it is followed: cut it at a
random point, walk on differently, and keep the result unless it is shorter.
"""

import random
from time import process_time

from chambers import MAX_CELLS, room
from grid import Grid

PATIENCE = 150
"""After this many tries in a row that gain nothing, the plan is taken to be the best."""


def hug(grid: Grid, head: int, free: int) -> int:
    """A step into the roomiest part, along a wall, that cuts nothing off. 0 at a dead end."""
    steps = grid.steps(head, free)
    if len(steps) > 1 and grid.may_split(head, free):
        parts: list[int] = []
        for step in steps:
            if not any(step & part for part in parts):
                parts.append(step | grid.reach(step, free))
        steps = grid.steps(head, max(parts, key=grid.edges))
    if len(steps) < 2:
        return sum(steps)

    def cost(step: int) -> float:
        ways_on = (grid.around(step) & free).bit_count()
        return ways_on + 2 * grid.may_split(step, free) + random.random()

    return min(steps, key=cost)


def stretch(grid: Grid, walk: list[int], free: int) -> list[int]:
    """Wherever two free cells lie alongside a step of the walk, go round by them."""
    done, ahead = walk[:1], walk[:0:-1]
    while ahead:
        here, there = done[-1], ahead[-1]
        side = grid.stride if there in (here << 1, here >> 1) else 1
        for out, back in (here << side, there << side), (here >> side, there >> side):
            if out & free and back & free:
                ahead += back, out
                free ^= out | back
                break
        else:
            done.append(ahead.pop())
    return done


class Filler:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._plan: list[int] = []
        """A walk that starts where we expect to stand next."""
        self._tries_left = 0

    def step(self, head: int, region: int, deadline: float) -> int:
        """The next cell of the longest walk that it can find by the deadline."""
        if region.bit_count() > MAX_CELLS:
            return hug(self._grid, head, region)
        if len(self._plan) < 2 or self._plan[0] != head or sum(self._plan[1:]) & ~region:
            self._plan, self._tries_left = self._complete([head], region), PATIENCE
        if self._tries_left:
            self._improve(region, deadline)
        del self._plan[0]
        return self._plan[0]

    def _improve(self, region: int, deadline: float) -> None:
        bound = room(self._grid, self._plan[0], region)
        while self._tries_left and len(self._plan) - 1 < bound and process_time() < deadline:
            # Early cuts are favoured, as the start of the plan is about to be played.
            walk = self._plan[: 1 + int((len(self._plan) - 1) * random.random() ** 2)]
            walk.append(random.choice(self._grid.steps(walk[-1], region & ~sum(walk))))
            plan = self._complete(walk, region)
            self._tries_left = PATIENCE if len(plan) > len(self._plan) else self._tries_left - 1
            if len(plan) >= len(self._plan):
                self._plan = plan

    def _complete(self, walk: list[int], region: int) -> list[int]:
        free = region & ~sum(walk)
        while step := hug(self._grid, walk[-1], free):
            walk.append(step)
            free ^= step
        return stretch(self._grid, walk, free)
