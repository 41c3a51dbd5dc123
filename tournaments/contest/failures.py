"""What went wrong on the host's side while the contest ran. No entrant is penalised for these."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from arena.errors import ArenaError, unexpected
from arena.messages import AnyText
from arena.tournaments.contest.versions import local_time

KEPT = 100


class Failure(NamedTuple):
    time: datetime
    text: AnyText


class Failures:
    """One that happens again only has its time renewed, and is not told again."""

    def __init__(self, tell: Callable[[AnyText], None], stopping: threading.Event) -> None:
        self._tell, self._stopping, self._lock = tell, stopping, threading.Lock()
        self._times: dict[AnyText, float] = {}

    def add(self, text: AnyText) -> None:
        if self._stopping.is_set():
            return
        with self._lock:
            new = self._times.pop(text, None) is None
            self._times[text] = time.time()
            if len(self._times) > KEPT:
                del self._times[next(iter(self._times))]
        if new:
            self._tell(text)

    def latest(self) -> list[Failure]:
        with self._lock:
            return [Failure(local_time(at), text) for text, at in reversed(self._times.items())]

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Note an error in the block and go on, since a contest must outlive it."""
        try:
            yield
        except ArenaError as error:
            self.add(error.text)
        except Exception as error:
            self.add(unexpected(error))
