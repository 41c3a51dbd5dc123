"""A game to play, its outcome, and what an executor must offer to play it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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

Values = Mapping[str, str]
"""The values of a bot's parameters, by name. One build serves any number of them."""

PREFIX = "ARENA_PARAM_"
PLACEHOLDER = re.compile(r"(?<!\$)\{([A-Za-z_]\w*)\}", re.ASCII)
"""{NAME}, unless it is a shell's ${NAME}."""


def filled(text: str, values: Values) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), text)


def with_values(bot: Built, values: Values) -> Built:
    if not values:
        return bot
    program, *arguments = bot.launch.argv
    variables = {
        PREFIX + spelling: value
        for name, value in values.items()
        for spelling in (name, name.upper())
    }
    launch = replace(
        bot.launch,
        argv=(program, *(filled(word, values) for word in arguments)),
        env=(*bot.launch.env, *variables.items()),
    )
    return replace(bot, spec=filled(bot.spec, values), launch=launch)


if TYPE_CHECKING:
    from arena.referees.programs.program import Program


@dataclass(frozen=True)
class Job:
    """A game to play. A subclass adds whatever its caller needs to file the outcome."""

    settings: Settings
    programs: tuple["Program", ...]
    """In seat order. They must have been built, under these names or any others."""
    parameters: tuple[Values, ...] = field(default=(), kw_only=True, hash=False)
    """Values for each seat's bot, or none at all."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([program.name for program in self.programs])

    def seated(self, builds: Mapping[object, Built]) -> tuple[Built, ...]:
        """The bots as they are to be started. `builds` goes by `build_key`."""
        bots = tuple([built_as(builds[build_key(each)], each) for each in self.programs])
        return tuple(map(with_values, bots, self.parameters)) if self.parameters else bots


def build_key(program: "Program") -> object:
    """Equal for programs that one build serves."""
    return program.digest, program.recipe


def built_as(built: Built, program: "Program") -> Built:
    return replace(built, name=program.name, spec=program.spec, warnings=program.warnings)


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
