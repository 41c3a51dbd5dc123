"""A puzzle or a problem, in the place of a league's game: one seat, and no moves.

The judge does the rest. A league keeps the `ProblemFacts`, so its pages never open the problem.
"""

from functools import lru_cache
from typing import ClassVar

from msgspec import Struct

from arena.messages import AnyText
from arena.referees.games.extended import ExtendedGame, Rules


class Sample(Struct, frozen=True):
    input: str
    answer: str
    explanation: tuple[AnyText, ...] = ()


class ProblemFacts(Struct, frozen=True, kw_only=True):
    """Part of fixed.json's format. Fields may be added, with defaults."""

    name: str
    version: str
    """A hash of all that a verdict depends on."""
    stamp: str
    """Changes with any of its files, the statement too."""
    seconds: float
    memory: int
    lower_is_better: bool
    statement: AnyText
    """Markdown, with its pictures in it."""
    pdf: bytes
    samples: tuple[Sample, ...]
    input_file: str
    output_file: str
    """Empty where the standard stream will do."""


class ProblemTask(ExtendedGame):
    seats = (1,)
    facts: ClassVar[ProblemFacts]
    spec: ClassVar[str]
    """A puzzle's name, or the problem's whole path."""
    secret: ClassVar[str]
    """Behind a puzzle's extra tests."""


@lru_cache(32)
def problem_task(spec: str, facts: ProblemFacts, secret: str = "") -> Rules:
    attributes = {
        "name": facts.name,
        "revision": facts.version,
        "time": f"{facts.seconds:g}",
        "memory": facts.memory,
        "lower_is_better": facts.lower_is_better,
        "facts": facts,
        "spec": spec,
        "secret": secret,
    }
    return type(ProblemTask.__name__, (ProblemTask,), attributes)


def problem_of(game: Rules) -> type[ProblemTask] | None:
    return game if issubclass(game, ProblemTask) else None
