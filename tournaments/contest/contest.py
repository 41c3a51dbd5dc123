"""A contest as its server and the commands see it: who may do what.

Threads may share a `Contest`. A method that takes `who`, here or in `people`, `uploads` and
`practice`, raises a `Refusal` unless that person is allowed, and gives them nothing of another's.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from arena.errors import InputError
from arena.messages import AnyText
from arena.referees.programs.building import cache
from arena.tournaments.contest.cached import Cached
from arena.tournaments.contest.failures import Failure
from arena.tournaments.contest.games.history import Wanted
from arena.tournaments.contest.games.results import RatingPoint, Results, Shown, Standings
from arena.tournaments.contest.games.rows import GameRow
from arena.tournaments.contest.people.actions import People
from arena.tournaments.contest.people.who import Who
from arena.tournaments.contest.practice.actions import Practice
from arena.tournaments.contest.queue.serving import QueueState, Serving
from arena.tournaments.contest.refusals import Refusal
from arena.tournaments.contest.state import State
from arena.tournaments.contest.uploads.actions import Uploads
from arena.tournaments.contest.uploads.exposure import refuse_if_exposed
from arena.tournaments.league.redo import redo_games
from arena.tournaments.league.run import writable_store
from arena.tournaments.league.settings import editing
from arena.tournaments.league.settings.config import Config
from arena.tournaments.league.settings.deadline import parse_deadline
from arena.tournaments.league.settings.reading import read_config

T = TypeVar("T")

_ADDRESS = "address"


@contextmanager
def serve_contest(
    folder: Path,
    *,
    sandbox: bool,
    jobs: int | None = None,
    cluster: str | None = None,
    tell: Callable[[AnyText], None] = lambda text: None,
) -> Iterator["Contest"]:
    """A contest whose uploads are checked, and whose games are played, until the block ends."""
    read_config(folder)  # A folder that is no league is refused before anything is written in it.
    if sandbox:
        refuse_if_exposed(folder)
    cache.trim()
    with (
        writable_store(folder),  # for its lock
        Contest(folder, sandbox=sandbox, tell=tell) as contest,
    ):
        contest._state.database.log_ahead()
        with Serving(contest._state, contest._results, jobs, cluster) as contest._serving:
            yield contest


class Contest:
    def __init__(
        self, folder: Path, *, sandbox: bool, tell: Callable[[AnyText], None] = lambda text: None
    ) -> None:
        self.folder = folder
        self._state = state = State(folder, sandbox=sandbox, tell=tell)
        self._results = results = Results(state)
        self._serving: Serving | None = None
        self.people = People(state, results)
        self.uploads = Uploads(state, results, self.people)
        self.practice = Practice(state, results, self.people)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._state.scanner.close()
        self._state.database.__exit__()

    @property
    def config(self) -> Config:
        return self._state.config

    @property
    def closed(self) -> bool:
        return self._state.closed

    @property
    def changes(self) -> int:
        """A number that moves on whenever anything that is shown may have changed."""
        return self.closed + self._state.changes * 2

    @property
    def address(self) -> str:
        """Where the contest was last served, if it has been."""
        return self._state.database.setting(_ADDRESS)

    def set_address(self, url: str) -> None:
        with self._state.failures.caught():  # A full disk must not keep the table from being shown.
            self._state.database.set(_ADDRESS, url.rstrip("/"))

    # The table and its games

    def standings(self) -> Standings:
        return self._results.standings()

    @property
    def table_is_kept_ready(self) -> bool:
        """A large table is renewed in the background. A small one is made by whoever asks."""
        return self._results.is_large()

    def made_from_table(self, make: Callable[[Standings], T]) -> Cached[T]:
        """What `make` gives, kept until the table changes."""
        return Cached(lambda: make(self.standings()), self.standings, self._results.is_large)

    def ratings(self, name: str) -> list[RatingPoint]:
        return self._results.ratings(name)

    def games_document(self) -> bytes:
        return self._results.games_document()

    def games(
        self,
        name: str | None = None,
        version: int | None = None,
        *,
        faults: bool = False,
        before: int | None = None,
        limit: int = 50,
    ) -> list[GameRow]:
        """Newest first, with those of earlier versions."""
        return self._results.games(Wanted(name, version, faults, before, limit))

    def replay(self, who: Who, id: int) -> Shown:
        return self._results.replay(who, id)

    def redo(
        self, who: Who, *, ids: Collection[int] = (), bot: str | None = None, faults: bool = False
    ) -> int:
        who.need_host()
        with _as_refusal():
            redone = redo_games(self.folder, ids=ids, bot=bot, faults=faults)
        self._state.redone()
        return len(redone)

    # The host

    def queue(self) -> QueueState:
        games, table = self._serving and self._serving.games, self.standings().table
        return QueueState(
            paused=self._state.paused,
            checks=len(self._state.versions.unsettled()),
            challenges=len(self._state.challenges.unplayed()),
            games=max(0, table.scheduled - table.games),
            playing=games.playing() if games else [],
            slots=games.slots if games else 0,
        )

    def failures(self, who: Who) -> list[Failure]:
        who.need_host()
        return self._state.failures.latest()

    def pause(self, who: Who, paused: bool) -> None:
        who.need_host()
        self._state.pause(paused)

    def set_deadline(self, who: Who, text: str | None) -> None:
        who.need_host()
        text = (text or "").strip()
        if text:
            with _as_refusal():
                parse_deadline(text)
        with self._state.editing:
            editing.set_deadline(self.folder, text)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Refusal(error.text) from error
