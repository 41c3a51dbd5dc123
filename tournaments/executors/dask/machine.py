"""One Dask worker, as the coordinator sees it."""

import asyncio
import pkgutil
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from arena.errors import ArenaError
from arena.referees.programs.building.built import Built
from arena.referees.programs.program import Program
from arena.referees.programs.serialise import pack
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Attempt, Job, Played, Unbuilt, Unplayed
from arena.tournaments.executors.dask import tasks
from arena.tournaments.executors.worker import Order, Rules
from arena.version import __version__

VERSION_NAME = "arena.version:__version__"
"""Looked up through the standard library, so that any version of arena, or none, can answer."""

T = TypeVar("T")


@dataclass(frozen=True)
class Cargo:
    """What every worker is sent before it plays."""

    rules: Rules
    source: bytes | None
    """The game's file, if it has one."""
    settings: Settings
    programs: Mapping[str, Program]
    """By name."""


class Machine:
    """Starts preparing itself when made. Every task is tied to it, so none is run elsewhere."""

    def __init__(self, client: Any, address: str, threads: int, cargo: Cargo) -> None:
        self.name, self.slots = address, threads
        self.problem = ""
        """Why it is left out, if it is."""
        self.failing = False
        """Whether its last game could not be played."""
        self.builds: dict[str, Built | Unbuilt] = {}
        """By digest."""
        self.games: dict[asyncio.Task[Played | Unplayed], Attempt] = {}
        self._client, self._address, self._cargo, self._rules = client, address, cargo, cargo.rules
        self.preparing = asyncio.create_task(self._prepare())

    def built(self, name: str) -> Built | Unbuilt:
        program = self._cargo.programs[name]
        built = self.builds[program.digest]
        if isinstance(built, Unbuilt):
            return built
        return replace(built, name=name, spec=program.spec, warnings=program.warnings)

    def start(self, attempt: Attempt) -> None:
        self.games[asyncio.create_task(self._play(attempt.job))] = attempt

    def abandon(self) -> None:
        for task in (self.preparing, *self.games):
            task.cancel()

    async def _prepare(self) -> None:
        cargo = self._cargo
        try:
            version = await self._call(pkgutil.resolve_name, VERSION_NAME)
            if version != __version__:
                self.problem = f"It has arena {version}, and this is {__version__}."
                return
            self.name, cores, self._rules = await self._call(
                tasks.join, cargo.rules, cargo.source, cargo.settings.sandbox
            )
            self.slots = min(self.slots, cores)
            for program in cargo.programs.values():
                if program.digest not in self.builds:
                    built = await self._call(tasks.install, pack(program), cargo.settings)
                    self.builds[program.digest] = built
        except ModuleNotFoundError as error:
            self.problem = f"arena isn't installed there: {error}."
        except Exception as error:
            self.problem = _reason(error)

    async def _play(self, job: Job) -> Played | Unplayed:
        bots = tuple(cast(Built, self.built(name)) for name in job.bots)
        try:
            outcome = await self._call(
                tasks.play, Order(self._rules, job.settings, bots, self.name)
            )
        except Exception as error:
            outcome = Unplayed(_reason(error))
        self.failing = isinstance(outcome, Unplayed)
        if isinstance(outcome, Played):
            return outcome
        return Unplayed(f"On {self.name}: {outcome.reason}")

    async def _call(self, function: Callable[..., T], *arguments: object) -> T:
        key = f"arena_{function.__name__}-{uuid.uuid4().hex}"
        future = self._client.submit(function, *arguments, key=key, workers=[self._address])
        try:
            return cast(T, await future)
        finally:
            future.release()


def _reason(error: Exception) -> str:
    return str(error) if isinstance(error, ArenaError) else f"{type(error).__name__}: {error}"
