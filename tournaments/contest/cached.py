"""A value that is kept until what it depends on changes."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

REST = 9
"""Slow work is followed by a rest that is this many times as long."""
LONGEST_REST = 30
"""In seconds. Work can seem to take hours, if the laptop slept meanwhile."""


def rest_after(began: float) -> float:
    """When work that began then, and has just ended, may be done again. Both are monotonic."""
    now = time.monotonic()
    return now + min(REST * (now - began), LONGEST_REST)


class Cached(Generic[T]):
    """It is renewed when `stamp` changes. While it `is_slow`, it may lag, and one caller waits."""

    def __init__(
        self,
        compute: Callable[[], T],
        stamp: Callable[[], object],
        is_slow: Callable[[], bool] = lambda: False,
    ) -> None:
        self._compute, self._stamp, self._is_slow = compute, stamp, is_slow
        self._lock = threading.Lock()
        self._kept: tuple[object, T] | None = None
        self._rests_until = 0.0

    def get(self, *, patient: bool = True) -> T:
        """A caller that isn't `patient` leaves it to others to renew a slow value."""
        may_lag = not patient or self._lock.locked() or time.monotonic() < self._rests_until
        if (kept := self._kept) and ((may_lag and self._is_slow()) or kept[0] == self._stamp()):
            return kept[1]
        with self._lock:
            stamp = self._stamp()
            if not self._kept or self._kept[0] != stamp:
                began = time.monotonic()
                self._kept = stamp, self._compute()
                self._rests_until = rest_after(began)
            return self._kept[1]
