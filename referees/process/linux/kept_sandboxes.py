"""Sandboxes that are kept between a program's runs, such as its tests or its games.

Nothing may pass from one run to the next. So after each, all its processes are killed and the
working folder is emptied. Everything else that it could have changed is compared with how it was
in the new sandbox. After any difference, that sandbox is never used again.
"""

import threading
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from arena.errors import RefereeError
from arena.referees.process.linux.cores import Placement
from arena.referees.process.linux.sandboxed import KeptSandbox
from arena.referees.process.posix.keepers import Keeper, Keepers

_MOST_IDLE = 8
_OFTEN, _OF_LAST = 4, 16
"""A kept sandbox is slower to make than an ordinary one, so it is for programs that run often."""


class Purpose(NamedTuple):
    digest: str
    reads: tuple[str, ...]
    scratch_bytes: int


class Lease(NamedTuple):
    purpose: Purpose
    sandbox: KeptSandbox
    keeper: Keeper
    """The one that started the sandbox."""
    first_traces: object


class KeptSandboxes:
    """Threads may share it. Its sandboxes end with their keepers."""

    def __init__(self, keepers: Keepers, placement: Placement) -> None:
        self._keepers, self._placement, self._lock = keepers, placement, threading.Lock()
        self._idle: list[Lease] = []
        self._latest: deque[str] = deque(maxlen=_OF_LAST)
        self._untidy = {""}
        """The digests of programs that leave traces. A run with no digest never shares."""

    def is_worth_keeping(self, digest: str) -> bool:
        """Ask once for each run."""
        with self._lock:
            self._latest.append(digest)
            return digest not in self._untidy and self._latest.count(digest) >= _OFTEN

    def take(self, purpose: Purpose) -> Lease:
        """Raises OSError or RefereeError if a new one can't be made."""
        with self._lock:
            if lease := next((each for each in self._idle if each.purpose == purpose), None):
                self._idle.remove(lease)
        if lease:
            with suppress(RefereeError):
                if lease.sandbox.traces() == lease.first_traces:
                    return lease
            self.discard(lease)
        keeper = self._keepers.take()
        try:
            sandbox = KeptSandbox(keeper, purpose.reads, purpose.scratch_bytes)
            self._placement.pin(sandbox.pid)
            sandbox.reset()
            return Lease(purpose, sandbox, keeper, sandbox.traces())
        except (OSError, RefereeError):
            self._untidy.add(purpose.digest)
            keeper.close()
            raise

    def give_back(self, lease: Lease) -> None:
        if lease.purpose.digest in self._untidy:
            self._end(lease)
            return
        with suppress(RefereeError):  # The next `take` then finds no answer.
            lease.sandbox.reset()
        with self._lock:
            self._idle.append(lease)
            oldest = self._idle.pop(0) if len(self._idle) > _MOST_IDLE else None
        if oldest:
            self._end(oldest)

    def discard(self, lease: Lease) -> None:
        self._untidy.add(lease.purpose.digest)
        self._end(lease)

    def close(self) -> None:
        for lease in self._idle:
            lease.sandbox.hang_up()

    def _end(self, lease: Lease) -> None:
        with suppress(RefereeError):
            lease.sandbox.close()
        self._keepers.give_back(lease.keeper)
