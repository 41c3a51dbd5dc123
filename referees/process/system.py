"""What arena needs from the operating system, other than running a program.

This module, `workers.py` and `backend.py` choose a system's folder. Nothing outside
`referees/process` asks which system it is on.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

if sys.platform == "win32":
    from arena.referees.process.windows import disk, machine, shell, tools
else:
    from arena.referees.process.posix import disk, machine, shell, tools

__all__ = ["disk", "machine", "parallel_map", "shell", "tools", "usable_cores"]

Task = TypeVar("Task")
Product = TypeVar("Product")


def usable_cores() -> int:
    """Those that this process may run on, or its container's quota if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with contextlib.suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return max(1, min(cores or 1, quota // period))
    return cores or 1


def parallel_map(work: Callable[[Task], Product], tasks: Iterable[Task]) -> Iterator[Product]:
    """As `map`, on every core where processes can fork. `work` need not be fit for pickle."""
    if sys.platform == "win32":
        return map(work, tasks)
    else:  # noqa: RET505 - mypy skips only a branch
        from arena.referees.process.posix.forks import forked_map

        return forked_map(work, tasks, usable_cores())
