"""Whether this machine lacked space, memory or processes. If it did, no program is to blame.

These checks are made only after a program has failed, so they may take a few milliseconds.
"""

import errno
import tempfile
import threading

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.linux import procfs

_SPARE_BYTES = 64 << 10
_SPARE_THREADS = 32
"""More than a runtime needs to start. Threads count against the same limits as processes."""


class Shortages:
    """Made before a program starts, so that it can tell what has happened since."""

    def __init__(self) -> None:
        self._kills, self._refusals = procfs.memory_kills(), procfs.refused_processes()

    def check(self, folder: str | None) -> None:
        """Raise RefereeError for a shortage. `folder` is on the disk that the program wrote to."""
        if folder and not _has_space(folder):
            raise full_disk()
        if procfs.memory_kills() > self._kills:
            raise RefereeError(
                msg(
                    "This machine ran out of memory, so no program is to blame. Close other"
                    " programs, or play fewer games at once."
                )
            )
        if procfs.refused_processes() > self._refusals or not _can_start_threads():
            raise RefereeError(
                msg(
                    "This machine can start no more processes, so no program is to blame. Close"
                    " other programs, or play fewer games at once."
                )
            )


def full_disk() -> RefereeError:
    return RefereeError(
        msg(
            "There is too little space in {folder}, so no program is to blame. Free some, or set"
            " TMPDIR to a folder on another disk.",
            folder=tempfile.gettempdir(),
        )
    )


def _has_space(folder: str) -> bool:
    """Writes a file, since free space doesn't show a user's quota or a lack of inodes."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_SPARE_BYTES))
    except OSError as error:
        return error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO)
    return True


def _can_start_threads() -> bool:
    done, started = threading.Event(), []
    try:
        for _ in range(_SPARE_THREADS):
            thread = threading.Thread(target=done.wait, daemon=True)
            thread.start()
            started.append(thread)
    except RuntimeError:
        return False
    finally:
        done.set()
        for thread in started:
            thread.join()
    return True
