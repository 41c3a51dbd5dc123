"""The numbers behind a site's charts and tables."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from arena.referees.records.record import Record
from arena.tournaments.contest.history import RatingPoint
from arena.tournaments.league.league import CountedGame
from arena.tournaments.results.standings import Standing
from arena.tournaments.results.summary import SeatSummary, outcomes

# Where the bars of a move-time histogram end, in microseconds. The last bar has no end.
TIME_STEPS = (100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 3_000_000)


class Appearance(NamedTuple):
    """A game, as one of its players saw it."""

    game: CountedGame
    seat: int

    @property
    def own(self) -> SeatSummary:
        return self.game.summary.seats[self.seat]

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(len(self.game.names)) if seat != self.seat]

    @property
    def result(self) -> str:
        return self.against(self.rivals)

    def against(self, seats: Iterable[int]) -> str:
        return outcomes(tuple(self.game.summary.seats[seat].rank for seat in (self.seat, *seats)))[
            0
        ]


@dataclass
class WinsAndLosses:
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


def by_opponent(games: Iterable[Appearance]) -> dict[str, WinsAndLosses]:
    """With more than two seats, a win against an opponent is a place ahead of it."""
    results: dict[str, WinsAndLosses] = defaultdict(WinsAndLosses)
    for each in games:
        for seat in each.rivals:
            results[each.game.names[seat]].add(each.against([seat]), each.own.score)
    return dict(results)


def by_seat(games: Iterable[Appearance]) -> dict[int, WinsAndLosses]:
    results: dict[int, WinsAndLosses] = defaultdict(WinsAndLosses)
    for each in games:
        results[each.seat].add(each.result, each.own.score)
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


MOST_MARKS = 8


class RatingChart(NamedTuple):
    points: list[tuple[float, float]]
    """From the left and the top. They are evenly spaced, so that a quiet week takes no room."""
    levels: list[tuple[float, int]]
    """Each level's height and rating."""
    marks: list[tuple[float, int]]
    """Where a version began to play, and its number."""
    first: datetime
    last: datetime


def rating_chart(history: Sequence[RatingPoint]) -> RatingChart | None:
    if not history:
        return None
    low = math.floor(min(point.elo for point in history) / 50 - 0.1) * 50
    high = math.ceil(max(point.elo for point in history) / 50 + 0.1) * 50
    step = 100 / max(1, len(history) - 1)
    points = [
        (round(at * step, 2), round(100 * (high - point.elo) / (high - low), 2))
        for at, point in enumerate(history)
    ]
    versions = pairwise([None, *(point.version for point in history)])
    changes = [
        (x, now) for (x, _), (was, now) in zip(points, versions, strict=True) if now and now != was
    ]
    # Of the marks that would overlap, the latest is kept.
    marks: list[tuple[float, int]] = []
    for mark in reversed(changes):
        if not marks or marks[-1][0] - mark[0] >= 100 / MOST_MARKS:
            marks.append(mark)
    levels = [(0.0, high), (50.0, (low + high) // 2), (100.0, low)]
    return RatingChart(points, levels, marks, history[0].time, history[-1].time)
