"""Sandboxes that are kept between the runs of a series, such as a solution's tests.

Nothing may pass from one run to the next. So after each, all its processes are killed and the
working folder is emptied. Everything else that it could have changed is compared with how it was
in the new sandbox. After any difference, the rest of that series gets a new sandbox for each run.
"""

import threading
from contextlib import suppress
from typing import NamedTuple

from arena.errors import RefereeError
from arena.referees.process.linux.sandboxed import KeptSandbox
from arena.referees.process.posix.keepers import Keeper, Keepers

_MOST_IDLE = 16


class Purpose(NamedTuple):
    series: str
    reads: tuple[str, ...]
    scratch_bytes: int


class Lease(NamedTuple):
    purpose: Purpose
    sandbox: KeptSandbox
    keeper: Keeper
    """The one that started the sandbox."""
    first_traces: object


class SeriesSandboxes:
    """Threads may share it. Its sandboxes end with their keepers."""

    def __init__(self, keepers: Keepers) -> None:
        self._keepers, self._lock = keepers, threading.Lock()
        self._idle: list[Lease] = []
        self._given_up: set[str] = set()

    def take(self, purpose: Purpose) -> Lease | None:
        """None if this run needs a sandbox of its own."""
        if purpose.series in self._given_up:
            return None
        with self._lock:
            if lease := next((each for each in self._idle if each.purpose == purpose), None):
                self._idle.remove(lease)
        with suppress(OSError, RefereeError):
            if not lease:
                return self._new(purpose)
            if lease.sandbox.traces() == lease.first_traces:
                return lease
        self._given_up.add(purpose.series)
        if lease:
            self._end(lease)
        return None

    def give_back(self, lease: Lease) -> None:
        try:
            lease.sandbox.reset()
        except RefereeError:
            self._end(lease)
            return
        with self._lock:
            self._idle.append(lease)
            oldest = self._idle.pop(0) if len(self._idle) > _MOST_IDLE else None
        if oldest:
            self._end(oldest)

    def close(self) -> None:
        for lease in self._idle:
            lease.sandbox.hang_up()

    def _new(self, purpose: Purpose) -> Lease:
        keeper = self._keepers.take()
        sandbox = KeptSandbox(keeper, purpose.reads, purpose.scratch_bytes)
        sandbox.reset()
        return Lease(purpose, sandbox, keeper, sandbox.traces())

    def _end(self, lease: Lease) -> None:
        with suppress(RefereeError):
            lease.sandbox.close()
            self._keepers.give_back(lease.keeper)
