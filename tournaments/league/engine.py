"""The league engine: it builds a roster, enters it in the store, and plays and stores games.

Its caller gives only the order of the jobs. `league run` takes the missing games as they are
scheduled, a contest takes challenges first, `compare` stops at its verdict, and `tune` and `review`
make jobs of their own, which are played but not stored.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import filelock
from msgspec.structs import replace

from arena.errors import InputError, RefereeError, os_reason
from arena.messages import AnyText, msg
from arena.referees.games.extended import Rules
from arena.referees.games.problem_task import problem_of
from arena.referees.process.system import usable_cores
from arena.referees.programs.program import Program
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Executor, Job, Played, Unbuilt, Unplayed, build_key
from arena.tournaments.executors.dispatcher import dispatch
from arena.tournaments.executors.local import Pool
from arena.tournaments.league.entrants import labelled
from arena.tournaments.league.league import League
from arena.tournaments.league.roster import Roster
from arena.tournaments.league.settings import Config
from arena.tournaments.league.store import Store
from arena.tournaments.systems.base import Fixture

LOCK = ".lock"

J = TypeVar("J", bound=Job)


class LeagueBusy(InputError):
    """Another process holds the league's lock."""


@dataclass(frozen=True)
class LeagueJob(Job):
    fixture: Fixture
    league: League
    """As it was when the game began. Its bots may have newer versions by the end."""


class Engine(ExitStack):
    """It serves one game under one set of limits. Use it in a `with` block.

    With no folder, its store is temporary. To write in a folder, the caller must hold its
    `league_lock`. `tell` is given news of a cluster's workers.
    """

    league: League
    """Set by `enter`."""

    def __init__(
        self,
        folder: Path | None,
        game: Rules,
        settings: Settings,
        *,
        jobs: int | None,
        cluster: str | None = None,
        tell: Callable[[AnyText], None] = lambda news: None,
        write: bool = True,
    ) -> None:
        super().__init__()
        self._folder, self._write = folder, write
        self._built: set[object] = set()
        self._judges = bool(problem_of(game))
        self._programs: dict[str, Program] = {}
        self._executor = self.enter_context(_open_executor(game, settings, jobs, cluster, tell))

    @property
    def slots(self) -> int:
        """How many games it plays at once."""
        return self._executor.slots

    @cached_property
    def store(self) -> Store:
        return self.enter_context(Store(self._folder, write=self._write))

    def build(self, programs: Sequence[Program]) -> dict[str, AnyText]:
        """Build those that aren't yet. Returns why each that fails does, by its name.

        Another thread may call this while games are played.
        """
        if self._judges:  # The judge builds a solution, and one that fails to build gets no points.
            self._executor.build([])
            return {}
        new = [program for program in programs if build_key(program) not in self._built]
        problems = {}
        for program, built in zip(new, self._executor.build(new) if new else (), strict=True):
            if isinstance(built, Unbuilt):
                problems[program.name] = built.reason
            else:
                self._built.add(build_key(program))
        return problems

    def build_all(self, programs: Sequence[Program]) -> None:
        """Raises InputError if any of them doesn't build."""
        for problem in self.build(programs).values():
            raise InputError(problem)

    def enter(self, config: Config, roster: Roster, problems: Mapping[str, AnyText] = {}) -> League:
        """Make these the league's entrants. `problems` is what `build` gave for their programs."""
        fixed = config.closing.digests if config.closing else ()
        # A closed table must not lose a row because this machine can no longer build it.
        excused = {each.name for each in roster.entrants if each.digest in fixed} & problems.keys()
        entrants = [
            entrant._replace(problem=entrant.problem or problems.get(entrant.name, ""))
            if entrant.name not in excused
            else entrant
            for entrant in labelled(roster.entrants, self.store.entrants())
        ]
        if self._write:
            self.store.keep_programs(roster.programs)
            self.store.enter(entrants)
        self.league = League(config, entrants, self.store)
        if self._write:
            self.store.keep_draw(self.league.draw)
        if excused and self.league.table().provisional:
            raise RefereeError(problems[min(excused)])
        programs = {program.name: program for program in roster.programs}
        self._programs = {each.label: programs[each.name] for each in self.league.playing}
        return self.league

    def job(self, fixture: Fixture) -> LeagueJob:
        programs = tuple([self._programs[label] for label in fixture.players])
        return LeagueJob(self.league.settings_for(fixture), programs, fixture, self.league)

    def play_missing(
        self, most_rounds: float = math.inf
    ) -> Iterator[tuple[LeagueJob, Played | Unplayed]]:
        """Play the games that the league lacks, in the order of its schedule, to its last round."""
        league, games = self.league, 0
        while league.rounds <= most_rounds and games < league.planned:
            games = league.planned
            jobs = (fixture and self.job(fixture) for fixture in league.unplayed())
            yield from self.play(partial(next, jobs, None))
            league.reschedule()

    def play(
        self,
        next_job: Callable[[], J | None],
        keep_waiting: Callable[[], bool] = lambda: False,
        watch: Callable[[], None] = lambda: None,
        before_storing: Callable[[J, Played], Played] = lambda job, played: played,
    ) -> Iterator[tuple[J, Played | Unplayed]]:
        """As `dispatch`. A `LeagueJob`'s game is in the store by the time it is yielded."""
        for job, outcome in dispatch(self._executor, next_job, keep_waiting, watch):
            if isinstance(outcome, Played):
                outcome = before_storing(job, outcome)
                if isinstance(job, LeagueJob):
                    outcome = replace(outcome, id=job.league.add(job.fixture, outcome))
            yield job, outcome


@contextmanager
def league_lock(folder: Path) -> Iterator[None]:
    """Only one process at a time may add games to a league. The lock ends with its process."""
    with ExitStack() as stack:
        try:
            stack.enter_context(
                filelock.FileLock(folder / LOCK, blocking=False, thread_local=False)
            )
        except filelock.Timeout:
            raise LeagueBusy(
                msg(
                    "The league in {folder} is already being run. `arena league table` shows"
                    " how it stands.",
                    folder=folder,
                )
            ) from None
        except OSError as error:
            raise RefereeError(
                msg("Can't write to {folder}: {why}.", folder=folder, why=os_reason(error))
            ) from error
        yield


def _open_executor(
    game: Rules,
    settings: Settings,
    jobs: int | None,
    cluster: str | None,
    tell: Callable[[AnyText], None],
) -> AbstractContextManager[Executor]:
    if cluster is None:
        return Pool(game, settings, jobs or usable_cores())
    if jobs:
        raise InputError(
            msg("-j doesn't apply to a cluster: give `dask worker` --nthreads instead.")
        )
    if not find_spec("distributed"):
        raise InputError(
            msg("--cluster needs Dask. In arena's clone, install it with: pip install '.[cluster]'")
        )
    from arena.tournaments.executors.dask.cluster import Cluster

    return Cluster(cluster, game, settings, tell)
