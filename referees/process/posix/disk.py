"""Files on a POSIX system: removing them, opening them safely, and locking them."""

import contextlib
import fcntl
import os
from collections.abc import Iterator

PLAINLY = os.O_NOFOLLOW | os.O_NONBLOCK
"""Flags for `os.open` that neither follow a link out of the sandbox nor wait on a pipe."""


def remove(path: str) -> None:
    """Delete whatever is at `path`, however a program has locked or nested it."""
    from arena.referees.process.posix import keeper  # Commands that run no program don't need it.

    keeper.remove(path)


def was_read(path: str) -> bool:
    """For a file whose access time was set to 0. Never true where the file system keeps none."""
    try:
        return bool(os.lstat(path).st_atime)
    except OSError:
        return False


def lock_shared(descriptor: int) -> None:
    """The lock lasts as long as this process."""
    fcntl.lockf(descriptor, fcntl.LOCK_SH)


@contextlib.contextmanager
def locked_alone(descriptor: int) -> Iterator[None]:
    """Make a shared lock exclusive for the block. Raises OSError if another process has one."""
    fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    try:
        yield
    finally:
        lock_shared(descriptor)
