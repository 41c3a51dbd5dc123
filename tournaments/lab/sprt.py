"""The sequential tests behind `arena compare`: generalised SPRTs on pairs of games.

By wins, a pair scores 0, ¼, ½, ¾ or 1, and `pairs` is the five counts in that order. Against a
field it scores ½ and NEW's points a game less OLD's, which is from -½ to 1½ and has more counts.
Elo is logistic. Each hypothesis fixes only the expected score; its likelihood is that of the
likeliest distribution with that mean.

By margin, each hypothesis fixes the mean of a normal distribution of the pairs' margins, and takes
the variance that fits best.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from arena.errors import InputError
from arena.messages import msg
from arena.tournaments.results.summary import Z95

SCORES = (0, 0.25, 0.5, 0.75, 1)
MAX_ELO = 1000
_TRACE = 1e-3
"""Stands for a count of 0, so that a hypothesis may put weight on a score not yet seen."""


class SprtResult(StrEnum):
    STRONGER = "stronger"
    NOT_STRONGER = "not-stronger"
    UNDECIDED = "undecided"


@dataclass(frozen=True, kw_only=True)
class SequentialTest:
    """When to stop, given the log-likelihood ratio of a gain to none."""

    alpha: float = 0.05
    """The chance of saying "stronger" at the gain that counts as none."""
    beta: float = 0.05
    """The chance of saying "not stronger" at the gain that should be noticed."""

    def __post_init__(self) -> None:
        for name, chance in (("alpha", self.alpha), ("beta", self.beta)):
            if not 0 < chance < 0.5:
                raise InputError(
                    msg(
                        "--{name} must be between 0 and 0.5, not {chance:g}.",
                        name=name,
                        chance=chance,
                    )
                )

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def verdict(self, llr: float) -> SprtResult:
        lower, upper = self.bounds
        if llr >= upper:
            return SprtResult.STRONGER
        return SprtResult.NOT_STRONGER if llr <= lower else SprtResult.UNDECIDED


@dataclass(frozen=True, kw_only=True)
class Sprt(SequentialTest):
    """Tests "the gain is `elo1`" against "it is `elo0`"."""

    elo0: float = 0
    elo1: float = 50

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise InputError(
                msg(
                    "--elo0 must be less than --elo1, and both from -{max_elo} to {max_elo};"
                    " they are {elo0:g} and {elo1:g}.",
                    max_elo=MAX_ELO,
                    elo0=self.elo0,
                    elo1=self.elo1,
                )
            )
        super().__post_init__()

    def llr(self, pairs: Sequence[float]) -> float:
        """The log-likelihood ratio: above 0 favours `elo1`."""
        if not any(pairs):
            return 0.0
        counts = [count or _TRACE for count in pairs]
        return _misfit(counts, _score(self.elo0)) - _misfit(counts, _score(self.elo1))


def estimate(pairs: Sequence[int]) -> tuple[float, float] | None:
    """The gain in Elo and half its 95% interval, finite even after a clean sweep."""
    if not any(pairs):
        return None
    # If no pair has been lost yet, or none won, half such a pair is counted in its place.
    counts = [pairs[0] or 0.5, *pairs[1:-1], pairs[-1] or 0.5]
    total = sum(counts)
    mean = sum(count * score for count, score in zip(counts, SCORES, strict=True)) / total
    squares = sum(count * (score - mean) ** 2 for count, score in zip(counts, SCORES, strict=True))
    # The interval is taken in log-odds, where it can't run off the end of the scale.
    error = Z95 * math.sqrt(squares) / total / (mean * (1 - mean))
    return 400 * math.log10(mean / (1 - mean)), 400 / math.log(10) * error


def _score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def _misfit(counts: Sequence[float], mean: float) -> float:
    """The log-likelihood lost by insisting on this mean.

    The best such distribution is frequency / (1 + t * (score - mean)), for the one t that gives
    it that mean. The mean falls as t rises, so bisection finds it.
    """
    steps = len(counts) - 1
    reach = 0.5 if len(counts) == len(SCORES) else 1  # of the scores, to either side of ½
    gaps = [0.5 + reach * (2 * at / steps - 1) - mean for at in range(steps + 1)]
    terms = list(zip(counts, gaps, strict=True))
    low, high = -1 / gaps[-1], -1 / gaps[0]
    for _ in range(40):
        t = (low + high) / 2
        if sum([count * gap / (1 + t * gap) for count, gap in terms]) > 0:
            low = t
        else:
            high = t
    return sum(count * math.log1p(t * gap) for count, gap in terms)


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
