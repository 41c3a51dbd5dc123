"""The sequential test behind `--by margin`: a generalised SPRT on the mean margin of a pair.

Each hypothesis fixes the mean of a normal distribution, and takes the variance that fits best.
"""

import math
from dataclasses import dataclass

from arena.errors import InputError
from arena.messages import msg
from arena.tournaments.compare.sprt import SequentialTest
from arena.tournaments.results.score_spread import Z95

MAX_MARGIN = 1e15
POINTS_SHARE = 0.02
"""The default gap between the hypotheses, as a share of the points that a game gives out."""
LEAST_GAP, MOST_GAP = 0.25, 0.5
"""The limits of that default, in typical margins. A narrower gap would take too many games, and a
wider one would hide a clear gain in a game whose scores are large and close."""
SURPRISE = 20
"""Real margins are mostly small and now and then huge, so the first few understate the variance.
The test allows for one more pair, which is this many gaps away from either hypothesis."""


@dataclass
class Margins:
    """The running statistics of some margins."""

    count: int = 0
    mean: float = 0.0
    points: float = 0.0
    """The most points that a game has given out."""
    _squares: float = 0.0

    def add(self, margin: float, points: float = 0) -> None:
        self.points = max(self.points, points)
        self.count += 1
        before = margin - self.mean
        self.mean += before / self.count
        self._squares += before * (margin - self.mean)

    def scaled(self, count: int) -> "Margins":
        """The same mean and spread, from this many margins."""
        return Margins(count, self.mean, self.points, self._squares * count / self.count)

    def squares(self, centre: float) -> float:
        """The sum of their squared distances from `centre`."""
        return self._squares + self.count * (self.mean - centre) ** 2

    def typical(self, centre: float = 0) -> float:
        """Their root mean square distance from `centre`, or one point while that is 0."""
        return math.sqrt(self.squares(centre) / max(1, self.count)) or 1

    @property
    def error(self) -> float | None:
        """Half of the mean's 95% interval."""
        if self.count < 2:
            return None
        return Z95 * math.sqrt(self._squares / (self.count - 1) / self.count)


@dataclass(frozen=True, kw_only=True)
class MarginSprt(SequentialTest):
    """Tests "the mean margin is `margin1`" against "it is `margin0`"."""

    margin0: float = 0
    margin1: float | None = None
    """None takes the game's scale from the games played."""

    def __post_init__(self) -> None:
        upper = MAX_MARGIN if self.margin1 is None else self.margin1
        if not (self.margin0 >= -MAX_MARGIN and self.margin0 + 1e-9 < upper <= MAX_MARGIN):
            raise InputError(
                msg(
                    "--margin0 must be less than --margin1, and both within ±{most:g}.",
                    most=MAX_MARGIN,
                )
            )
        super().__post_init__()

    def noticed(self, margins: Margins) -> float:
        """The margin that should be noticed: `margin1`, or its default for these games."""
        if self.margin1 is not None:
            return self.margin1
        typical = margins.typical(self.margin0)
        gap = max(LEAST_GAP * typical, min(MOST_GAP * typical, POINTS_SHARE * margins.points))
        return self.margin0 + gap

    def llr(self, margins: Margins) -> float:
        """The log-likelihood ratio: above 0 favours `margin1`."""
        lower, upper = self.margin0, self.noticed(margins)
        unseen = (SURPRISE * (upper - lower)) ** 2
        ratio = (margins.squares(lower) + unseen) / (margins.squares(upper) + unseen)
        return margins.count / 2 * math.log(ratio)
