"""Playing games on a Dask cluster. This module is imported only for `--cluster`.

The coordinator hands each worker one task for each of its cores, and watches the scheduler's list
of workers: one that appears is sent the bots, and the games of one that vanishes go to the others.
A task costs the scheduler several milliseconds, so while games are quick it holds several.

Dask's client is driven through asyncio, where any wait on a dead worker can be cancelled. The
event loop has a thread of its own, so that one caller can build bots while another plays games.
Only that thread changes the list of workers and their games.
"""

import asyncio
import contextlib
import logging
import math
import pkgutil
import threading
import time
import warnings
from collections.abc import Callable, Coroutine, Sequence
from itertools import zip_longest
from operator import itemgetter
from typing import Any, Self, TypeVar, cast

import distributed

from arena.errors import InputError, RefereeError
from arena.messages import AnyText, msg
from arena.referees.games.extended import Rules
from arena.referees.programs.building.results import Built
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Attempt, Ended, Unbuilt, Unplayed, build_key
from arena.tournaments.executors.dask.cluster_worker import VERSION_NAME, ClusterWorker, WorkerSetup
from arena.tournaments.executors.worker import GameSource
from arena.version import __version__

CONNECT_SECONDS = 5
PATIENCE_SECONDS = 20
"""How long to wait when no worker can play."""
_REFRESH_SECONDS = 0.5
_ANSWER_SECONDS = 60

T = TypeVar("T")


class Cluster:
    """The executor for a Dask cluster. `tell` is given news of its workers."""

    def __init__(
        self, address: str, game: Rules, settings: Settings, tell: Callable[[AnyText], None]
    ) -> None:
        self._address, self._tell = address, tell
        self._setup = WorkerSetup(GameSource.of(game), settings, {})
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._building = threading.Lock()
        self._client: Any = None
        self._mismatch: AnyText = ""
        self._machines: dict[str, ClusterWorker] = {}
        self._checked: set[ClusterWorker] = set()
        self._reported: set[ClusterWorker] = set()
        """The workers whose first failed game has been reported."""
        self._playing: list[Program] = []
        """The bots that some worker could build, and that every worker therefore must."""
        self._unsent: list[Attempt] = []
        self._ended: list[Ended] = []
        self._refreshed = -math.inf
        self._deadline = math.inf

    def __enter__(self) -> Self:
        # What goes wrong is reported here in plain words, and not as Dask's tracebacks.
        for library in ("distributed", "distributed.client", "tornado", "asyncio"):
            logging.getLogger(library).setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", "Sending large graph")
        self._thread.start()
        try:
            self._run(self._connect())
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._tell = lambda news: None  # The tasks that we cancel would look like lost workers.
        with self._runner:
            try:
                self._run(self._disconnect())
            finally:
                self._loop.call_soon_threadsafe(self._loop.stop)
                self._thread.join()

    @property
    def slots(self) -> int:
        return sum(machine.slots for machine in self._ready())

    def build(self, programs: Sequence[Program]) -> list[Built | Unbuilt]:
        with self._building:
            return self._run(self._build(programs))

    def has_room(self) -> bool:
        return len(self._unsent) < sum(machine.batch for machine in self._free_cores())

    def start(self, attempt: Attempt) -> bool:
        """New games are shared out at the next `wait`, when it is known how many there are."""
        if attempt.number > 1:
            return self._run(self._start_again(attempt))
        if room := self.has_room():
            self._unsent.append(attempt)
        return room

    def wait(self) -> list[Ended]:
        return self._run(self._wait())

    def may_retry(self, failure: Unplayed) -> bool:
        """Any failure may be one machine's own, so the game is always offered to the others."""
        return True

    def _run(self, coroutine: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # After Ctrl-C it would otherwise go on running.

    def _any_build(self, program: Program) -> Built | Unbuilt:
        for machine in self._ready():
            if isinstance(built := machine.built(program), Built):
                return built
            reason = msg(
                "No worker can build it. On {worker}: {reason}",
                worker=machine.name,
                reason=built.reason,
            )
        return Unbuilt(reason)

    async def _connect(self) -> None:
        try:
            self._client = distributed.Client(  # type: ignore[no-untyped-call]
                self._address, asynchronous=True, timeout=CONNECT_SECONDS, set_as_default=False
            )
            await asyncio.wait_for(self._client, 3 * CONNECT_SECONDS)
        except Exception as error:
            answered = not isinstance(error, OSError)
            if answered and (mismatch := await _version_mismatch(self._address, CONNECT_SECONDS)):
                raise InputError(mismatch) from error
            raise InputError(
                msg(
                    "Can't reach a Dask scheduler at {address}: {reason}. Give the address that"
                    " `dask scheduler` prints, such as tcp://HOST:8786.",
                    address=self._address,
                    reason=str(error) or msg("no answer"),
                )
            ) from error
        self._mismatch = await _version_mismatch(self._address, CONNECT_SECONDS)
        if self._mismatch:  # Close versions often work together, so the run goes on.
            self._tell(self._mismatch)
        # The scheduler unpickles tasks too.
        try:
            version = await self._client.run_on_scheduler(pkgutil.resolve_name, VERSION_NAME)
        except ImportError:
            version = msg("no version")
        if version != __version__:
            raise InputError(
                msg(
                    "The scheduler has {theirs} of arena. Install {ours} there.",
                    theirs=version,
                    ours=__version__,
                )
            )

    async def _disconnect(self) -> None:
        for machine in self._machines.values():
            machine.abandon()
        if self._client:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(self._client.close(), CONNECT_SECONDS)

    async def _build(self, programs: Sequence[Program]) -> list[Built | Unbuilt]:
        self._setup.programs.update((build_key(program), program) for program in programs)
        for machine in self._machines.values():
            if not machine.problem:
                machine.build_new_programs()
                self._checked.discard(machine)
        while not self._ready() or any(not m.preparing.done() for m in self._machines.values()):
            await self._refresh_workers()
            await self._pause()
        builds = [self._any_build(program) for program in programs]
        self._playing += [
            each for each, built in zip(programs, builds, strict=True) if isinstance(built, Built)
        ]
        self._checked -= set(self._ready())
        self._check_prepared()
        return builds

    async def _start_again(self, attempt: Attempt) -> bool:
        # A broken machine fails at once, so it is always free and would use up every attempt.
        all_fail = all(machine.failing for machine in self._ready())
        free = [machine for machine in self._free_cores() if all_fail or not machine.failing]
        if free:
            free[0].start([attempt])
        return bool(free)

    async def _wait(self) -> list[Ended]:
        cores = self._free_cores()[: len(self._unsent)]
        for number, machine in enumerate(cores):
            share = min(machine.batch, math.ceil(len(self._unsent) / (len(cores) - number)))
            machine.start(self._unsent[:share])
            del self._unsent[:share]
        await self._refresh_workers()
        if not self._ended:
            await self._pause()
        ended, self._ended = self._ended, []
        return ended

    def _collect(self) -> None:
        for machine in self._machines.values():
            for task in [task for task in machine.games if task.done()]:
                attempts = machine.games.pop(task)
                outcomes = [_gone(machine)] if task.cancelled() else task.result()
                if isinstance(last := outcomes[-1], Unplayed) and machine not in self._reported:
                    self._reported.add(machine)
                    self._tell(
                        msg("A game failed, and nobody is penalised. {reason}", reason=last.reason)
                    )
                self._ended += zip_longest(attempts, outcomes)

    async def _pause(self) -> None:
        """Wait until a task ends, or it is time to look at the workers again."""
        machines = self._machines.values()
        tasks: list[asyncio.Task[Any]] = [task for machine in machines for task in machine.games]
        tasks += [machine.preparing for machine in machines if machine not in self._checked]
        if tasks:
            await asyncio.wait(tasks, timeout=_REFRESH_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        else:
            await asyncio.sleep(_REFRESH_SECONDS)
        self._collect()
        self._check_prepared()

    async def _refresh_workers(self) -> None:
        if time.monotonic() < self._refreshed + _REFRESH_SECONDS:
            return
        try:
            present = await asyncio.wait_for(self._client.nthreads(), _ANSWER_SECONDS)
        except Exception as error:
            raise RefereeError(
                msg("The Dask scheduler at {address} has gone.", address=self._address)
            ) from error
        self._refreshed = time.monotonic()
        self._collect()
        for address in self._machines.keys() - present.keys():
            machine = self._machines.pop(address)
            machine.abandon()
            self._checked.discard(machine)
            self._tell(
                msg("The worker {name} went away. Its games go to the others.", name=machine.name)
            )
            for attempts in machine.games.values():
                self._ended += zip_longest(attempts, [_gone(machine)])
        for address in sorted(present.keys() - self._machines.keys()):
            self._machines[address] = ClusterWorker(
                self._client, address, present[address], self._setup
            )
        self._check_patience()

    def _check_patience(self) -> None:
        if any(not machine.problem for machine in self._machines.values()):
            self._deadline = math.inf
        elif self._mismatch and self._machines:
            raise InputError(self._mismatch)
        elif self._deadline == math.inf:
            self._deadline = time.monotonic() + PATIENCE_SECONDS
            self._tell(
                msg(
                    "Waiting up to {seconds} s for a worker that can play.",
                    seconds=PATIENCE_SECONDS,
                )
            )
        elif time.monotonic() > self._deadline:
            raise RefereeError(
                msg(
                    "The cluster has no workers that can play. Start some with `dask worker"
                    " {address}`, and run this again.",
                    address=self._address,
                )
            )

    def _check_prepared(self) -> None:
        """Admit each newly prepared worker, or say why it is left out."""
        for machine in self._machines.values():
            if machine in self._checked or not machine.preparing.done():
                continue
            self._checked.add(machine)
            if machine.preparing.cancelled():
                machine.problem = msg("Dask cancelled its tasks.")
            for program in self._playing:
                if not machine.problem and isinstance(built := machine.built(program), Unbuilt):
                    machine.problem = msg(
                        "It can't build {name}. {reason}", name=program.name, reason=built.reason
                    )
            if machine.problem:
                self._tell(
                    msg(
                        "The worker {name} is left out. {reason}",
                        name=machine.name,
                        reason=machine.problem,
                    )
                )

    def _free_cores(self) -> list[ClusterWorker]:
        """Each worker once for each of its free cores, with the least busy first."""
        cores = [(busy, m) for m in self._ready() for busy in range(len(m.games), m.slots)]
        return [machine for _, machine in sorted(cores, key=itemgetter(0))]

    def _ready(self) -> list[ClusterWorker]:
        machines = list(self._machines.values())  # A copy, since any thread may call this.
        return [m for m in machines if m in self._checked and not m.problem]


def _gone(machine: ClusterWorker) -> Unplayed:
    return Unplayed(msg("The worker {name} went away.", name=machine.name))


async def _version_mismatch(address: str, seconds: float) -> AnyText:
    """What to tell the user if the scheduler has another version of Dask, or else nothing.

    It asks without a client, since a client of another version may be unable to connect.
    """
    dask = cast(Any, distributed)
    try:
        arguments = dask.Security().get_connection_args("client")
        async with dask.rpc(address, connection_args=arguments) as scheduler:
            versions = await asyncio.wait_for(scheduler.versions(), seconds)
        theirs = versions["packages"]["distributed"]
    except Exception:
        return ""
    if theirs == dask.__version__:
        return ""
    return msg(
        "Dask's versions differ: the scheduler at {address} has {theirs}, and this machine has"
        " {ours}. Install one version everywhere: pip install distributed=={ours}",
        address=address,
        theirs=theirs,
        ours=dask.__version__,
    )
