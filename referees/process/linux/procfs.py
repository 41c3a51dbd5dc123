"""Reading Linux's /proc, and its counts of shortages. On other systems all reads are empty."""

import functools
import os
import sys
from pathlib import Path


def has_proc() -> bool:
    """Whether Linux's /proc is there. With ARENA_PORTABLE=1, arena acts as if it weren't."""
    # Wine shows its host's /proc to a Windows program.
    wanted = sys.platform == "linux" and os.environ.get("ARENA_PORTABLE") != "1"
    return wanted and os.path.exists("/proc/thread-self/children")


def read_proc(path: str) -> bytes:
    """A small file under /proc. Empty if its process has gone, which can happen at any time."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 65536)
        finally:
            os.close(descriptor)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return b""


def list_proc(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return []


def stat_fields(folder: str) -> list[bytes]:
    """A process's or thread's `stat`, from its state on: the name before may hold anything."""
    return read_proc(f"{folder}/stat").rpartition(b")")[2].split()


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
    line = (b"\n" + read_proc(path)).partition(b"\n%s " % name)[2].partition(b"\n")[0]
    return int(line or 0)
