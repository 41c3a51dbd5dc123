"""The numbers behind a site's charts and tables."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from arena.referees.records.record import Record
from arena.tournaments.results.outcomes import outcomes
from arena.tournaments.results.summary import SeatSummary, Summary
from arena.tournaments.results.table import Standing
from arena.tournaments.systems.base import Size

# Where the bars of a move-time histogram end, in microseconds. The last bar has no end.
TIME_STEPS = (100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 3_000_000)


class Appearance(NamedTuple):
    """A game, as one of its players saw it."""

    id: int
    round: int
    size: Size
    names: Sequence[str]
    summary: Summary
    seat: int

    @property
    def own(self) -> SeatSummary:
        return self.summary.seats[self.seat]

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if seat != self.seat]

    @property
    def result(self) -> str:
        return self.against(self.rivals)

    def against(self, seats: Iterable[int]) -> str:
        return outcomes(tuple(self.summary.seats[seat].rank for seat in (self.seat, *seats)))[0]


@dataclass
class Results:
    win: int = 0
    draw: int = 0
    loss: int = 0
    score: float = 0

    @property
    def games(self) -> int:
        return self.win + self.draw + self.loss

    def add(self, result: str, score: float) -> None:
        setattr(self, result, getattr(self, result) + 1)
        self.score += score


def by_opponent(games: Iterable[Appearance]) -> dict[str, Results]:
    """With more than two seats, a win against an opponent is a place ahead of it."""
    results: dict[str, Results] = defaultdict(Results)
    for game in games:
        for seat in game.rivals:
            results[game.names[seat]].add(game.against([seat]), game.own.score)
    return dict(results)


def by_seat(games: Iterable[Appearance]) -> dict[int, Results]:
    results: dict[int, Results] = defaultdict(Results)
    for game in games:
        results[game.seat].add(game.result, game.own.score)
    return dict(sorted(results.items()))


def time_histogram(record: Record, seat: int) -> list[int]:
    """How many of a seat's moves fall in each bar."""
    micros = sorted([record.micros[number - 1] for number in record.asked(seat)])
    ends = [0, *(bisect_left(micros, step) for step in TIME_STEPS), len(micros)]
    return [end - start for start, end in pairwise(ends)]


class Axis(NamedTuple):
    """A scale with round ends."""

    ticks: range

    def percent(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


def rating_axis(standings: Sequence[Standing]) -> Axis:
    ratings = [(each.elo or 0, each.elo_error or 0) for each in standings]
    low = min([-1, *(elo - error for elo, error in ratings)])
    high = max([1, *(elo + error for elo, error in ratings)])
    steps = (first * 10**power for power in range(1, 9) for first in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4 * step)
    return Axis(range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step))
