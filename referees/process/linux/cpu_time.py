"""Adding up the CPU time of a program's processes, so that no move pays for an earlier one.

A living process has an exact clock, and its last reading is kept when it ends. What it used after
that reading is *unseen*, as is all of a child that came and went between two scans. Unseen time
shows only in the parent's total for reaped children, which /proc rounds down to ticks of 10 ms.

So a rise in those totals may be time from earlier moves. When a move ends, the most that can be
unseen so far is written off, and later moves pay only for what exceeds it. The totals are
cumulative, so the doubt stays at two ticks for each parent however long the game is.
"""

import os
import time
from collections.abc import Callable, Sequence

from arena.referees.process.linux.procfs import stat_fields

_TICK = 1 / os.sysconf("SC_CLK_TCK")
_ROUNDING = 2 * _TICK
"""User and system time are each rounded down."""


def reaped_cpu(pid: int) -> float:
    """The CPU time of the children that a process has waited for."""
    return sum(reaped_totals(stat_fields(f"/proc/{pid}")))


def reaped_totals(stat: Sequence[bytes]) -> list[float]:
    """As `reaped_cpu`, or nothing if it has reaped no child, as its children's page faults show."""
    return [(int(stat[13]) + int(stat[14])) * _TICK] if stat and stat[8] != b"0" else []


def process_cpu(pid: int) -> float:
    """The exact time of all its threads, without its children. Raises OSError if it has gone."""
    return time.clock_gettime(~pid << 3 | 2)  # the kernel's id for its clock


class CpuTime:
    """`reaped_before` is the part of the parents' totals that earlier programs used."""

    def __init__(self, reaped_before: float, clock: Callable[[int], float] = process_cpu) -> None:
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
                readings[pid] = clock(pid)
            except OSError:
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
