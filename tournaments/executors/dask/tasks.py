"""The tasks that run on a Dask worker.

A task hands its games to the same kind of worker process as a local run has. So games get a core
and an interpreter each, rather than sharing Dask's, and their bots die with the Dask worker.
"""

import os
import queue
import socket

from distributed import get_worker
from distributed.worker import thread_state  # type: ignore[attr-defined]

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.games.refereed import referee_of
from arena.referees.process.backend import open_backend
from arena.referees.process.sandboxing import sandbox_problem
from arena.referees.process.system import usable_cores
from arena.referees.programs.building.results import Built
from arena.referees.programs.program import Recipe, freeze, unpack
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Played, Unbuilt, Unplayed
from arena.tournaments.executors.local import try_build
from arena.tournaments.executors.worker import GameRequest, GameSource, Worker

_CHECK_SECONDS = 0.2

# There is one worker process for each core, however many threads Dask has. None stands for a
# process that has not been started.
_workers: queue.LifoQueue[Worker | None] = queue.LifoQueue()
for _ in range(usable_cores()):
    _workers.put(None)


def join(rules: GameSource, sandbox: bool) -> tuple[str, int]:
    """This worker's name and cores. Raises if it can't play."""
    if sandbox and (problem := sandbox_problem()):
        raise RefereeError(msg("It has no sandbox: {problem}.", problem=problem))
    if not rules.is_problem and (referee := referee_of(rules.load())):
        referee.build(sandbox=sandbox)
    worker = get_worker()
    name = worker.name if worker.name != worker.address else socket.gethostname()
    return f"{name} ({worker.address})", usable_cores()


def keep_problem(name: str, archive: bytes) -> str:
    """Returns its path on this machine."""
    return os.path.join(freeze(name, name, Recipe(), {name: archive}).snapshot, name)


def install(packed: bytes, settings: Settings) -> Built | Unbuilt:
    with open_backend() as backend:
        return try_build(unpack(packed), settings, backend)


def play(requests: list[GameRequest]) -> list[Played | Unplayed]:
    """One after another, up to the first that fails."""
    outcomes = []
    for request in requests:
        outcomes.append(outcome := _play(request))
        if isinstance(outcome, Unplayed) or _abandoned():
            break
    return outcomes


def _play(request: GameRequest) -> Played | Unplayed:
    worker = _workers.get()
    reusable = False
    try:
        worker = worker or Worker()
        worker.send(request)
        while not worker.connection.poll(_CHECK_SECONDS):
            if _abandoned():
                return Unplayed("Its coordinator has gone.")
        outcome = worker.receive()
        reusable = not (isinstance(outcome, Unplayed) and outcome.worker_died)
        return outcome
    finally:
        if worker and not reusable:
            worker.close()
        _workers.put(worker if reusable else None)


def _abandoned() -> bool:
    """Dask can't stop a running task, but marks one whose result nobody wants any more."""
    task = get_worker().state.tasks.get(thread_state.key)
    return task is None or task.state == "cancelled"
