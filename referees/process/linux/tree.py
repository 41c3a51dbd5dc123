"""A program's processes, watched through /proc: their time, memory and state."""

import contextlib
import os
import re
import signal
import time
from collections.abc import Collection

from arena.referees.process.linux.cpu_time import CpuTime, reaped_totals
from arena.referees.process.linux.procfs import list_proc, read_proc, stat_fields
from arena.referees.process.linux.thread_states import activity, waits_for_vfork
from arena.referees.process.tree import MAX_PROCESSES, MAX_THREADS, Activity

_SIZES = re.compile(rb"VmHWM:\s*(\d+).*?VmRSS:\s*(\d+).*?VmStk:\s*(\d+)", re.DOTALL)
_SHARE = re.compile(rb"\nPss:\s*(\d+)")
_SHARES_EVERY = 0.05


def children(pid: int) -> list[int]:
    """The children of a process that has one thread."""
    return [int(child) for child in read_proc(f"/proc/{pid}/task/{pid}/children").split()]


class ProcTree:
    """All that descends from `parent`, which adopts orphans and is not itself counted.

    `reaped_before` is what `reaped_cpu(parent)` was before the program started. `stdin` is the
    inode of the program's input pipe.
    """

    sees_threads = True
    memory_interval = 0.01

    def __init__(self, parent: int, reaped_before: float, stdin: int) -> None:
        self.parent, self._stdin = parent, stdin
        self._time = CpuTime(reaped_before)
        self.cpu = self._time.total
        """Seconds of CPU that all its threads and children have used."""
        self._threads: list[tuple[int, str]] = []
        self._queued: dict[str, int] = {}
        self._shares_due = 0.0
        # A keeper's new child leads a group. A whole scan would take as long as a quick program.
        self._time.readings = dict.fromkeys(children(parent), 0.0)
        self.targets: Collection[int] = [-pid for pid in self.pids]
        self.peak_mb = self.stack_mb = 0.0
        self.too_many_processes = self.turn_ended = False

    @property
    def pids(self) -> list[int]:
        return list(self._time.readings)

    def scan(self) -> bool:
        """Look for new processes. Returns whether the program sleeps: no thread wants a core."""
        reaped = reaped_totals(stat_fields(f"/proc/{self.parent}"))
        pids, groups, states = children(self.parent), set(), set()
        threads: list[tuple[int, str]] = []
        for pid in pids:  # parents come first, so a child reaped meanwhile isn't counted twice
            if len(pids) > MAX_PROCESSES or len(threads) > MAX_THREADS:
                self.too_many_processes = True
                break
            # One that is being reaped shows group -1, which `kill` would take for process 1.
            if not (fields := stat_fields(f"/proc/{pid}")) or int(fields[2]) <= 1:
                states.add(b"R")  # Its parent is about to wake.
                continue
            groups.add(-int(fields[2]))
            reaped += reaped_totals(fields)
            alone = fields[17] == b"1"
            for thread in [str(pid)] if alone else list_proc(f"/proc/{pid}/task"):
                folder = f"/proc/{pid}/task/{thread}"
                threads.append((pid, folder))
                own_children = read_proc(f"{folder}/children").split()
                pids += map(int, own_children)
                if b"R" not in states:
                    state = ((fields if alone else stat_fields(folder)) or [b"R"])[0]
                    # After a vfork the parent shows as D, though it only waits for its child.
                    for_child = state == b"D" and own_children and waits_for_vfork(folder)
                    states.add(b"S" if for_child else state)
        self.too_many_processes |= len(threads) > MAX_THREADS
        self._time.update(pids, reaped, write_off=self.turn_ended)
        self.turn_ended = False
        self._threads = threads
        # The sandbox's init shares the program's group, and pausing it too would slow every turn.
        self.targets = pids if len(pids) == 1 and -self.parent in groups else groups
        # Waiting for the disk (D) is waiting for the machine, as waiting for a core (R) is.
        return bool(states - {b"Z"}) and not states & {b"R", b"D"}

    def queued(self) -> float:
        """Seconds that its living threads have waited for a core since the last call."""
        before, self._queued = self._queued, {}
        for _, folder in self._threads:
            if counts := read_proc(f"{folder}/schedstat").split():
                self._queued[folder] = int(counts[1])
        return sum(max(0, now - before.get(at, 0)) for at, now in self._queued.items()) / 1e9

    def measure_memory(self) -> None:
        """Bring `peak_mb` and `stack_mb` up to date."""
        found = (_SIZES.search(read_proc(f"/proc/{pid}/status")) for pid in self.pids)
        sizes = [[int(kb) / 1024 for kb in size.groups()] for size in found if size]
        self.peak_mb = max([self.peak_mb, *(most for most, _, _ in sizes)])
        self.stack_mb = max([self.stack_mb, *(stack for _, _, stack in sizes)])
        if sum(now for _, now, _ in sizes) > self.peak_mb and time.monotonic() >= self._shares_due:
            self._measure_shares()

    def activity(self) -> Activity:
        return activity(self._threads, self._stdin)

    def kill(self) -> None:
        """This is needed only if the keeper has gone."""
        for target in self.targets:
            with contextlib.suppress(OSError):
                os.kill(target, signal.SIGKILL)

    def _measure_shares(self) -> None:
        """Count each shared page once, which resident sizes don't. This is exact, but slow."""
        # During a vfork, two processes have one memory, and the parent shows as D.
        if any(stat_fields(folder)[:1] == [b"D"] for _, folder in self._threads):
            return
        found = [_SHARE.search(read_proc(f"/proc/{pid}/smaps_rollup")) for pid in self.pids]
        # If one exits meanwhile, its share of the pages passes to those read after it.
        if all(
            share is None or self._has_memory(pid)
            for pid, share in zip(self.pids, found, strict=True)
        ):
            self.peak_mb = max(self.peak_mb, sum(int(share[1]) for share in found if share) / 1024)
        self._shares_due = time.monotonic() + _SHARES_EVERY

    @staticmethod
    def _has_memory(pid: int) -> bool:
        return b"VmRSS" in read_proc(f"/proc/{pid}/status")
