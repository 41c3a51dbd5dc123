"""The worked examples under a statement, drawn as boards."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from arena.referees.games.base import Cell
from arena.referees.games.built_in.examples import statement_examples
from arena.referees.games.extended import Rules
from arena.referees.puzzles.base import Puzzle
from arena.translation import tr
from arena.views.colours import seat_colour
from arena.views.screen.puzzle_animation import picture

_ROOM = 200
"""Columns and rows in which no example is cut."""


def game_examples(game: Rules) -> Iterator[RenderableType]:
    """The boards before and after each move, in the characters that a bot reads."""
    for example in statement_examples(game):
        arrow, rows = f"  {example.move} →  ", []
        for row, (before, after) in enumerate(zip(example.before, example.after, strict=True)):
            gap = arrow if row == 1 else " " * len(arrow)
            rows.append(
                Text.assemble("  ", _row(before, game.legend), gap, _row(after, game.legend))
            )
        yield Text("\n").join([Text(tr(example.caption)), *rows])


def puzzle_examples(puzzle: Puzzle[Any]) -> Iterator[RenderableType]:
    """The statement's example at its start, at its first explosion, and at its end."""
    animation = puzzle.animation(puzzle.example())
    first, *between, last = map(animation.scene, animation.moments)
    blasts = [s for s in between if any(sprite.role == "blast" for sprite in s.sprites.values())]
    for scene in (first, *blasts[:1], last):
        yield picture(animation, scene, _ROOM, _ROOM)


def _row(characters: str, legend: Mapping[str, Cell]) -> Text:
    return Text.assemble(*((f" {each}", _style(legend[each])) for each in characters))


def _style(cell: Cell) -> str:
    if cell.seat is None:
        return "dim"
    colour = seat_colour(cell.seat)
    return f"bold reverse {colour}" if cell.cursor else colour
