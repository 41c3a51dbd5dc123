"""Playing games on this machine, in worker processes."""

import selectors
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from arena.errors import InputError
from arena.referees.games.base import Game
from arena.referees.process.backend import Backend, open_backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.built import Built
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import ATTEMPTS, Attempt, Job, Played, Unbuilt, Unplayed
from arena.tournaments.executors.worker import Order, Rules, Worker

QUICK_SECONDS = 0.5
"""After a game this quick, a worker is sent games ahead, so that it never waits for the next.
Slow games are not queued, or the last of them would wait while other workers had none."""
QUEUE = 3


class _Slot:
    def __init__(self) -> None:
        self.worker = Worker()
        self.sent: deque[Attempt] = deque()
        self.room = 1
        self.last_result = time.monotonic()


class Pool:
    """The executor for this machine. A worker starts when there is a game for it."""

    def __init__(self, game: type[Game], settings: Settings, slots: int) -> None:
        self.slots = slots
        self._rules, self._settings = Rules.of(game), settings
        self._bots: dict[str, Built] = {}
        self._started: list[_Slot] = []
        self._results = selectors.DefaultSelector()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for slot in self._started:
            slot.worker.hang_up()
        for slot in self._started:
            slot.worker.close()
        self._results.close()

    def build(self, programs: Sequence[Program]) -> list[Built | Unbuilt]:
        # Closing the keepers first ends the compilers, so that Ctrl-C needn't wait for them.
        with ThreadPoolExecutor(self.slots) as threads, open_backend() as backend:
            built = list(threads.map(lambda one: try_build(one, self._settings, backend), programs))
        self._bots.update((bot.name, bot) for bot in built if isinstance(bot, Built))
        return built

    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Played | Unplayed]]:
        fresh = (Attempt(job) for job in jobs)
        again: deque[Attempt] = deque()
        self._feed(again, fresh)
        while any(slot.sent for slot in self._started):
            for ready, _ in self._results.select():
                slot: _Slot = ready.data
                outcome, (job, number) = slot.worker.receive(), slot.sent.popleft()
                now = time.monotonic()
                slot.room = QUEUE if now - slot.last_result < QUICK_SECONDS else 1
                slot.last_result = now
                died = isinstance(outcome, Unplayed) and outcome.worker_died
                if died:
                    self._results.unregister(ready.fd)
                    self._started.remove(slot)
                    again += slot.sent
                retry = died and number < ATTEMPTS
                if retry:
                    again.append(Attempt(job, number + 1))
                self._feed(again, fresh)
                if not retry:
                    yield job, outcome

    def _feed(self, again: deque[Attempt], fresh: Iterator[Attempt]) -> None:
        while True:
            roomy = [slot for slot in self._started if len(slot.sent) < slot.room]
            slot = min(roomy, key=lambda slot: len(slot.sent), default=None)
            may_start = len(self._started) < self.slots
            attempt = (slot or may_start) and (again.popleft() if again else next(fresh, None))
            if not attempt:
                return
            if not slot or (slot.sent and may_start):
                slot = self._start()
            bots = tuple(self._bots[name] for name in attempt.job.bots)
            slot.sent.append(attempt)
            slot.worker.send(Order(self._rules, attempt.job.settings, bots))

    def _start(self) -> _Slot:
        slot = _Slot()
        self._started.append(slot)
        self._results.register(slot.worker.line, selectors.EVENT_READ, slot)
        return slot


def try_build(program: Program, settings: Settings, backend: Backend) -> Built | Unbuilt:
    try:
        return build_for(settings, program, backend)
    except InputError as error:
        return Unbuilt(str(error))
