"""Checking uploads as they come, a few at once and each entrant in turn."""

import contextlib
import threading
import time
from collections.abc import Callable

from arena.errors import ArenaError
from arena.messages import msg
from arena.tournaments.contest.limits import CHECK_SECONDS
from arena.tournaments.contest.state import State
from arena.tournaments.contest.uploads.check import CheckProcess, Verdict
from arena.tournaments.submissions.submission import Submission

RETRY_SECONDS = 30
_POLL_SECONDS = 0.2


def check_now(state: State, submission: Submission, process: CheckProcess) -> None:
    """Settle a submission. If the machine fails or the check is stopped, it is queued again."""
    versions = state.versions

    def show(verdict: Verdict) -> None:
        versions.progress[submission.id] = verdict.checks
        state.changed()

    show(Verdict())
    try:
        versions.settle(
            submission, process.check(state.folder, state.config, submission.program, show)
        )
    except BaseException:
        with contextlib.suppress(ArenaError):
            versions.requeue(submission.id)
        raise
    finally:
        del versions.progress[submission.id]
        state.changed()


class CheckQueue:
    def __init__(self, state: State, slots: int) -> None:
        self._state, self._lock = state, threading.Lock()
        self._started = time.time()
        self._running: dict[str, CheckProcess] = {}
        self._last_turn: dict[str, float] = {}
        self._retry_at: dict[int, float] = {}
        self.workers: list[Callable[[], None]] = [self._work] * slots
        """Each is to be run in a thread."""

    @property
    def running(self) -> int:
        return len(self._running)

    def stop(self) -> None:
        with self._lock:
            for process in self._running.values():
                process.stop()

    def _work(self) -> None:
        while not self._state.stopping.is_set():
            with self._state.failures.caught():
                if taken := self._take():
                    self._check(*taken)
                    continue
            self._state.stopping.wait(_POLL_SECONDS)

    def _take(self) -> tuple[Submission, CheckProcess] | None:
        with self._lock:
            due = [each for each in self._state.versions.unsettled() if self._is_due(each)]
            if not due or self._state.stopping.is_set():
                return None
            submission = min(due, key=lambda each: self._last_turn.get(each.name, 0))
            self._last_turn[submission.name] = time.monotonic()
            self._running[submission.name] = process = CheckProcess()
            return submission, process

    def _is_due(self, submission: Submission) -> bool:
        now, sent = time.time(), submission.time.timestamp()
        # `league submit` checks its own upload, unless it was killed.
        elsewhere = submission.status == "checking" and sent > max(
            self._started - 1, now - CHECK_SECONDS
        )
        waiting = now < self._retry_at.get(submission.id, 0)
        return not (elsewhere or waiting or submission.name in self._running)

    def _check(self, submission: Submission, process: CheckProcess) -> None:
        try:
            check_now(self._state, submission, process)
        except ArenaError as error:
            self._retry_at[submission.id] = time.time() + RETRY_SECONDS
            message = msg(
                "Version {version:d} of {name} could not be checked: {reason}",
                version=submission.version,
                name=submission.name,
                reason=error,
            )
            self._state.failures.add(message)
        finally:
            with self._lock:
                del self._running[submission.name]
