"""How often each person has done a thing in the last hour, for things that are not stored."""

import time
from collections import defaultdict
from collections.abc import Hashable

from arena.tournaments.contest.limits import HOUR


class HourlyCounts:
    """Its owner keeps threads from using it at once."""

    def __init__(self) -> None:
        self._times: dict[Hashable, list[float]] = defaultdict(list)

    def seconds_to_wait(self, who: Hashable, most_an_hour: int) -> float:
        now = time.monotonic()
        recent = self._times[who] = [then for then in self._times[who] if then > now - HOUR]
        return recent[0] + HOUR - now if len(recent) >= most_an_hour else 0.0

    def count(self, who: Hashable) -> None:
        self._times[who].append(time.monotonic())
