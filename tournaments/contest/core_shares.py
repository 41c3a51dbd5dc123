"""Sharing a server's cores: checks come first, and then the task that has had the least time."""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

SLACK_SECONDS = 1.0
"""How far ahead a task may get. Without it, cores would idle while quick games take turns."""
_ASKS_WITHIN = 1.0
"""A task that has work asks at least this often."""

Task = TypeVar("Task")


class CoreShares(Generic[Task]):
    """`running` gives each task's games under way, and `checks` the cores that checks have."""

    def __init__(
        self,
        running: Callable[[], Mapping[Task, int]],
        checks: Callable[[], int],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._running, self._checks, self._now = running, checks, now
        self._used: dict[Task, float] = defaultdict(float)
        self._asked: dict[Task, float] = {}
        self._active: dict[Task, float] = {}
        """When each last asked, or was seen to play."""
        self._counted_at, self._lock = now(), threading.Lock()

    def may_start(self, task: Task, slots: int) -> bool:
        """For a task that has a game to start."""
        with self._lock:
            now, running, checks = self._now(), self._running(), self._checks()
            for each, games in running.items():
                self._used[each] += games * (now - self._counted_at)
                if games:
                    self._active[each] = now
            was_idle = self._active.get(task, -math.inf) <= now - _ASKS_WITHIN
            self._counted_at = self._asked[task] = self._active[task] = now
            waiting = {each for each, at in self._asked.items() if at > now - _ASKS_WITHIN} - {task}
            busy = {each for each, games in running.items() if games} - {task}
            if not (checks or waiting or busy):
                return True
            if was_idle and waiting | busy:  # A task saves up nothing while it has no work.
                self._used[task] = min(self._used[each] for each in waiting | busy)
            ahead = any(self._used[task] > self._used[each] + SLACK_SECONDS for each in waiting)
            return not ahead and sum(running.values()) < max(1, slots - checks)
