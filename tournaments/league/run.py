"""Playing a league's missing games. Only this process writes the store."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

import filelock

from arena.errors import InputError, RefereeError
from arena.referees.process.linux.cores import usable_cores
from arena.referees.programs.building.built import Built
from arena.tournaments.executors.base import Executor, Job, Played, Unplayed
from arena.tournaments.executors.local import Pool
from arena.tournaments.league import store
from arena.tournaments.league.config import Config
from arena.tournaments.league.league import CountedGame, League
from arena.tournaments.league.renames import Entrant, labelled
from arena.tournaments.league.roster import Roster
from arena.tournaments.league.store import Store

LOCK = ".lock"


def open_executor(
    config: Config, jobs: int | None, cluster: str | None, tell: Callable[[str], None]
) -> AbstractContextManager[Executor]:
    """`tell` is given what the person should know about a cluster's workers."""
    if cluster is None:
        return Pool(config.game, config.settings, jobs or usable_cores())
    if jobs:
        raise InputError("-j doesn't apply to a cluster: give `dask worker` --nthreads instead.")
    if not find_spec("distributed"):
        raise InputError(
            "--cluster needs Dask. In arena's clone, install it with: pip install '.[cluster]'"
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
                f"The league in {folder} is already being run. `arena league table` shows how it"
                " stands."
            ) from None
        except OSError as error:
            raise RefereeError(f"Can't write to {folder}: {error.strerror}.") from error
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


def play_missing(
    league: League, executor: Executor
) -> Iterator[tuple[Job, CountedGame | Unplayed]]:
    """Each game is in the store by the time it is yielded."""
    for job, outcome in executor.play(league.missing()):
        yield job, league.add(job, outcome) if isinstance(outcome, Played) else outcome
