"""Simultaneous perturbation stochastic approximation: the search behind `arena tune`.

A step shifts every parameter up or down at random, and plays that setting against its mirror image.
The centre then moves a little towards whichever did better. One step says almost nothing, so the
answer is the mean of the later centres. A point has each parameter as a share of its range.
"""

import math
import random
from collections.abc import Sequence
from statistics import fmean

from arena.tournaments.lab.sprt import Margins

Point = tuple[float, ...]

SHIFT = 0.1
"""How far from the centre a step looks."""
RATE = 0.1
"""How far the centre moves at first, in shifts, after a step with a typical lead."""
SLOWING = 100
"""The rate falls with the square root of the steps: after three times this many, it has halved."""
MAX_LEAD = 3
"""In typical leads. One freak game must not throw the search far off."""


class Spsa:
    def __init__(self, start: Point, seed: int, least_shifts: Sequence[float] = ()) -> None:
        self.path = [start]
        """The centre before each step, and after the last."""
        self._seed, self._leads = seed, Margins()
        self._shifts = [max(SHIFT, least) for least in least_shifts] or [SHIFT] * len(start)

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def best(self) -> Point:
        return tuple(map(fmean, zip(*self.path[len(self.path) // 2 :], strict=True)))

    def trial(self, step: int, centre: Point) -> tuple[Point, Point]:
        """The two points that a step compares."""
        direction = self._direction(step)
        return _moved(centre, direction, 1), _moved(centre, direction, -1)

    def advance(self, lead: float) -> None:
        """Take the next step's result: its first point's lead, in any unit, or an infinity."""
        self.restore(lead, self.path[-1])
        step, scaled = self.steps - 1, lead / self._leads.typical()
        rate = RATE / math.sqrt(1 + step / SLOWING)
        distance = rate * max(-MAX_LEAD, min(MAX_LEAD, scaled))
        self.path[-1] = _moved(self.path[-1], self._direction(step), distance)

    def restore(self, lead: float, centre: Point) -> None:
        """Take a stored step, with the centre that it led to."""
        if math.isfinite(lead):
            self._leads.add(lead)
        self.path.append(centre)

    def _direction(self, step: int) -> list[float]:
        signs = random.Random(f"{self._seed} {step}").getrandbits(len(self._shifts))
        return [shift if signs >> at & 1 else -shift for at, shift in enumerate(self._shifts)]


def _moved(point: Point, direction: Sequence[float], distance: float) -> Point:
    return tuple(
        max(0.0, min(1.0, share + distance * shift))
        for share, shift in zip(point, direction, strict=True)
    )
