"""The back end: all that starting and watching a program needs from the operating system.

A `Backend` gives out a `Runner` for each program, and a `Runner` gives a `Process` for each start.
The three are abstract, and a system's folder implements them:

| Folder     | Spawn, exchange, pause, kill                | CPU and memory                     |
|------------|---------------------------------------------|------------------------------------|
| `posix/`   | A keeper process, pipes and signals         | The wall clock, and psutil         |
| `linux/`   | The same, and the sandbox                   | The fair clock, and /proc          |
| `windows/` | A job object, and named pipes               | The wall clock, and working sets   |
"""

import sys
from typing import Protocol, Self

from arena.referees.process.launch import Launch, Limits
from arena.referees.process.linux.procfs import has_proc
from arena.referees.process.runner import Runner


class Backend(Protocol):
    """Use it in a `with` block, whose end stops every program. Threads may share it."""

    def __enter__(self) -> Self: ...

    def __exit__(self, *error: object) -> None: ...

    def warm(self, count: int) -> None:
        """Prepare for this many runners, so that they don't wait for each other to load."""

    def runner(self, launch: Launch, limits: Limits) -> Runner: ...


def has_fair_clock() -> bool:
    """Whether programs are charged for computing and sleeping alone, rather than by wall time."""
    return has_proc()


def open_backend(core: int | None = None) -> Backend:
    """This system's back end. On Linux, with a `core`, its programs run on that core alone."""
    if sys.platform == "win32":
        from arena.referees.process.windows.backend import WindowsBackend

        return WindowsBackend()
    elif has_proc():  # noqa: RET505 - mypy skips only a branch
        from arena.referees.process.linux.backend import LinuxBackend

        return LinuxBackend(core)
    else:
        from arena.referees.process.posix.backend import PosixBackend

        return PosixBackend()
