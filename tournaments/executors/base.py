"""Where games are played: on this machine's cores (`pool.py`) or on a cluster (`cluster.py`)."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct

from arena.referees.programs.building.built import Built
from arena.referees.records.files import encode
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings
from arena.tournaments.results.summary import Summary, summarise
from arena.tournaments.systems.round_robin import Fixture

if TYPE_CHECKING:
    from arena.referees.programs.program import Program

ATTEMPTS = 3
"""How often a run starts a game whose worker dies under it."""


class Job(NamedTuple):
    fixture: Fixture
    settings: Settings
    bots: tuple[str, ...]
    """Their names, in seat order."""


class Attempt(NamedTuple):
    job: Job
    number: int = 1


class Played(Struct, frozen=True):
    summary: Summary
    replay: bytes
    """Compressed with zlib."""

    @classmethod
    def of(cls, record: Record) -> "Played":
        return cls(summarise(record), zlib.compress(encode(record), level=1))


class Unplayed(Struct, frozen=True):
    """arena failed, so the game has no result and nobody is penalised."""

    reason: str
    worker_died: bool = False


class Unbuilt(Struct, frozen=True):
    reason: str


class Executor(Protocol):
    """Made for one game and one set of limits, and used in a `with` block."""

    @property
    def slots(self) -> int:
        """How many games it plays at once."""

    def build(self, programs: Sequence["Program"]) -> Sequence[Built | Unbuilt]:
        """Make programs ready for jobs to name. Later edits to their files change nothing."""

    def play(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Played | Unplayed]]:
        """Each job's outcome, as it comes. Only a few jobs a slot are drawn ahead."""
