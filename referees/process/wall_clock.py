"""The clock where arena can't see whether a program sleeps or waits for a core.

A turn's charge is wall time, less the waiting that a busy machine explains. A program that waits
for a core still gets one now and then, and one that sleeps doesn't. So each time that its CPU time
is seen to rise, the rest of the stretch since the last rise is taken off, except:

- as much as any core stood idle, since the program could have had that core;
- what is beyond `MOST_SLOWDOWN`, so that a moment's work doesn't excuse a long sleep before it.

The charge is never less than the CPU time that was seen.
"""

import os
from time import perf_counter
from typing import NamedTuple

from arena.referees.process.process import Clock, TimeSource

MOST_SLOWDOWN = 12
"""How many times slower a busy machine is believed to make a program."""


def idle_time() -> float:
    """The seconds that the cores which arena may use have stood idle, added up."""
    import psutil  # It is slow to import.

    cores = psutil.cpu_times(percpu=True)
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(len(cores))
    return sum(core.idle for number, core in enumerate(cores) if number in usable)


class _Reading(NamedTuple):
    wall: float
    cpu: float
    idle: float


class WallClock(Clock):
    """`cpu` gives the program's total CPU time, which may rise in steps of 10 ms or more."""

    def __init__(
        self, cpu: TimeSource, idle: TimeSource = idle_time, now: TimeSource = perf_counter
    ) -> None:
        self._cpu, self._idle, self._now = cpu, idle, now
        self.start(0.0)

    def start(self, now: float) -> None:
        self._started, self._queued, self._computed = now, 0.0, 0.0
        self._last_rise: _Reading | None = None

    def read(self) -> float:
        return self._now() - self._started - max(0.0, self._queued)

    def slept(self) -> float:
        return max(0.0, self.read() - self._computed) if self._last_rise else 0.0

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        before, cpu = self._last_rise, self._cpu()
        if before and cpu <= before.cpu:
            return
        self._last_rise = after = _Reading(now, cpu, self._idle())
        if before:
            computed = after.cpu - before.cpu
            # Where a step of CPU time comes early this is negative, and makes up for a late one.
            waited = after.wall - before.wall - computed
            unexplained = min(max(0.0, waited), after.idle - before.idle)
            self._queued += min(waited - unexplained, (MOST_SLOWDOWN - 1) * computed)
            self._computed += computed
