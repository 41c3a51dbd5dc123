"""A problem, whatever format it came in."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from arena.messages import AnyText
from arena.referees.judge.comparers import Comparer, WordComparer
from arena.referees.judge.problems.sources import Source
from arena.referees.judge.verdicts import ANY, Group
from arena.referees.programs.program import Program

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
    """Why the answer may be wrong, if the problem's solver gets another."""
    hint: str = ""
    """The author's advice for whoever fails it."""
    generation: Generation | None = None
    """What makes the input, if that file doesn't exist."""
    arguments: tuple[str, ...] = ()
    files: Path | None = None
    """A folder whose files the solution finds in its own."""
    comparer: Comparer = field(default=WordComparer(as_text=True))
    checker_arguments: tuple[str, ...] = ()
    worth: float | None = None
    """The points for passing it, unless the checker gives its own."""
    failing_points: float = 0.0
    earns: bool = True
    """False if only its group as a whole earns points."""
    marked_as_sample: bool = False

    @property
    def is_sample(self) -> bool:
        """Whether the statement shows it."""
        return self.marked_as_sample or bool(re.match("(?i)sample|example|пример", self.name))


def written_test(usual: Test, name: str, stem: Path, input: str, answer: str) -> Test:
    """A test like `usual`, whose texts are written to `stem` with .in and with .ans."""
    test = replace(usual, name=name, input=stem.with_suffix(".in"), answer=stem.with_suffix(".ans"))
    test.input.write_bytes(input.encode())
    stem.with_suffix(".ans").write_bytes(answer.encode())
    return test


class IoFiles(NamedTuple):
    """Where a solution reads and writes. An empty name stands for stdin or stdout."""

    input: str = ""
    output: str = ""
    streams_too: bool = False


EITHER = IoFiles("input.txt", "output.txt", streams_too=True)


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
class JurySolution:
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
    folder: Path | None = None
    """Where its files are. A puzzle has none."""
    own: Sequence[Test] = ()
    """The problem's own tests, kept here when `--tests` replaces `tests`."""
    usual_test: Test = field(default=Test("", Path()))
    """Its settings are given to the tests of `--tests` and `stress`."""
    notes: Sequence[AnyText] = ()
    """What the user should know about how it was read."""
    read_tests: Callable[[Path, list[AnyText]], Sequence[Test]] | None = None
    """Reads the folder of `--tests` and adds to the notes, if the problem checks its inputs."""
    exact_tests: bool = False
    """Whether solutions get the tests byte for byte, even with a BOM or CRLF."""

    seconds: float | Timing = 1.0
    memory: int = 256
    output_mb: int = OUTPUT_MB
    files: IoFiles = EITHER
    admit: Callable[[Program], Program] = lambda program: program
    """Adds the problem's own files to a solution, or raises BuildError to refuse it."""

    checker: Source | None = None
    interactor: Source | None = None
    kattis: bool = False
    """Whether those two follow Kattis's conventions, and not testlib's."""
    validator_sees_solution: bool = False
    """Whether a Kattis validator works among the solution's files, and not among its own."""
    passes: int = 1
    jury_seconds: float = JURY_SECONDS
    jury_memory: int = JURY_MB
    model: Source | None = None
    generators: Sequence[Generation] = ()
    """For `stress`, which adds a seed to the arguments."""

    # The parts that a problem may have as Python code. Inputs and answers are plain text.
    generator: Callable[[int], Iterator[tuple[str, str]]] | None = None
    """From a seed to endless inputs, each with its answer. It stands in for `generators`."""
    shrinker: Callable[[str], Iterator[tuple[str, str]]] | None = None
    """From an input to slightly simpler valid ones, each with its answer."""
    explainer: Callable[[str], Iterator[AnyText]] | None = None
    """From an input to sentences on why its answer is right."""

    groups: Group | None = None
    scored: bool = False
    minimise: bool = False
    strict_points: bool = False
    """Whether a checker's points are capped by a test's worth, and required where it has none."""
    percent_points: bool = False
    """Whether a checker's points are a percentage of the test's."""

    jury_solutions: Sequence[JurySolution] = ()
    unverified: Mapping[str, AnyText] = field(default_factory=dict)
    """Its other solutions, each with the reason why `--verify` leaves it out."""
