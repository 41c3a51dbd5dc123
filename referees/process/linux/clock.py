"""The fair clock: a program pays for computing and sleeping, but never for waiting for a core.

A turn's charge is CPU time plus sleep. The kernel counts CPU time exactly, so a quick turn needs
only one reading of it.

The kernel doesn't count sleep, so it is sampled. Every few milliseconds of a slow turn, the
`Process` checks whether any thread wants a core, and tells `observe`. If none does, the time since
the last sample is charged as sleep, less what the program computed in it, and less the time that
the kernel says its threads waited for a core. That last count can't replace the samples, because
it misses threads that have ended.

| Last sample | This sample | Charged as sleep                                        |
|-------------|-------------|---------------------------------------------------------|
| Any         | Awake       | Nothing                                                 |
| Asleep      | Asleep      | The whole interval                                      |
| Awake       | Asleep      | At most the planned interval, since arena may be late   |
"""

import os
import time
from collections.abc import Callable, Sequence
from time import perf_counter

from arena.referees.process.linux.procfs import stat_fields
from arena.referees.process.process import Clock, TimeSource

_LONGEST_SAMPLE = 0.001


_TICK = 1 / os.sysconf("SC_CLK_TCK")
_ROUNDING = 2 * _TICK
"""User and system time are each rounded down."""


class FairClock(Clock):
    """`cpu` gives the program's total CPU time, of which `used` is not to be charged.

    `queued` gives the time that it has waited for a core since the last call.
    """

    is_fair = True

    def __init__(
        self, cpu: TimeSource, queued: TimeSource, used: float = 0.0, now: TimeSource = perf_counter
    ) -> None:
        self._cpu, self._queued, self._now = cpu, queued, now
        self._charged_up_to = self._latest = used
        self._slept = 0.0
        self._sampled = (0.0, used)
        self._was_asleep = False

    def start(self, now: float) -> None:
        # Whatever was computed since the last reading is charged to this turn.
        self._charged_up_to = self._latest
        self._slept, self._sampled, self._was_asleep = 0.0, (now, self._latest), False

    def read(self) -> float:
        if (cpu := self._cpu()) > self._latest:
            self._latest = cpu
        return self._latest - self._charged_up_to + self._slept

    def slept(self) -> float:
        return self._slept

    def cpu(self) -> float:
        return self._latest

    def uncharged(self) -> float:
        return self._cpu() - self._latest

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        self.read()
        then, cpu_then = self._sampled
        span = now - then - self._queued()
        if asleep:
            span = span if self._was_asleep else min(span, planned)
            self._slept += max(0.0, span - (self._latest - cpu_then))
        # If arena was held up while it took this sample, the state may date from the end of that.
        now = max(now, self._now() - _LONGEST_SAMPLE)
        self._sampled, self._was_asleep = (now, self._latest), asleep

    def excuse(self) -> None:
        self._was_asleep = False

    def correct(self, cpu: float) -> None:
        # After the first turn, this total includes time that earlier turns were not charged.
        if not self._charged_up_to:
            self._latest = max(self._latest, cpu)


def reaped_cpu(pid: int) -> float:
    """The CPU time of the children that a process has waited for."""
    return sum(reaped_totals(stat_fields(f"/proc/{pid}")))


def reaped_totals(stat: Sequence[bytes]) -> list[float]:
    """As `reaped_cpu`, or nothing if it has reaped no child, as its children's page faults show."""
    return [(int(stat[13]) + int(stat[14])) * _TICK] if stat and stat[8] != b"0" else []


class CpuTime:
    """Adds up the CPU time of a program's processes, so that no move pays for an earlier one.

    A living process has an exact clock, and its last reading is kept when it ends. What it used
    after that reading is *unseen*, as is all of a child that came and went between two scans.
    Unseen time shows only in the parent's total for reaped children, which Linux rounds down to
    steps of 10 ms.

    So a rise in those totals may be time from earlier moves. When a move ends, the most that can
    be unseen so far is written off, and later moves pay only for what exceeds it. The totals are
    cumulative, so the error stays at two steps for each parent however long the game is.

    `reaped_before` is the part of the parents' totals that earlier programs used.
    """

    def __init__(
        self, reaped_before: float, clock: Callable[[int], float] = time.clock_gettime
    ) -> None:
        self._clock = clock
        self.readings: dict[int, float] = {}
        """The last reading of each living process."""
        self._ended = 0.0
        """The last readings of the processes that have ended."""
        self._accounted = reaped_before + _ROUNDING
        """The unseen time that has been charged or written off."""
        self._base = 0.0
        """What is charged besides `readings`."""

    def total(self) -> float:
        total, readings, clock = self._base, self.readings, self._clock
        for pid in readings:
            try:  # noqa: SIM105 - runs every turn
                readings[pid] = clock(~pid << 3 | 2)  # the id of its clock, without its children
            except OSError:  # It has gone.
                pass
            total += readings[pid]
        return total

    def update(self, pids: Sequence[int], reaped: Sequence[float], *, write_off: bool) -> None:
        """Take in a scan: the living processes, and each parent's total for reaped children.

        With `write_off`, what this scan brings to light may belong to a move that has ended.
        """
        known = self.readings
        self.readings = {pid: known.get(pid, 0.0) for pid in pids}
        ended = sum(reading for pid, reading in known.items() if pid not in self.readings)
        self._ended += ended
        self._base += ended
        unseen = sum(reaped) - self._ended
        if write_off:
            self._accounted = max(self._accounted, unseen + _ROUNDING * len(reaped))
            if found := self.readings.keys() - known.keys():
                self.total()
                self._base -= sum(self.readings[pid] for pid in found)
        elif unseen > self._accounted:
            self._base += unseen - self._accounted
            self._accounted = unseen
