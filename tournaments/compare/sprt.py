"""The sequential test behind `arena compare`: a generalised SPRT on pairs of games.

A pair scores 0, ¼, ½, ¾ or 1, and `pairs` is always the five counts in that order. Elo is
logistic. Each hypothesis fixes only the expected score; its likelihood is that of the likeliest
distribution with that mean.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from arena.errors import InputError
from arena.messages import msg
from arena.tournaments.results.score_spread import Z95

SCORES = (0, 0.25, 0.5, 0.75, 1)
MAX_ELO = 1000
_TRACE = 1e-3
"""Stands for a count of 0, so that a hypothesis may put weight on a score not yet seen."""


class Verdict(StrEnum):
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

    def verdict(self, llr: float) -> Verdict:
        lower, upper = self.bounds
        if llr >= upper:
            return Verdict.STRONGER
        return Verdict.NOT_STRONGER if llr <= lower else Verdict.UNDECIDED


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
    terms = [(count, score - mean) for count, score in zip(counts, SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        t = (low + high) / 2
        if sum([count * gap / (1 + t * gap) for count, gap in terms]) > 0:
            low = t
        else:
            high = t
    return sum(count * math.log1p(t * gap) for count, gap in terms)
