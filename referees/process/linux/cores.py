"""A core for each worker.

A game's turns are strictly one after another, and handing a turn to a process on the same core is
several times cheaper than waking another core.
"""

import contextlib
import errno
import itertools
import os
import re
import socket
import sys
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def own_core() -> Iterator[int | None]:
    """Pin this thread to the core with the fewest workers on it, those of other leagues included.

    A claim is a name in Linux's abstract socket namespace: all users see it, it needs no file,
    and it ends with its process. Nothing listens on it. Gives None where there is no pinning.
    """
    with socket.socket(socket.AF_UNIX) as claim:
        core = None
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                claimed = claim_core(claim, sorted(os.sched_getaffinity(0), key=_preference))
                os.sched_setaffinity(0, {claimed})
                core = claimed
        yield core


class Placement:
    """Keeps a worker's programs on its `core`, if it has one, and lets other work use any."""

    def __init__(self, core: int | None) -> None:
        self._core = core

    def pin(self, *pids: int) -> None:
        if self._core is not None and sys.platform == "linux":
            for pid in pids:
                with contextlib.suppress(ProcessLookupError):
                    os.sched_setaffinity(pid, {self._core})

    def free(self, pid: int) -> None:
        """The worker's owner is not pinned, so its cores are those that arena may use."""
        if self._core is not None and sys.platform == "linux":
            os.sched_setaffinity(pid, os.sched_getaffinity(os.getppid()))


def claim_core(claim: socket.socket, cores: list[int]) -> int:
    places = ((crowd, core) for crowd in itertools.count() for core in cores)
    while True:
        crowd, core = next(places)
        try:
            claim.bind(f"\0arena-core-{core}-{crowd}")
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
        else:
            return core


def _preference(core: int) -> tuple[bool, int]:
    """Second hardware threads come last.

    The rest are shuffled, because workers in different containers can't see each other's claims.
    """
    siblings = Path(f"/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list")
    try:
        second = int(re.split("[,-]", siblings.read_text())[0]) != core
    except (OSError, ValueError):
        second = False
    return second, os.urandom(1)[0]
