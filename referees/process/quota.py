"""Holding a program to its share of the disk, where the sandbox doesn't cap its folder.

The system refuses to let any one file grow past the share, much as a full folder would. The
folder's total is sampled, and a program whose files come to twice the share is stopped.
"""

import contextlib
import os
import shutil
from collections.abc import Iterator

_PAGE = 4096
_LEAST_SHARE = 64 << 10
_SHARERS = 8
"""On a nearly full disk, a bot's share is the free space divided by this."""


class Quota:
    """`folder` is on the disk in question. With `shared`, other games need that disk meanwhile."""

    def __init__(self, folder: str, promised: int, *, shared: bool) -> None:
        self._free_at_count = shutil.disk_usage(folder).free
        self._promised = promised
        share = max(_LEAST_SHARE, self._free_at_count // _SHARERS)
        self.file_bytes = min(promised, share) if shared else promised
        self.exceeded = False
        self._own_bytes: int | None = None

    def start(self, folder: str) -> None:
        """Note what the folder holds before the program first runs, which doesn't count."""
        if self._own_bytes is None:
            self._own_bytes = folder_size(folder)
            self._free_at_count = shutil.disk_usage(folder).free

    def sample(self, folder: str) -> bool:
        """Returns `exceeded`. Files are counted only when the disk has filled noticeably."""
        with contextlib.suppress(OSError):
            free = shutil.disk_usage(folder).free
            self._free_at_count = max(self._free_at_count, free)
            if self._free_at_count - free > self.file_bytes // 8:
                self._free_at_count = free
                written = folder_size(folder) - (self._own_bytes or 0)
                self.exceeded |= written > 2 * self.file_bytes
        return self.exceeded

    def held_back(self, folder: str) -> bool:
        """Whether the program ran into a share that is less than it was promised."""
        cut = self.file_bytes < self._promised
        return cut and (self.exceeded or self.file_bytes in _file_sizes(folder))


def folder_size(folder: str) -> int:
    return sum(size + _PAGE for size in _file_sizes(folder))


def _file_sizes(folder: str) -> Iterator[int]:
    with contextlib.suppress(RecursionError):
        for place, _, names in os.walk(folder):
            for name in names:
                with contextlib.suppress(OSError):
                    yield os.lstat(os.path.join(place, name)).st_size
