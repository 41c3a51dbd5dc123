"""The clock that a turn is charged by. Linux has a fair one, in `linux/clock.py`."""

from collections.abc import Callable
from time import perf_counter

TimeSource = Callable[[], float]


class Clock:
    """Charges wall time. A subclass that knows more about the program uses the other methods.

    `cpu` gives the program's total CPU time. Here it serves only to explain a charge.
    """

    is_fair = False
    """Whether it charges a program's own work alone, whenever that is done."""

    def __init__(self, now: TimeSource = perf_counter, cpu: TimeSource = lambda: 0.0) -> None:
        self._now, self._cpu = now, cpu
        self._started = 0.0
        self._cpu_at_first_sample: float | None = None

    def start(self, now: float) -> None:
        """Begin a turn."""
        self._started, self._cpu_at_first_sample = now, None

    def read(self) -> float:
        """The seconds charged so far for this turn."""
        return self._now() - self._started

    def slept(self) -> float:
        """The part of this turn's charge in which the program wasn't computing."""
        before = self._cpu_at_first_sample
        return 0.0 if before is None else max(0.0, self.read() - (self._cpu() - before))

    def cpu(self) -> float:
        """All the CPU time that the program had used at the last reading, if that is known."""
        return 0.0

    def uncharged(self) -> float:
        """The CPU time since the last reading, which the next one will charge."""
        return 0.0

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        """Take in one sample, which was meant to come `planned` seconds after the last."""
        if self._cpu_at_first_sample is None:
            self._cpu_at_first_sample = self._cpu()

    def excuse(self) -> None:
        """Since the last sample the program may have been waiting for arena, as on a full pipe."""

    def correct(self, cpu: float) -> None:
        """Take the total CPU time that the system reported when the program exited."""
