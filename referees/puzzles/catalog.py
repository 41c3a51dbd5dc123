"""The puzzles by name."""

from typing import Any

from arena.errors import InputError
from arena.messages import msg
from arena.referees.puzzles.base import Puzzle
from arena.referees.puzzles.fatalism import FATALISM
from arena.referees.puzzles.riding_hood import RIDING_HOOD

PUZZLES: dict[str, Puzzle[Any]] = {puzzle.name: puzzle for puzzle in (FATALISM, RIDING_HOOD)}


def find_puzzle(name: str) -> Puzzle[Any]:
    if puzzle := PUZZLES.get(name.lower().replace("_", "-")):
        return puzzle
    raise InputError(
        msg(
            "There is no puzzle called {name!r}. The puzzles: {names}.",
            name=name,
            names=", ".join(PUZZLES),
        )
    )
