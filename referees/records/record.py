"""The record of a game: the replay format, and the source of every output.

Turns are stored in columns, and positions not at all: they are recomputed from the moves. Only a
game whose referee is a program keeps them, in its transcript.
Fields may be added, with defaults. Any other change needs a new VERSION and a migration.
"""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, field

from arena.messages import AnyText
from arena.referees.games.refereed import Transcript
from arena.referees.records.faults import Fault, Status
from arena.referees.records.settings import Settings
from arena.version import __version__

FORMAT = "arena-replay"
VERSION = 1
MAX_TURNS = 100_000
"""More than any built-in game can last. It stops a game whose rules forget to end."""

_VariableName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_]+\Z")]
_VariableValue = Annotated[str, Meta(pattern=r"^[^\x00]*\Z")]


class Turn(NamedTuple):
    number: int
    """From 1, over all players, opening moves included."""
    seat: int
    move: str
    """Empty if the turn ended in a fault, unless a referee program took the move and refused it."""
    seconds: float
    log: str
    fault: Fault | None


class Participant(Struct, frozen=True, kw_only=True):
    """Who sat in a seat, and what running it showed."""

    name: str
    spec: str = ""
    """What to type as BOT, from any folder, to get this bot again."""
    command: tuple[str, ...] = ()
    """What ran. For people to read: arena never runs it from here."""
    digest: str = ""
    parameters: dict[_VariableName, _VariableValue] = field(default_factory=dict)
    """The values of its ARENA_PARAM_ variables, by the rest of their names."""
    uses_files: bool = False
    """Whether it answered in output.txt."""
    starts: int = 0
    """How many times it was started."""
    peak_mb: float = 0.0
    warnings: tuple[str, ...] = ()
    """The English of `warning_messages`, for scripts."""
    warning_messages: tuple[AnyText, ...] = ()

    @property
    def warning_texts(self) -> tuple[AnyText, ...]:
        return self.warning_messages or self.warnings


@dataclass(frozen=True)
class PlayerResult:
    seat: int
    name: str
    score: float
    """An int, unless the game's scores are fractional."""
    rank: int
    status: str
    detail: str


@dataclass(frozen=True)
class Result:
    """How a game ended: the fields of `arena play --json`."""

    game: str
    seed: int
    turns: int
    replay: str | None
    players: tuple[PlayerResult, ...]


class Record(Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    arena: str = __version__
    game: str
    game_version: str
    game_file: str = ""
    """Where a game of the user's own was. For messages: arena never loads it from here."""
    settings: Settings
    worker: str = ""
    """The cluster worker that played it."""

    # A value for each seat.
    players: tuple[Participant, ...]
    scores: tuple[int | float, ...]
    ranks: tuple[int, ...]
    faults: tuple[Fault | None, ...]

    # A value for each turn.
    seats: tuple[int, ...]
    moves: tuple[str, ...]
    micros: tuple[int, ...]
    """The time charged, in microseconds."""
    logs: dict[int, str]
    """By turn number, for the turns that have one."""
    transcript: Transcript | None = None

    @property
    def turns(self) -> int:
        return len(self.moves)

    def turn(self, number: int) -> Turn:
        seat, move = self.seats[number - 1], self.moves[number - 1]
        seconds = self.micros[number - 1] / 1e6
        fault = self.faults[seat]
        fault = fault if fault and fault.turn == number else None
        return Turn(number, seat, move, seconds, self.logs.get(number, ""), fault)

    def asked(self, seat: int) -> list[int]:
        """The turns in which a seat's bot was sent a position: its own, after the opening."""
        turns = [number for number, mover in enumerate(self.seats, 1) if mover == seat]
        return turns[self.settings.opening :]

    def result(self, replay: str | None) -> Result:
        players = tuple(
            PlayerResult(
                seat=seat,
                name=player.name,
                score=self.scores[seat],
                rank=self.ranks[seat],
                status=(fault.status if fault else Status.OK).value,
                detail=str(fault.detail_with_turn) if fault else "",
            )
            for seat, (player, fault) in enumerate(zip(self.players, self.faults, strict=True))
        )
        return Result(self.game, self.settings.seed, self.turns, replay, players)
