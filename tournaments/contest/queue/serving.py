"""The threads that work while a contest is served: its checks, its games and its ratings."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple, Self

from arena.referees.process.system import usable_cores
from arena.tournaments.contest.games.results import Results
from arena.tournaments.contest.queue.check_queue import CheckQueue
from arena.tournaments.contest.queue.game_queue import GameQueue
from arena.tournaments.contest.state import State
from arena.tournaments.league.run import open_executor
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.store import Store

RESTART_SECONDS = 10
"""How long games wait after a failure such as a full disk or a lost cluster."""
_TABLE_SECONDS = 0.2
_STOP_SECONDS = 15


class QueueState(NamedTuple):
    paused: bool
    checks: int
    challenges: int
    games: int
    """Those that the league lacks."""
    playing: list[tuple[str, ...]]
    slots: int


class Serving:
    """The caller holds the league's lock."""

    def __init__(
        self, state: State, results: Results, jobs: int | None, cluster: str | None
    ) -> None:
        self._state, self._results, self._jobs, self._cluster = state, results, jobs, cluster
        self._checks = CheckQueue(state, jobs or usable_cores())
        self._threads: list[threading.Thread] = []
        self._opened: Future[None] = Future()
        self.games: GameQueue | None = None

    def __enter__(self) -> Self:
        try:
            self._start(self._play)
            self._opened.result()
            self._results.standings()
            for work in (*self._checks.workers, self._keep_table):
                self._start(work)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._state.stopping.set()
        self._checks.stop()
        for thread in self._threads:
            thread.join(_STOP_SECONDS)

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, daemon=True))
        self._threads[-1].start()

    def _play(self) -> None:
        state = self._state
        while not state.stopping.is_set():
            with state.failures.caught():
                try:
                    self._play_on_one_executor()
                except BaseException as error:
                    if self._opened.done():
                        raise
                    self._opened.set_exception(error)
                    return
                continue
            state.stopping.wait(RESTART_SECONDS)

    def _play_on_one_executor(self) -> None:
        state = self._state
        with (
            Store(state.folder / store.FILE, write=True) as games,
            open_executor(state.config, self._jobs, self._cluster, state.failures.add) as executor,
        ):
            self.games = GameQueue(state, games, executor, self._cores_taken)
            if not self._opened.done():
                self._opened.set_result(None)
            self.games.run()

    def _cores_taken(self) -> int:
        """Checks are run on this machine, even when games are not."""
        return 0 if self._cluster else self._checks.running

    def _keep_table(self) -> None:
        while not self._state.stopping.wait(_TABLE_SECONDS):
            with self._state.failures.caught():
                self._results.note_ratings()
