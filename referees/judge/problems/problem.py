"""A problem, whatever format it came in."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from arena.messages import AnyText
from arena.referees.judge.grading.scoring import Group
from arena.referees.judge.grading.verdicts import ANY
from arena.referees.judge.grading.words import Comparison
from arena.referees.judge.problems.sources import Source
from arena.referees.programs.program import Program
from arena.referees.puzzles.base import Puzzle

OUTPUT_MB = 256
JURY_SECONDS, JURY_MB = 30.0, 2048


class Generation(NamedTuple):
    """One run of a generator."""

    source: Source
    arguments: tuple[str, ...] = ()
    file: str = ""
    """Where it leaves the input, if not on stdout."""


@dataclass(frozen=True, slots=True)
class Test:
    name: str
    input: Path
    answer: Path | None = None
    doubt: AnyText = ""
    """A sentence that says so, if the answer from a file differs from a puzzle's solver's."""
    hint: str = ""
    """The author's advice for whoever fails it."""
    generation: Generation | None = None
    """What makes the input, if that file doesn't exist."""
    arguments: tuple[str, ...] = ()
    files: Path | None = None
    """A folder whose files the solution finds in its own."""
    comparison: Comparison = field(default=Comparison(skip_bom=True))
    checker_arguments: tuple[str, ...] = ()
    worth: float | None = None
    """The points for passing it, unless the checker gives its own."""
    failing_points: float = 0.0
    earns: bool = True
    """False if only its group as a whole earns points."""


class Files(NamedTuple):
    """Where a solution reads and writes. An empty name stands for stdin or stdout."""

    input: str = ""
    output: str = ""
    streams_too: bool = False


EITHER = Files("input.txt", "output.txt", streams_too=True)


@dataclass(frozen=True, kw_only=True)
class Rule:
    """What a package demands of one of its solutions."""

    permitted: frozenset[str] = ANY
    required: frozenset[str] = ANY
    """At least one test must get one of these."""
    tests: re.Pattern[str] | None = None
    """The tests and groups that it is about, if not all."""
    points: tuple[float, float] | None = None
    message: str = ""
    """What the checker must tell the jury on some test."""
    sets_time: bool = False
    """Whether the time limit must leave room for the solution on these tests."""

    def covers(self, test: str) -> bool:
        return not self.tests or bool(self.tests.match(test))


@dataclass(frozen=True, kw_only=True)
class Example:
    """One of a package's own solutions."""

    source: Source
    expected: str
    """A verdict, or a word such as `rejected` for several."""
    rules: Sequence[Rule] = ()
    overall: frozenset[str] = frozenset()
    """Verdicts for the whole problem that are enough, whatever the rules say."""
    partial: bool = False
    """Whether it must score less than the most."""


class Timing(NamedTuple):
    """How to derive a time limit from the slowest solution that must be in time."""

    multiplier: float = 2.0
    resolution: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Problem:
    name: str
    tests: Sequence[Test]
    own: Sequence[Test] = ()
    """The package's tests, if `--tests` has replaced them."""
    usual_test: Test = field(default=Test("", Path()))
    """Its settings are given to the tests of `--tests` and `stress`."""
    notes: Sequence[AnyText] = ()
    """What the user should know about how it was read."""
    puzzle: Puzzle[Any] | None = None

    seconds: float | Timing = 1.0
    startup: float | None = None
    memory: int = 256
    output_mb: int = OUTPUT_MB
    files: Files = EITHER
    admit: Callable[[Program], Program] = lambda program: program
    """Adds the problem's own files to a solution, or raises BuildError to refuse it."""

    checker: Source | None = None
    interactor: Source | None = None
    kattis: bool = False
    """Whether those two follow Kattis's conventions, and not testlib's."""
    passes: int = 1
    jury_seconds: float = JURY_SECONDS
    jury_memory: int = JURY_MB
    model: Source | None = None
    generators: Sequence[Generation] = ()
    """For `stress`, which adds a seed to the arguments."""

    groups: Group | None = None
    scored: bool = False
    minimise: bool = False
    strict_points: bool = False
    """Whether a checker may give no more than a test is worth, and must give what isn't known."""
    percent_points: bool = False
    """Whether a checker's points are a percentage of the test's."""

    examples: Sequence[Example] = ()
    unverified: Mapping[str, AnyText] = field(default_factory=dict)
    """Its other solutions, each with the reason why `--verify` leaves it out."""
