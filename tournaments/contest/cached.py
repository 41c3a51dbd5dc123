"""A value that is dear to work out, kept until what it depends on changes."""

import math
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

REST = 9
"""A dear value is kept for this many times as long as it took, so it takes a tenth of a core."""


class Cached(Generic[T]):
    """A cheap value is always up to date. A dear one may lag, and only one caller waits for it."""

    def __init__(
        self, compute: Callable[[], T], stamp: Callable[[], object], cheap: float = math.inf
    ) -> None:
        """`cheap` is the most CPU time, in seconds, that a cheap value takes."""
        self._cheap = cheap
        self._compute, self._stamp, self._lock = compute, stamp, threading.Lock()
        self._kept: tuple[object, T] | None = None
        self._cost = self._made = 0.0

    def get(self, *, patient: bool = True) -> T:
        """A caller that isn't `patient` leaves it to others to renew a dear value."""
        kept, dear = self._kept, self._cost > self._cheap
        resting = time.monotonic() < self._made + REST * self._cost
        lags = dear and (resting or not patient or self._lock.locked())
        if kept and (lags or kept[0] == self._stamp()):
            return kept[1]
        with self._lock:
            stamp = self._stamp()
            if not self._kept or self._kept[0] != stamp:
                began = time.thread_time()
                self._kept = stamp, self._compute()
                self._cost, self._made = time.thread_time() - began, time.monotonic()
            return self._kept[1]
