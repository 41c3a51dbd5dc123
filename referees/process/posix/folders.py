"""Keepers' private folders. One that nobody holds a lock on was left by a killed run."""

import contextlib
import fcntl
import functools
import os
import re
import tempfile

from arena.referees.process.posix.keeper import remove

_NAME = re.compile(r"arena-run-[0-9a-f]{16}")


def new_name() -> str:
    return os.path.join(os.path.realpath(tempfile.gettempdir()), f"arena-run-{os.urandom(8).hex()}")


def make_locked(folder: str) -> int:
    """Make the folder, which is safe from `sweep` until the descriptor returned is closed."""
    while True:
        os.mkdir(folder, 0o700)
        with contextlib.suppress(FileNotFoundError):
            lock = os.open(folder, os.O_RDONLY)
            with contextlib.suppress(OSError):  # Where there are no locks, nothing is swept.
                fcntl.flock(lock, fcntl.LOCK_SH)
            if os.path.isdir(folder):  # Another run may have swept it before it was locked.
                return lock
            os.close(lock)


@functools.cache
def sweep(temporary: str) -> None:
    """Remove this user's stale folders, once in each process."""
    with contextlib.suppress(OSError):
        for name in filter(_NAME.fullmatch, os.listdir(temporary)):
            with contextlib.suppress(OSError):
                _remove_if_stale(os.path.join(temporary, name))


def _remove_if_stale(folder: str) -> None:
    lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(lock).st_uid == os.getuid():
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            remove(folder)
    finally:
        os.close(lock)
