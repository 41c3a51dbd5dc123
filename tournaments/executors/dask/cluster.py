"""Playing games on a Dask cluster. This module is imported only for `--cluster`.

The coordinator hands each worker one game for each of its cores, and watches the scheduler's list
of workers: one that appears is sent the bots, and the games of one that vanishes go to the others.
Dask's client is driven through asyncio, where any wait on a dead worker can be cancelled. The
event loop runs only inside this class's methods, so the store is never shared with a thread.
"""

import asyncio
import contextlib
import logging
import math
import pkgutil
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

import distributed

from arena.errors import InputError, RefereeError
from arena.referees.games.base import Game
from arena.referees.games.loading import game_file
from arena.referees.programs.building.built import Built
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import ATTEMPTS, Attempt, Job, Played, Unbuilt, Unplayed
from arena.tournaments.executors.dask.machine import VERSION_NAME, Cargo, Machine
from arena.tournaments.executors.worker import Rules
from arena.version import __version__

CONNECT_SECONDS = 5
PATIENCE_SECONDS = 20
"""How long to wait when no worker can play."""
_LOOK_SECONDS = 0.5
_ANSWER_SECONDS = 60


class Cluster:
    """The executor for a Dask cluster. `tell` is given news of its workers."""

    def __init__(
        self, address: str, game: type[Game], settings: Settings, tell: Callable[[str], None]
    ) -> None:
        self._address, self._tell = address, tell
        file = game_file(game)
        self._cargo = Cargo(Rules.of(game), file.read_bytes() if file else None, settings, {})
        self._loop = asyncio.Runner()
        self._client: Any = None
        self._machines: dict[str, Machine] = {}
        self._judged: set[Machine] = set()
        self._reported: set[Machine] = set()
        """Those whose first failed game has been told of."""
        self._playing: list[str] = []
        """The bots that some worker could build, and that every worker therefore must."""
        self._again: deque[Attempt] = deque()
        self._outcomes: deque[tuple[Job, Played | Unplayed]] = deque()
        self._looked = -math.inf
        self._deadline = math.inf

    def __enter__(self) -> Self:
        # What goes wrong is reported here in plain words, and not as Dask's tracebacks.
        for library in ("distributed", "distributed.client", "tornado", "asyncio"):
            logging.getLogger(library).setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            self._loop.run(self._connect())
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        with self._loop:
            self._loop.run(self._disconnect())

    @property
    def slots(self) -> int:
        return sum(machine.slots for machine in self._ready())

    def build(self, programs: Sequence[Program]) -> list[Built | Unbuilt]:
        cargo, named = self._cargo, {program.name: program for program in programs}
        self._cargo = Cargo(cargo.rules, cargo.source, cargo.settings, named)
        self._loop.run(self._await_builds())
        builds = [self._any_build(name) for name in named]
        self._playing = [built.name for built in builds if isinstance(built, Built)]
        self._judged -= set(self._ready())
        self._judge()
        return builds

    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Played | Unplayed]]:
        fresh = map(Attempt, jobs)
        while self._loop.run(self._await_outcomes(fresh)):
            while self._outcomes:
                yield self._outcomes.popleft()

    def _any_build(self, name: str) -> Built | Unbuilt:
        for machine in self._ready():
            if isinstance(built := machine.built(name), Built):
                return built
            reason = f"No worker can build it. On {machine.name}: {built.reason}"
        return Unbuilt(reason)

    async def _connect(self) -> None:
        try:
            self._client = distributed.Client(  # type: ignore[no-untyped-call]
                self._address, asynchronous=True, timeout=CONNECT_SECONDS, set_as_default=False
            )
            await asyncio.wait_for(self._client, 3 * CONNECT_SECONDS)
        except Exception as error:
            raise InputError(
                f"Can't reach a Dask scheduler at {self._address}: {str(error) or 'no answer'}."
                " Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
            ) from error
        # The scheduler unpickles tasks too.
        try:
            version = await self._client.run_on_scheduler(pkgutil.resolve_name, VERSION_NAME)
        except ImportError:
            version = "no version"
        if version != __version__:
            raise InputError(f"The scheduler has {version} of arena. Install {__version__} there.")

    async def _disconnect(self) -> None:
        for machine in self._machines.values():
            machine.abandon()
        if self._client:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(self._client.close(), CONNECT_SECONDS)

    async def _await_builds(self) -> None:
        while not self._ready() or any(not m.preparing.done() for m in self._machines.values()):
            await self._look()
            await self._pause()

    async def _await_outcomes(self, fresh: Iterator[Attempt]) -> bool:
        """Keep the workers fed until there are outcomes, or nothing is left to play."""
        while True:
            self._collect()
            self._feed(fresh)
            if self._outcomes:
                await asyncio.sleep(0)  # lets the new games go out
                return True
            if not self._again and not any(machine.games for machine in self._machines.values()):
                return False
            await self._look()
            await self._pause()

    def _feed(self, fresh: Iterator[Attempt]) -> None:
        ready = self._ready()
        # A broken machine fails at once, so it is always free, and would use up every attempt.
        sound = [machine for machine in ready if not machine.failing] or ready
        while True:
            # One is always drawn ahead, so that an empty queue means the end.
            if not self._again and (attempt := next(fresh, None)):
                self._again.append(attempt)
            fit = sound if self._again and self._again[0].number > 1 else ready
            free = [machine for machine in fit if len(machine.games) < machine.slots]
            if not self._again or not free:
                return
            min(free, key=lambda machine: len(machine.games)).start(self._again.popleft())

    def _collect(self) -> None:
        for machine in self._machines.values():
            for task in [task for task in machine.games if task.done()]:
                gone = Unplayed(f"The worker {machine.name} went away.")
                outcome = gone if task.cancelled() else task.result()
                if isinstance(outcome, Unplayed) and machine not in self._reported:
                    self._reported.add(machine)
                    self._tell(f"A game failed, and nobody is penalised. {outcome.reason}")
                self._settle(machine.games.pop(task), outcome)

    def _settle(self, attempt: Attempt, outcome: Played | Unplayed) -> None:
        # Any failure may be that one machine's, so the game is offered to the others.
        if isinstance(outcome, Unplayed) and attempt.number < ATTEMPTS:
            self._again.append(Attempt(attempt.job, attempt.number + 1))
        else:
            self._outcomes.append((attempt.job, outcome))

    async def _pause(self) -> None:
        """Until a task ends, or it is time to look at the workers again."""
        machines = self._machines.values()
        tasks: list[asyncio.Task[Any]] = [task for machine in machines for task in machine.games]
        tasks += [machine.preparing for machine in machines if machine not in self._judged]
        if tasks:
            await asyncio.wait(tasks, timeout=_LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        elif not self._outcomes:
            await asyncio.sleep(_LOOK_SECONDS)
        self._judge()

    async def _look(self) -> None:
        if time.monotonic() < self._looked + _LOOK_SECONDS:
            return
        try:
            present = await asyncio.wait_for(self._client.nthreads(), _ANSWER_SECONDS)
        except Exception as error:
            raise RefereeError(f"The Dask scheduler at {self._address} has gone.") from error
        self._looked = time.monotonic()
        self._collect()
        for address in self._machines.keys() - present.keys():
            machine = self._machines.pop(address)
            machine.abandon()
            self._judged.discard(machine)
            self._tell(f"The worker {machine.name} went away. Its games go to the others.")
            for attempt in machine.games.values():
                self._settle(attempt, Unplayed(f"The worker {machine.name} went away."))
        for address in sorted(present.keys() - self._machines.keys()):
            self._machines[address] = Machine(self._client, address, present[address], self._cargo)
        self._check_patience()

    def _check_patience(self) -> None:
        if any(not machine.problem for machine in self._machines.values()):
            self._deadline = math.inf
        elif self._deadline == math.inf:
            self._deadline = time.monotonic() + PATIENCE_SECONDS
            self._tell(f"Waiting up to {PATIENCE_SECONDS} s for a worker that can play.")
        elif time.monotonic() > self._deadline:
            raise RefereeError(
                f"The cluster has no workers that can play. Start some with `dask worker"
                f" {self._address}`, and run this again."
            )

    def _judge(self) -> None:
        """Admit each newly prepared worker, or say why it is left out."""
        for machine in self._machines.values():
            if machine in self._judged or not machine.preparing.done():
                continue
            self._judged.add(machine)
            if machine.preparing.cancelled():
                machine.problem = "Dask cancelled its tasks."
            for name in self._playing:
                if not machine.problem and isinstance(built := machine.built(name), Unbuilt):
                    machine.problem = f"It can't build {name}. {built.reason}"
            if machine.problem:
                self._tell(f"The worker {machine.name} is left out. {machine.problem}")

    def _ready(self) -> list[Machine]:
        return [m for m in self._machines.values() if m in self._judged and not m.problem]
