"""What went wrong on the host's side while the contest ran. No entrant is penalised for these."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from arena.errors import ArenaError
from arena.retelling import retold
from arena.tournaments.submissions.submission import local_time
from arena.translation import english, language, speaking

KEPT = 100


class Failure(NamedTuple):
    time: datetime
    text: str


class Failures:
    """One that happens again only has its time renewed, and is not told again."""

    def __init__(self, tell: Callable[[str], None], stopping: threading.Event) -> None:
        self._tell, self._stopping, self._lock = tell, stopping, threading.Lock()
        self._times: dict[str, float] = {}
        self._language = language()
        """The host's, whichever thread has the failure."""

    def add(self, text: str) -> None:
        if self._stopping.is_set():
            return
        with self._lock:
            new = self._times.pop(text, None) is None
            self._times[text] = time.time()
            if len(self._times) > KEPT:
                del self._times[next(iter(self._times))]
        if new:
            with speaking(self._language):
                self._tell(retold(text))

    def latest(self) -> list[Failure]:
        with self._lock:
            return [Failure(local_time(at), text) for text, at in reversed(self._times.items())]

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Note an error in the block and go on, since a contest must outlive it."""
        try:
            yield
        except ArenaError as error:
            self.add(str(error))
        except Exception as error:
            self.add(
                english("arena failed: {kind}: {error}", kind=type(error).__name__, error=error)
            )
