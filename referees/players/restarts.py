"""Telling whether a bot that is started for every move is late because of those starts."""

from collections.abc import Callable

from arena.referees.process.process import Process

_WARMING_UP = 2
"""A runtime such as Java's stays slow after it has loaded, so a start costs this many loads."""
_LONGEST_WAIT = 2.0


class Restart:
    """A start that has no start-up allowance. `has_read` says whether it has read its input."""

    def __init__(self, process: Process, has_read: Callable[[], bool]) -> None:
        self._process, self._has_read = process, has_read
        self._loaded = False
        self.loading = 0.0
        """The time on its clock when it was last seen not to have read its input."""

    def watch(self) -> None:
        if not self._loaded:
            spent = self._process.spent()
            self._loaded = self._has_read()
            self.loading = self.loading if self._loaded else spent

    def costly_run(self, allowance: float) -> float | None:
        """Let a late bot finish. Returns its whole time, if starting is what made it late."""
        process = self._process
        self.watch()
        while not process.ended and process.spent() <= self._excusable(allowance):
            too_long = process.overran(allowance + _LONGEST_WAIT)
            if too_long or process.over_memory:
                return None
            process.wait()
            process.sample_if_due()
            self.watch()
        finished = process.exit is not None and not process.exit.failed
        in_time = process.spent() <= self._excusable(allowance)
        # A start of a millisecond or two is not worth a change of protocol.
        costly = self._loaded and self.loading >= allowance / 10
        return process.spent() if finished and in_time and costly else None

    def _excusable(self, allowance: float) -> float:
        return allowance + _WARMING_UP * self.loading
