"""The kernel's counts of the times that it ran short. They are 0 on other systems."""

import functools
import os
from pathlib import Path

from arena.referees.process.linux.procfs import read_proc


def memory_kills() -> int:
    """How many processes have been killed for want of memory."""
    own_group = _counters("memory.events")[:1]
    return _count(own_group[0] if own_group else "/proc/vmstat", b"oom_kill")


def refused_processes() -> int:
    """How often a container's or a login's limit has kept a process or a thread from starting."""
    return sum(_count(path, b"max") for path in _counters("pids.events"))


@functools.cache
def _counters(name: str) -> list[str]:
    """The files of this name in our control group and in those above it, the nearest first."""
    group = os.fsdecode(read_proc("/proc/self/cgroup").rpartition(b"0::/")[2].strip())
    paths = (f"/sys/fs/cgroup/{place}/{name}" for place in (group, *Path(group).parents))
    return [path for path in paths if os.path.exists(path)]


def _count(path: str, name: bytes) -> int:
    words = read_proc(path).split()
    return int(words[words.index(name) + 1]) if name in words else 0
