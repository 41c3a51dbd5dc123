"""Running a league, as events for the caller to show. Only this process writes the store."""

from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import filelock

from arena.errors import InputError, RefereeError, os_reason
from arena.messages import AnyText, joined, msg
from arena.referees.process.system import usable_cores
from arena.referees.programs.building.results import Built
from arena.tournaments.executors.base import Executor, Job, Played, Unplayed
from arena.tournaments.executors.dispatcher import dispatch
from arena.tournaments.executors.local import Pool
from arena.tournaments.league.entrants.entrant import Entrant, labelled
from arena.tournaments.league.entrants.roster import Roster, read_roster
from arena.tournaments.league.league import CountedGame, League
from arena.tournaments.league.settings.config import Config
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.store import Store
from arena.tournaments.results.standings import Tally
from arena.tournaments.results.table import Table

LOCK = ".lock"


class Planned(NamedTuple):
    """The bots are built, and nothing has been played yet."""

    league: League
    tally: Tally
    """The totals so far. The run keeps them up to date."""
    slots: int

    @property
    def missing(self) -> int:
        return self.league.schedule.games - self.tally.games


class GamePlayed(NamedTuple):
    """The game is already in the store."""

    game: CountedGame
    replay: bytes
    """As `pack_record` gives it."""


class GameFailed(NamedTuple):
    job: Job
    failure: Unplayed


class Finished(NamedTuple):
    league: League
    table: Table


Event = Planned | GamePlayed | GameFailed | Finished


def run_league(
    folder: Path,
    config: Config,
    tell: Callable[[AnyText], None],
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    dry_run: bool = False,
) -> Generator[Event, None, None]:
    """Build the bots and play the missing games. Closing the generator stops the run.

    `tell` is given warnings about the entries, and news of a cluster's workers.
    """
    with Store(folder / store.FILE, write=False) if dry_run else writable_store(folder) as games:
        roster = _read_roster(folder, config, tell)
        with open_executor(config, jobs, cluster, tell) as executor:
            entrants = build_entrants(roster, executor, games)
            if not dry_run:
                games.keep_programs(roster.programs)
                games.enter(entrants)
            league = League(config, entrants, games)
            tally = league.tally()
            plan = Planned(league, tally, executor.slots)
            playing = plan.missing > 0 and not dry_run
            yield plan
            indexes = {name: index for index, name in enumerate(league.names)}
            for event in play_missing(league, executor) if playing else ():
                if isinstance(event, GamePlayed):
                    tally.add([indexes[name] for name in event.game.names], event.game.summary)
                yield event
        # The running tally doesn't recognise repeated games, so the store is read again.
        yield Finished(league, league.table(None if playing else tally))


def play_missing(league: League, executor: Executor) -> Iterator[GamePlayed | GameFailed]:
    """Play and store the games that the league lacks. Its bots must be built on the executor."""
    for job, outcome in dispatch(executor, league.job_source()):
        if isinstance(outcome, Played):
            yield GamePlayed(league.add(job, outcome), outcome.replay)
        else:
            yield GameFailed(job, outcome)


def open_executor(
    config: Config, jobs: int | None, cluster: str | None, tell: Callable[[AnyText], None]
) -> AbstractContextManager[Executor]:
    """`tell` is given what the person should know about a cluster's workers."""
    if cluster is None:
        return Pool(config.game, config.settings, jobs or usable_cores())
    if jobs:
        raise InputError(
            msg("-j doesn't apply to a cluster: give `dask worker` --nthreads instead.")
        )
    if not find_spec("distributed"):
        raise InputError(
            msg("--cluster needs Dask. In arena's clone, install it with: pip install '.[cluster]'")
        )
    from arena.tournaments.executors.dask.cluster import Cluster

    return Cluster(cluster, config.game, config.settings, tell)


@contextmanager
def writable_store(folder: Path) -> Iterator[Store]:
    """The league's store, for one run at a time. The lock ends with its process."""
    with ExitStack() as stack:
        try:
            stack.enter_context(filelock.FileLock(folder / LOCK, blocking=False))
        except filelock.Timeout:
            raise InputError(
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
        yield stack.enter_context(Store(folder / store.FILE, write=True))


def build_entrants(roster: Roster, executor: Executor, games: Store) -> list[Entrant]:
    """The roster, labelled, and with the reason beside each bot that doesn't build."""
    problems = {
        program.name: built.reason
        for program, built in zip(roster.programs, executor.build(roster.programs), strict=True)
        if not isinstance(built, Built)
    }
    return [
        entrant._replace(problem=problems.get(entrant.name, entrant.problem))
        for entrant in labelled(roster.entrants, games.entrants())
    ]


def _read_roster(folder: Path, config: Config, tell: Callable[[AnyText], None]) -> Roster:
    roster = read_roster(folder, config)
    # This refuses a league with too many games before any time is spent on builds.
    config.schedule(program.name for program in roster.programs)
    for remark in roster.remarks:
        tell(remark)
    for program in roster.programs:
        for warning in program.warnings:
            tell(joined(program.name, warning, by=": "))
    return roster
