"""Work that goes through all of a league's games, such as making its table.

Python runs one thread at a time, so in the server's own process such work would hold up every
page. For a large league it is done in a second process, which opens the store for itself.
"""

import contextlib
import functools
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from arena.referees.process.workers import WorkerProcess, connection_to_parent
from arena.tournaments.executors.worker import GameSource
from arena.tournaments.league.league import League
from arena.tournaments.league.settings.config import Config
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.store import Store

T = TypeVar("T")

LARGE = 1000
"""The games, stored or scheduled, from which a league counts as large."""
_MAIN = f"from {__name__} import main; main()"


def is_large(league: League) -> bool:
    return max(league.stored, league.schedule.games) >= LARGE


class Scanner:
    """Threads may share it. Its process starts when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self._file, self._lock = folder.resolve() / store.FILE, threading.Lock()
        self._process: WorkerProcess | None = None

    def run(self, work: Callable[[League], T], league: League) -> T:
        """`work` must be a module's own function, and its result must pickle.

        If the second process fails, the work is done here, where it can raise its error.
        """
        if is_large(league):
            config = {**vars(league.config), "game": GameSource.of(league.game)}
            with self._lock:
                try:
                    self._process = process = self._process or WorkerProcess(_MAIN)
                    process.connection.send((work, self._file, config, league.entrants))
                    return cast(T, process.connection.recv())
                except (OSError, EOFError):
                    self._stop()
        return work(league)

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


def main() -> None:
    """The process itself. It ends at any error."""
    load = functools.cache(GameSource.load)
    with connection_to_parent() as line, contextlib.suppress(Exception):
        while True:
            work, file, config, entrants = line.recv()
            config["game"] = load(config["game"])
            with Store(file, write=False) as games:
                line.send(work(League(Config(**config), entrants, games)))
