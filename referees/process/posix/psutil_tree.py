"""A program's processes where there is no /proc, as far as psutil can see them."""

import contextlib
import os
from collections.abc import Collection

import psutil

from arena.referees.process.process import MAX_PROCESSES, Activity


class PsutilTree:
    sees_threads = False
    memory_interval = 0.1

    def __init__(self, pid: int) -> None:
        self._members: list[psutil.Process] = []
        self.pids = [pid]
        self.targets: Collection[int] = (-pid,)
        self.peak_mb = self.stack_mb = 0.0
        self.too_many_processes = self.turn_ended = False
        self._cpu = 0.0
        with contextlib.suppress(psutil.Error):
            self._members.append(psutil.Process(pid))

    def scan(self) -> bool:
        """psutil is too slow to do this often, so `measure_memory` looks for children instead."""
        return False

    def measure_memory(self) -> None:
        if self._members:
            with contextlib.suppress(psutil.Error):
                found = self._members[0].children(recursive=True)
                self._members[1:] = {*found, *filter(psutil.Process.is_running, self._members[1:])}
        groups, sizes = set(self.pids), []
        for member in self._members:
            with contextlib.suppress(psutil.Error, OSError):
                sizes.append(member.memory_info().rss)
                groups.add(os.getpgid(member.pid))
        # A dying process may show group 0, which `kill` would take for our own.
        self.targets = [-group for group in groups if group > 1]
        self.peak_mb = max(self.peak_mb, sum(sizes) / 2**20)
        self.too_many_processes = len(self._members) > MAX_PROCESSES

    def cpu(self) -> float:
        """Roughly the CPU time that it has used."""
        total = 0.0
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                total += sum(member.cpu_times()[:4])  # its own, and its reaped children's
        self._cpu = max(self._cpu, total)
        return self._cpu

    def activity(self) -> Activity:
        return Activity.BUSY

    def kill(self) -> None:
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                member.kill()
