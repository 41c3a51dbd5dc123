"""A game to play, its outcome, and what an executor must offer to play it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from arena.errors import RefereeError
from arena.messages import AnyText, msg
from arena.referees.programs.building.results import Built
from arena.referees.records.files import pack_record
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings
from arena.tournaments.results.summary import Summary, summarise

if TYPE_CHECKING:
    from arena.referees.programs.program import Program


@dataclass(frozen=True)
class Job:
    """A game to play. A subclass adds whatever its caller needs to file the outcome."""

    settings: Settings
    programs: tuple["Program", ...]
    """In seat order. They must have been built, under these names or any others."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([program.name for program in self.programs])

    def seated(self, builds: Mapping[object, Built]) -> tuple[Built, ...]:
        """The bots as they are to be started. `builds` goes by `build_key`."""
        return tuple([built_as(builds[build_key(each)], each) for each in self.programs])


def build_key(program: "Program") -> object:
    """Equal for programs that one build serves."""
    return program.files_digest, program.recipe


def built_as(built: Built, program: "Program") -> Built:
    return replace(
        built,
        name=program.name,
        spec=program.spec,
        warnings=program.warnings,
        digest=program.digest,
        parameters=program.parameters,
    )


class Attempt(NamedTuple):
    job: Job
    number: int = 1


class Played(Struct, frozen=True):
    summary: Summary
    replay: bytes
    """As `pack_record` gives it."""
    id: int = 0
    """The game's number in its league, once it is stored there."""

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
        """Make programs ready for jobs. Later edits to their files change nothing.

        Another thread may call this while games are played.
        """

    def has_room(self) -> bool:
        """Whether it could take a new game now."""

    def start(self, attempt: Attempt) -> bool:
        """Take a game, or return False if there is no room for it."""

    def wait(self) -> Sequence[Ended]:
        """The attempts that have ended. If there are none, it waits briefly for one."""

    def may_retry(self, failure: Unplayed) -> bool:
        """Whether another try at the game could go better."""
