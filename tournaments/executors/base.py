"""Where games are played: on this machine's cores (`local.py`) or on a cluster (`dask/`)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct

from arena.errors import InputError, RefereeError
from arena.messages import AnyText, msg
from arena.referees.programs.building.results import Built
from arena.referees.records.files import pack_record
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings
from arena.tournaments.executors.parameters import Values, with_values
from arena.tournaments.results.summary import Summary, summarise

if TYPE_CHECKING:
    from arena.referees.programs.program import Program


@dataclass(frozen=True)
class Job:
    """A game to play. A subclass adds whatever its caller needs to file the outcome."""

    settings: Settings
    bots: tuple[str, ...]
    """The names under which they were built, in seat order."""
    parameters: tuple[Values, ...] = field(default=(), kw_only=True, hash=False)
    """Values for each seat's bot, or none at all."""

    def seated(self, built: Callable[[str], Built]) -> tuple[Built, ...]:
        """The bots as they are to be started. `built` looks one up by its name."""
        bots = tuple(map(built, self.bots))
        return tuple(map(with_values, bots, self.parameters)) if self.parameters else bots


class Attempt(NamedTuple):
    job: Job
    number: int = 1


class Played(Struct, frozen=True):
    summary: Summary
    replay: bytes
    """As `pack_record` gives it."""

    @classmethod
    def of(cls, record: Record) -> "Played":
        return cls(summarise(record), pack_record(record))


class Unplayed(Struct, frozen=True):
    """arena failed, so the game has no result and nobody is penalised."""

    reason: AnyText
    worker_died: bool = False

    def error(self) -> RefereeError:
        """For a caller that can't go on without this game."""
        return RefereeError(msg("A game could not be played. {reason}", reason=self.reason))


class Unbuilt(Struct, frozen=True):
    reason: AnyText


Ended = tuple[Attempt, Played | Unplayed | None]
"""An attempt and its outcome, which is None if the game never began."""


class Executor(Protocol):
    """Made for one game and one set of limits. `dispatcher.dispatch` plays jobs on it."""

    @property
    def slots(self) -> int:
        """How many games it plays at once."""

    def build(self, programs: Sequence["Program"]) -> Sequence[Built | Unbuilt]:
        """Make programs ready for jobs to name. Later edits to their files change nothing.

        Another thread may call this while games are played. Give each version its own name.
        """

    def has_room(self) -> bool:
        """Whether it could take a new game now."""

    def start(self, attempt: Attempt) -> bool:
        """Take a game, or return False if there is no room for it."""

    def wait(self) -> Sequence[Ended]:
        """The attempts that have ended. If there are none, it waits briefly for one."""

    def may_retry(self, failure: Unplayed) -> bool:
        """Whether another try at the game could go better."""


def build_all(programs: Sequence["Program"], executor: Executor) -> None:
    """Raises InputError if any of them doesn't build."""
    for built in executor.build(programs):
        if isinstance(built, Unbuilt):
            raise InputError(built.reason)
