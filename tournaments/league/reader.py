"""Reading a served league's games. A large league is read in another process.

Its table takes a second of Python, and a thread that did this would hold up every page meanwhile.
"""

import contextlib
import dataclasses
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from arena.referees.process.workers import WorkerProcess, connection_to_parent, wait_to_be_stopped
from arena.tournaments.executors.worker import GameSource
from arena.tournaments.league.league import League, open_league
from arena.tournaments.league.settings import Config
from arena.tournaments.league.store import Store

LARGE = 2000
"""Stored games."""
T = TypeVar("T")

_lock = threading.Lock()
_idle: list[WorkerProcess] = []
"""The one process, once it has been needed. It ends with this one."""


def read_league(folder: Path, config: Config, read: Callable[[League], T], *, frozen: bool) -> T:
    """`read` and its result must be fit to pickle, which a game from a file is not."""
    with Store(folder, write=False) as store:
        is_large = store.count() >= LARGE and not config.is_problem
    # If the other process fails, reading here raises the error, or else does without it.
    with contextlib.suppress(OSError, EOFError):
        if is_large:
            sent = dataclasses.replace(config, game=None)  # type: ignore[arg-type]
            return cast(T, _ask((folder.resolve(), sent, GameSource.of(config.game), read, frozen)))
    with open_league(folder, config, frozen=frozen) as league:
        return read(league)


def _ask(request: object) -> object:
    with _lock:
        process = _idle.pop() if _idle else WorkerProcess(f"from {__name__} import main; main()")
        try:
            process.connection.send(request)
            answer = process.connection.recv()
        except BaseException:
            process.close()
            raise
        _idle.append(process)
        return answer


def main() -> None:
    with connection_to_parent() as line, contextlib.suppress(Exception):
        while True:
            try:
                folder, config, rules, read, frozen = line.recv()
            except EOFError:
                wait_to_be_stopped()
                return
            config = dataclasses.replace(config, game=rules.load())
            with open_league(folder, config, frozen=frozen) as league:
                line.send(read(league))
