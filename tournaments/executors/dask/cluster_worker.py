"""One Dask worker, as the coordinator sees it."""

import asyncio
import os
import pkgutil
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from arena.errors import ArenaError
from arena.messages import AnyText, msg
from arena.referees.judge.contest_problem import pack_problem
from arena.referees.programs.building.results import Built
from arena.referees.programs.program import Program, pack
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Attempt, Job, Played, Unbuilt, Unplayed, build_key
from arena.tournaments.executors.dask import tasks
from arena.tournaments.executors.worker import GameRequest, GameSource
from arena.version import __version__

VERSION_NAME = "arena.version:__version__"
"""Looked up through the standard library, so that any version of arena, or none, can answer."""

_BATCH_SECONDS, _LARGEST_BATCH = 2.0, 8

T = TypeVar("T")


@dataclass(frozen=True)
class WorkerSetup:
    """What every worker is sent before it plays."""

    rules: GameSource
    settings: Settings
    programs: dict[object, Program]
    """By `build_key`. It grows as more bots are built."""


class ClusterWorker:
    """Starts preparing itself when made. Every task is tied to it, so none is run elsewhere."""

    def __init__(self, client: Any, address: str, threads: int, setup: WorkerSetup) -> None:
        self.name, self.slots = address, threads
        self.problem: AnyText = ""
        """Why it is left out, if it is."""
        self.failing = False
        """Whether its last game could not be played."""
        self.builds: dict[object, Built | Unbuilt] = {}
        """By `build_key`."""
        self.games: dict[asyncio.Task[list[Played | Unplayed]], list[Attempt]] = {}
        """A task stops at a game that fails, so the games after that one have no outcome."""
        self.batch = 1
        """How many games its next task may hold."""
        self._rules = setup.rules
        self._client, self._address, self._setup = client, address, setup
        self.preparing = asyncio.create_task(self._prepare())

    def build_new_programs(self) -> None:
        self.preparing = asyncio.create_task(self._prepare(after=self.preparing))

    def built(self, program: Program) -> Built | Unbuilt:
        return self.builds[build_key(program)]

    def start(self, attempts: list[Attempt]) -> None:
        self.games[asyncio.create_task(self._play([each.job for each in attempts]))] = attempts

    def abandon(self) -> None:
        for task in (self.preparing, *self.games):
            task.cancel()

    async def _prepare(self, after: asyncio.Task[None] | None = None) -> None:
        if after:
            await after
        setup = self._setup
        try:
            version = await self._call(pkgutil.resolve_name, VERSION_NAME)
            if version != __version__:
                self.problem = msg(
                    "It has arena {theirs}, and this is {ours}.", theirs=version, ours=__version__
                )
                return
            self.name, cores = await self._call(tasks.join, setup.rules, setup.settings.sandbox)
            self.slots = min(self.slots, cores)
            if setup.rules.is_problem and os.path.isabs(setup.rules.spec) and not after:
                archive = pack_problem(setup.rules.spec)
                spec = await self._call(tasks.keep_problem, *archive)
                self._rules = replace(setup.rules, spec=spec)
            for key, program in list(setup.programs.items()):
                if key not in self.builds:
                    self.builds[key] = await self._call(
                        tasks.install, pack(program), setup.settings
                    )
        except ModuleNotFoundError as error:
            self.problem = msg("arena isn't installed there: {error}.", error=error)
        except Exception as error:
            self.problem = _reason(error)

    async def _play(self, jobs: list[Job]) -> list[Played | Unplayed]:
        builds, began = cast(dict[object, Built], self.builds), time.monotonic()
        requests = [GameRequest.of(job, self._rules, builds, self.name) for job in jobs]
        try:
            *played, last = await self._call(tasks.play, requests)
        except Exception as error:
            played, last = [], Unplayed(_reason(error))
        self.failing = isinstance(last, Unplayed)
        if isinstance(last, Unplayed):
            self.batch = 1
            return [
                *played,
                Unplayed(msg("On {worker}: {reason}", worker=self.name, reason=last.reason)),
            ]
        fitting = int(_BATCH_SECONDS * len(jobs) / max(time.monotonic() - began, 1e-3))
        self.batch = max(1, min(fitting, 2 * self.batch, _LARGEST_BATCH))
        return [*played, last]

    async def _call(self, function: Callable[..., T], *arguments: object) -> T:
        key = f"arena_{function.__name__}-{uuid.uuid4().hex}"
        future = self._client.submit(function, *arguments, key=key, workers=[self._address])
        try:
            return cast(T, await future)
        finally:
            future.release()


def _reason(error: Exception) -> AnyText:
    return error.text if isinstance(error, ArenaError) else f"{type(error).__name__}: {error}"
