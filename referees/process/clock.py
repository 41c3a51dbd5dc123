"""The clock that a turn is charged by. Linux has a fair one, in `linux/clock.py`."""

from collections.abc import Callable
from time import perf_counter

TimeSource = Callable[[], float]


class Clock:
    """Charges wall time. A subclass that knows more about the program uses the other methods."""

    def __init__(self, now: TimeSource = perf_counter) -> None:
        self._now = now
        self._started = 0.0

    def start(self, now: float) -> None:
        """Begin a turn."""
        self._started = now

    def read(self) -> float:
        """The seconds charged so far for this turn."""
        return self._now() - self._started

    def cpu(self) -> float:
        """All the CPU time that the program had used at the last reading, if that is known."""
        return 0.0

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        """Take in one sample, which was meant to come `planned` seconds after the last."""

    def excuse(self) -> None:
        """Since the last sample the program may have been waiting for arena, as on a full pipe."""

    def correct(self, cpu: float) -> None:
        """Take the total CPU time that the system reported when the program exited."""
