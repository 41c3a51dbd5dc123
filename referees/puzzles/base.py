"""What a puzzle supplies. `solve`, `judge` and `stress` know a puzzle by this alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, NamedTuple, TypeVar

from arena.messages import AnyText, joined, msg
from arena.referees.puzzles.grid import Cell, Grid
from arena.referees.puzzles.input_lines import Lines

Case = TypeVar("Case")
"""One input of a puzzle, parsed."""

Role = Literal["hero", "foe", "path", "beam", "blast", "goal"]


class Sprite(NamedTuple):
    role: Role
    symbol: str
    """Two columns wide, which makes a cell look square."""


class Scene(NamedTuple):
    caption: AnyText
    sprites: Mapping[Cell, Sprite]
    focus: Cell
    """What to keep in view when the board is larger than the screen."""


class Animation(NamedTuple):
    """What a view needs to animate a case. Scenes are made on demand, as a view may skip some."""

    grid: Grid
    legend: Mapping[Sprite, AnyText]
    moments: Sequence[int]
    scene: Callable[[int], Scene]


@dataclass(frozen=True, kw_only=True)
class Puzzle(Generic[Case]):
    name: str
    statement: str
    """Markdown for `tr`. Its first line is a summary, and its block of code an example's input."""
    seconds: float = 1.0
    memory: int = 256

    parse: Callable[[Lines], Case]
    """Raises InputError, with the line and the cause."""
    write: Callable[[Case], str]
    """The clean text that solutions get."""
    excess: Callable[[Case], list[AnyText]]
    """Each way in which a case is larger than the statement allows."""

    solve: Callable[[Case], int]
    explain: Callable[[Case], Iterator[AnyText]]
    animation: Callable[[Case], Animation]

    is_fair: Callable[[Case], bool]
    """Whether a case is valid, keeps the statement's promises and depends on no ruling."""
    tests: Callable[[], Iterator[tuple[str, Case]]]
    """The built-in tests by name, easiest first: fair, and always the same."""
    draw: Callable[[Random, int], Case]
    """A fair random case whose sides are about the given length at most."""
    simpler: Callable[[Case], Iterator[Case]]
    """Slightly simpler cases, fair or not. No case can be simplified for ever."""

    def read(self, text: str, origin: str) -> tuple[Case, AnyText]:
        """The case in a file's text, and a note if it is past the statement's limits."""
        case = self.parse(Lines(text, origin))
        excess = joined(*self.excess(case), by="; ")
        return case, excess and msg(
            "Note: {origin} is larger than the statement allows: {excess}.",
            origin=origin,
            excess=excess,
        )

    def example(self) -> Case:
        return self.parse(Lines(self.statement.split("```")[1], self.name))


def beyond(*amounts: tuple[int, int, AnyText]) -> list[AnyText]:
    """A phrase for each (amount, limit, plural noun) that is over its limit."""
    return [
        msg("{n:,} {things}, not {limit:,} at most", n=n, things=noun, limit=limit)
        for n, limit, noun in amounts
        if n > limit
    ]
