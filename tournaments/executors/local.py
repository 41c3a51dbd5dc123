"""Playing games on this machine, in worker processes."""

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import connection
from typing import Self

from arena.errors import InputError
from arena.referees.games.extended import Rules
from arena.referees.match.play import check_referee
from arena.referees.process.backend import Backend, open_backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.results import Built
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Attempt, Ended, Unbuilt, Unplayed, build_key
from arena.tournaments.executors.worker import GameRequest, GameSource, Worker

QUICK_SECONDS = 0.5
"""After a game this quick, a worker is sent games ahead, so that it never waits for the next.
Slow games are not queued, or the last of them would wait while other workers had none."""
QUEUE = 3
_WAIT_SECONDS = 0.1


class _Slot:
    def __init__(self) -> None:
        self.worker = Worker()
        self.sent: deque[Attempt] = deque()
        self.capacity = 1
        self.last_result = time.monotonic()

    @property
    def has_room(self) -> bool:
        return len(self.sent) < self.capacity


class Pool:
    """The executor for this machine. A worker starts when there is a game for it."""

    def __init__(self, game: Rules, settings: Settings, slots: int) -> None:
        self.slots = slots
        self._game, self._rules, self._settings = game, GameSource.of(game), settings
        self._builds: dict[object, Built] = {}
        self._started: list[_Slot] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for slot in self._started:
            slot.worker.ask_to_stop()
        for slot in self._started:
            slot.worker.close()

    def build(self, programs: Sequence[Program]) -> list[Built | Unbuilt]:
        check_referee(self._game, self._settings, programs)
        # Closing the backend first ends the compilers, so that Ctrl-C needn't wait for them.
        with ThreadPoolExecutor(self.slots) as threads, open_backend() as backend:
            built = list(threads.map(lambda one: try_build(one, self._settings, backend), programs))
        for program, bot in zip(programs, built, strict=True):
            if isinstance(bot, Built):
                self._builds[build_key(program)] = bot
        return built

    def has_room(self) -> bool:
        return len(self._started) < self.slots or any(slot.has_room for slot in self._started)

    def start(self, attempt: Attempt) -> bool:
        free = [slot for slot in self._started if slot.has_room]
        slot = min(free, key=lambda slot: len(slot.sent), default=None)
        if (not slot or slot.sent) and len(self._started) < self.slots:
            slot = self._add_worker()
        if not slot:
            return False
        slot.sent.append(attempt)
        slot.worker.send(GameRequest.of(attempt.job, self._rules, self._builds))
        return True

    def wait(self) -> list[Ended]:
        ended: list[Ended] = []
        for slot in self._ready():
            outcome = slot.worker.receive()
            if slot.sent:  # A worker that dies while idle has no game to answer for.
                ended.append((slot.sent.popleft(), outcome))
            now = time.monotonic()
            slot.capacity = QUEUE if now - slot.last_result < QUICK_SECONDS else 1
            slot.last_result = now
            if isinstance(outcome, Unplayed) and outcome.worker_died:
                self._started.remove(slot)
                ended += [(attempt, None) for attempt in slot.sent]
        return ended

    def may_retry(self, failure: Unplayed) -> bool:
        """All workers here are alike, so any other failure would only happen again."""
        return failure.worker_died

    def _ready(self) -> list[_Slot]:
        """Those whose worker has answered or died, after a short wait."""
        if not self._started:
            time.sleep(_WAIT_SECONDS)
            return []
        ready = connection.wait([slot.worker.connection for slot in self._started], _WAIT_SECONDS)
        return [slot for slot in self._started if slot.worker.connection in ready]

    def _add_worker(self) -> _Slot:
        slot = _Slot()
        self._started.append(slot)
        return slot


def try_build(program: Program, settings: Settings, backend: Backend) -> Built | Unbuilt:
    try:
        return build_for(settings, program, backend)
    except InputError as error:
        return Unbuilt(error.text)
