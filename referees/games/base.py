"""The interface that every game implements.

A subclass is a game, described by its class attributes; an instance is one game in progress.
The referee asks it whose turn it is, sends that seat the position, and plays the reply. It does
no I/O and knows no clock, so the same moves always give the same game: a replay keeps only those.
Its optional parts are in `extended.py`.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, ClassVar

Option = bool | int | float | str


class IllegalMove(Exception):
    """Raised by `Game.play`, before it changes anything, for a move that the rules forbid."""


class UnreadableMove(Exception):
    """Raised by `Game.play`, before it changes anything, for a line that is no move at all."""


class Effect(Enum):
    """What made a move notable. The viewer can jump to such turns."""

    CAPTURE = "capture"
    IGNORED = "ignored"


@dataclass(frozen=True, kw_only=True)
class Cell:
    """How views draw one character of a board."""

    seat: int | None = None
    """Whose colour it has, or None for an empty cell."""
    cursor: bool = False
    """Whether the player stands here."""
    text: str = ""
    """A character to write on it."""


PLAIN_TEXT: Mapping[str, Cell] = {}
"""This very object, as a legend, has views show the board as lines of text and not as cells."""
MAX_ROWS, MAX_COLUMNS = 100, 120
"""What a board of somebody's text is cut to. A bot is sent its whole position."""


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What is settled before the first move."""

    seats: int
    size: tuple[int, int] | None = None
    """Rows and columns, in a game that has a `size`."""
    seed: int = 0
    """The only source of chance that a game may use."""
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """A value for each of the game's `default_options`."""
    sandbox: bool = field(default=False, repr=False, compare=False)
    """Whether a referee that is a program runs in the sandbox."""


class Game(ABC):
    """A turn-based game on a grid. The subclass's docstring is what `arena rules` prints."""

    name: ClassVar[str]
    seats: ClassVar[Sequence[int]] = (2,)
    """The numbers of players that it allows."""
    size: ClassVar[tuple[int, int] | None] = None
    """The default rows and columns, in a game that lets `--size` choose."""
    sides: ClassVar[range] = range(2, 101)
    """The lengths that `--size` may give a side."""
    time: ClassVar[str] = "1"
    """The default time control, written as for `--time`."""
    memory: ClassVar[int] = 256
    """The default memory limit, in MB."""
    letters: ClassVar[str] = ""
    """The moves, if each is one letter. Otherwise a move is a whole line."""
    one_shot: ClassVar[bool] = False
    """Whether a bot may exit after each move, and may use input.txt and output.txt."""
    adds_scores: ClassVar[bool] = False
    """Whether a league adds up scores, rather than 1, ½ or 0 points a game."""
    legend: ClassVar[Mapping[str, Cell]] = {}
    """How to draw the characters of `board()`. Any other is drawn as itself."""
    revision: ClassVar[int] = 1
    """Raised when the rules change, so that a league plays its games again."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.to_move: int | None = 0
        """The seat whose turn it is, or None once the game is over."""
        self._offender: int | None = None

    @abstractmethod
    def position(self) -> str:
        """The text that the seat to move is sent, with a newline after each line."""

    @abstractmethod
    def legal_moves(self) -> Sequence[str]:
        """Moves that a random opening may draw: at least one, always in the same order."""

    @abstractmethod
    def play(self, move: str) -> Effect | None:
        """Make a move for the seat to move, and update `to_move`."""

    @abstractmethod
    def scores(self) -> Sequence[float]:
        """Each seat's score now. Higher is better."""

    @abstractmethod
    def board(self) -> Sequence[str]:
        """What a spectator sees: rows of equal length, a character a cell."""

    def forfeit(self) -> None:
        """The seat to move has faulted. By default the game ends, and that seat comes last."""
        self._offender, self.to_move = self.to_move, None

    def ranks(self) -> Sequence[int]:
        """Each seat's place, from 1. Ties share a place."""
        return rank_seats(self.scores(), {self._offender})


def rank_seats(merits: Sequence[float], offenders: Container[int | None]) -> list[int]:
    """Places from the highest merit down, with the offenders sharing the last."""
    merits = [-math.inf if seat in offenders else merit for seat, merit in enumerate(merits)]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def is_score(value: object) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def is_solo(game: type[Game]) -> bool:
    return max(game.seats) == 1


def text_board(text: str) -> list[str]:
    """Any text as equal rows of printable characters."""
    lines = re.sub(r"\x1b\[[\d;]*m", "", text).expandtabs().rstrip().splitlines()
    rows = [
        line[start : start + MAX_COLUMNS]
        for line in map(_printable, lines[:MAX_ROWS])
        for start in range(0, len(line) or 1, MAX_COLUMNS)
    ][:MAX_ROWS] or [""]
    width = max(1, *map(len, rows))
    return [row.ljust(width) for row in rows]


def _printable(line: str) -> str:
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)
