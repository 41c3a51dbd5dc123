"""The chart of a bot's rating over time, in percentages of its box."""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from arena.tournaments.contest.games.results import RatingPoint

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
