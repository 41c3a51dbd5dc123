"""Judging a puzzle's solutions: each test is one run, by the code that runs bots."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from arena.referees.games.time_control import parse_time
from arena.referees.judge.testcases import Test
from arena.referees.process.backend import Backend
from arena.referees.process.launch import Launch
from arena.referees.process.run_once import Outcome, run_once
from arena.referees.process.scratch import MAX_OUTPUT_BYTES
from arena.referees.programs.building.build import BuildError, build
from arena.referees.programs.languages import language_of
from arena.referees.programs.program import Program
from arena.referees.puzzles.base import Puzzle
from arena.referees.records.faults import Status
from arena.referees.records.settings import choose_memory, choose_startup

ACCEPTED, WRONG_ANSWER, BUILD_ERROR = "accepted", "wrong-answer", "build-error"
DEBUG_SLOWDOWN = 100
"""More than the run-time checks of `--debug` cost an ordinary C++ program."""


@dataclass(frozen=True)
class Limits:
    seconds: float
    checked_seconds: float
    """For a native program that is built with run-time checks."""
    startup: float
    memory: int | None
    debug: bool
    sandbox: bool


def choose_limits(
    puzzle: Puzzle[Any],
    *,
    time: str | None,
    startup: float | None,
    memory: int | None,
    debug: bool,
    sandbox: bool,
) -> Limits:
    seconds = puzzle.seconds if time is None else parse_time(time).seconds
    checked = seconds * DEBUG_SLOWDOWN if debug and time is None else seconds
    memory = choose_memory(memory, puzzle.memory)
    return Limits(
        seconds, checked, choose_startup(startup), None if debug else memory, debug, sandbox
    )


@dataclass(frozen=True)
class Solution:
    launch: Launch
    seconds: float


@dataclass(frozen=True)
class Trial:
    """One solution on one test."""

    test: Test
    verdict: str
    """`accepted`, `wrong-answer`, or a fault's status."""
    detail: str
    got: str
    log: str
    seconds: float
    peak_mb: float

    @property
    def passed(self) -> bool:
        return self.verdict == ACCEPTED


@dataclass(frozen=True)
class Judgement:
    name: str
    trials: Sequence[Trial] = ()
    build_error: str = ""

    @property
    def failure(self) -> Trial | None:
        return next((trial for trial in self.trials if not trial.passed), None)

    @property
    def verdict(self) -> str:
        if self.build_error:
            return BUILD_ERROR
        return self.failure.verdict if self.failure else ACCEPTED


class Judge:
    def __init__(self, limits: Limits, backend: Backend) -> None:
        self._limits, self._backend = limits, backend

    def build(self, program: Program) -> Solution:
        limits = self._limits
        built = build(program, self._backend, debug=limits.debug, sandbox=limits.sandbox)
        language = language_of(program.recipe.main)
        native = language and not language.run
        return Solution(built.launch, limits.checked_seconds if native else limits.seconds)

    def build_all(self, programs: Sequence[Program]) -> Iterator[Solution | BuildError]:
        """A compile error is that solution's verdict, and doesn't stop the others."""
        for program in programs:
            try:
                yield self.build(program)
            except BuildError as error:
                yield error

    def run(self, solution: Solution, test: Test) -> Trial:
        outcome = run_once(
            solution.launch,
            self._backend,
            seconds=solution.seconds,
            startup=self._limits.startup,
            memory_mb=self._limits.memory,
            sandbox=self._limits.sandbox,
            stdin=test.input.encode(),
            offer_files=True,
        )
        output = _output(outcome)
        got = output.decode("utf-8-sig", "replace").strip()
        if outcome.status is not Status.OK:
            verdict, detail = str(outcome.status), self._fault(outcome, solution)
        elif len(output) >= MAX_OUTPUT_BYTES:
            verdict, detail = WRONG_ANSWER, "It printed a megabyte or more."
        elif got != test.answer:
            verdict, detail = WRONG_ANSWER, _mistake(got, test.answer)
        else:
            verdict, detail = ACCEPTED, ""
        return Trial(test, verdict, detail, got, outcome.stderr, outcome.seconds, outcome.peak_mb)

    def _fault(self, outcome: Outcome, solution: Solution) -> str:
        limits = self._limits
        if outcome.status is Status.TIMEOUT:
            return f"It ran past its {solution.seconds:g} s."
        if outcome.status is Status.MEMORY:
            return f"It used more than {limits.memory} MB."
        unexplained = bool(outcome.exit and outcome.exit.signal) and not limits.debug
        return f"It crashed: {outcome.ending}.{' --debug may show the line.' * unexplained}"


def _output(outcome: Outcome) -> bytes:
    """output.txt wins, as it does for bots, unless nothing was written there."""
    written = outcome.output_file
    return written if written and written.strip() else outcome.stdout


def _mistake(got: str, answer: str) -> str:
    words = got.split()
    if not words:
        return "It printed nothing, to stdout or to OUTPUT.TXT."
    if len(words) > 1:
        cure = " Anything else belongs on stderr." if answer in words else ""
        return f"It printed {len(words):,} words, and the answer is one number.{cure}"
    if not re.fullmatch("0|-?[1-9][0-9]*", got):
        return "What it printed is not a plain whole number."
    return "It printed the wrong number."
