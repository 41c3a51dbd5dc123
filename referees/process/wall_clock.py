"""The clock where arena can't see whether a program sleeps or waits for a core.

A turn's charge is wall time, less the waiting that a busy machine explains. A program that waits
for a core still gets one now and then, and one that sleeps doesn't. So each time that its CPU time
is seen to rise, the rest of the stretch since the last rise is taken off, except:

- as much as any core stood idle, since the program could have had that core;
- what is beyond `MOST_SLOWDOWN`, so that a moment's work doesn't excuse a long sleep before it.

The stretch since the last rise is taken off too, up to twice the mean wait for a rise in this turn.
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
        self._started, self._queued, self._computed, self._rises = now, 0.0, 0.0, 0
        self._first: _Reading | None = None
        self._last_rise: _Reading | None = None

    def read(self) -> float:
        now, queued = self._now(), max(0.0, self._queued)
        if self._last_rise and self._rises:
            queued += min(now - self._last_rise.wall, 2 * queued / self._rises)
        return now - self._started - queued

    def slept(self) -> float:
        return max(0.0, self.read() - self._computed) if self._last_rise else 0.0

    def may_have_starved(self, allowance: float) -> bool:
        idle = self._idle() - self._first.idle if self._first else 0.0
        return self._computed < allowance and idle < self.read() - allowance

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        before, cpu = self._last_rise, self._cpu()
        if before and cpu <= before.cpu:
            return
        self._last_rise = after = _Reading(now, cpu, self._idle())
        self._first = self._first or after
        if before:
            computed = after.cpu - before.cpu
            # Where a step of CPU time comes early this is negative, and makes up for a late one.
            waited = after.wall - before.wall - computed
            unexplained = min(max(0.0, waited), after.idle - before.idle)
            self._queued += min(waited - unexplained, (MOST_SLOWDOWN - 1) * computed)
            self._computed += computed
            self._rises += 1
