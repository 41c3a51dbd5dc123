"""What a program is charged: the time it computes or sleeps, never the time it waits for a core.

The kernel counts CPU time exactly. Sleep it doesn't count, so during a slow move the referee
looks every few milliseconds at whether any thread wants to run. The kernel's count of time in the
queue only corrects those samples: alone it would be wrong for many or short-lived threads.
"""

from collections.abc import Callable
from time import perf_counter

_LONGEST_LOOK = 0.001


class FairClock:
    def __init__(
        self, cpu: Callable[[], float], queued: Callable[[], float], used: float = 0.0
    ) -> None:
        self._cpu, self._queued = cpu, queued
        self._charged_up_to = self._latest = used
        self._slept = 0.0
        self._looked = (0.0, used)
        self._was_asleep = False

    def start(self, now: float) -> None:
        """Begin a turn. Whatever was computed since the last reading is part of it."""
        self._charged_up_to = self._latest
        self._slept, self._looked, self._was_asleep = 0.0, (now, self._latest), False

    def read(self) -> float:
        if (cpu := self._cpu()) > self._latest:
            self._latest = cpu
        return self._latest - self._charged_up_to + self._slept

    def cpu(self) -> float:
        """All that it had computed at the last reading."""
        return self._latest

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        """Take in one look, which was meant to come `planned` seconds after the last."""
        self.read()
        then, cpu_then = self._looked
        # Asleep now doesn't mean asleep all along: it may have woken, and waited for a core.
        span = now - then - self._queued()
        if asleep:
            # If it was awake at the last look and we came late, the rest may have been our doing.
            span = span if self._was_asleep else min(span, planned)
            self._slept += max(0.0, span - (self._latest - cpu_then))
        # If we were held up during this look, what we saw may be from its very end.
        now = max(now, perf_counter() - _LONGEST_LOOK)
        self._looked, self._was_asleep = (now, self._latest), asleep

    def excuse(self) -> None:
        """Since the last look it may have been waiting for arena, as on a full pipe."""
        self._was_asleep = False

    def correct(self, cpu: float) -> None:
        """Take the total that the kernel gave when the program exited."""
        self._latest = max(self._latest, cpu)


class WallClock:
    """For systems without /proc."""

    def __init__(self) -> None:
        self._started = 0.0

    def start(self, now: float) -> None:
        self._started = now

    def read(self) -> float:
        return perf_counter() - self._started

    def cpu(self) -> float:
        return 0.0

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        pass

    def excuse(self) -> None:
        pass

    def correct(self, cpu: float) -> None:
        pass
