"""Judging a solution on a problem's tests, by the code that runs bots."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from tempfile import mkdtemp

import msgspec

from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.judge.comparers import SHOWN_BYTES, shown
from arena.referees.judge.jury import (
    CLOSE_POINTS,
    JuryError,
    Ruling,
    RunContext,
    Testlib,
    Validator,
    unusable,
)
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.results import JudgedTest
from arena.referees.judge.running import Run, Solution, SolutionLimits, run_alone, run_interactively
from arena.referees.judge.runtime_start import runtime_start
from arena.referees.judge.verdicts import ACCEPTED, CRASH, PARTIAL, STALLED, TIMEOUT, WRONG_ANSWER
from arena.referees.process.backend import has_fair_clock
from arena.referees.process.system import disk
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import BuildError
from arena.referees.programs.languages.error_lines import CHECKED_SECONDS, crash_line
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program
from arena.referees.records.faults import ErrorLine

_QUEUED_PER_JOB = 4
_MODEL_SLOWDOWN = 10
"""A model solution only supplies answers and points, so a slow machine must not stop it."""


class Judge:
    """It builds the problem's checker and interactor when it is made. Threads may share it."""

    def __init__(
        self, problem: Problem, limits: SolutionLimits, context: RunContext, jobs: int = 1
    ) -> None:
        self.problem, self.limits, self.context, self._jobs = problem, limits, context, jobs
        kind = Validator if problem.kattis else Testlib
        self._checker, self._interactor = (
            kind(source, problem, context) if source else None
            for source in (problem.checker, problem.interactor)
        )
        self._runtime_start = cache(lambda language: runtime_start(language, context))
        self._free_folders: list[Path] = []
        self._jury_points = cache(self._find_jury_points)

    @property
    def jury_limits(self) -> SolutionLimits:
        """Options that make it harder for a student don't apply to the problem's own solutions."""
        memory = max(self.limits.memory or 0, self.problem.memory)
        return replace(self.limits, memory=memory, debug=False, slowdown=1)

    @cached_property
    def model(self) -> Solution:
        """The model solution, which the problem must have."""
        assert self.problem.model
        stated = self.problem.seconds
        seconds = max(self.limits.seconds, stated if isinstance(stated, float) else 0.0)
        limits = replace(self.jury_limits, seconds=seconds * _MODEL_SLOWDOWN)
        try:
            return self.build(self.problem.model.program(), limits)
        except BuildError as error:
            raise unusable(error) from error

    def build(self, program: Program, limits: SolutionLimits | None = None) -> Solution:
        """Raises BuildError or MissingToolchain. `limits` stand in for the judge's."""
        return self._built(self.problem.admit(program), limits or self.limits)

    def _built(self, program: Program, limits: SolutionLimits) -> Solution:
        built = build(
            program,
            self.context.backend,
            debug=limits.debug,
            sandbox=limits.sandbox,
            online_judge=True,
        )
        language = language_of(program.recipe.main)
        native = language and not language.run
        seconds = limits.checked_seconds if native else limits.seconds
        start = self._runtime_start(built.language) if limits.startup is None else 0.0
        return Solution(built, limits, seconds, start)

    def run_all(self, solution: Solution, tests: Iterable[Test]) -> Iterator[JudgedTest]:
        """In the order of the tests, however many run at once."""
        if self._jobs == 1:
            yield from (self._confirmed(solution, self.run(solution, test)) for test in tests)
            return
        waiting: deque[Future[JudgedTest]] = deque()
        with ThreadPoolExecutor(self._jobs) as pool:
            try:
                for test in tests:
                    waiting.append(pool.submit(self.run, solution, test))
                    if len(waiting) > _QUEUED_PER_JOB * self._jobs:
                        yield self._confirmed(solution, waiting.popleft().result(), waiting)
                while waiting:
                    yield self._confirmed(solution, waiting.popleft().result(), waiting)
            except BaseException:
                self.context.cancelled.set()
                pool.shutdown(cancel_futures=True)
                raise

    def _confirmed(
        self, solution: Solution, result: JudgedTest, others: Iterable[Future[JudgedTest]] = ()
    ) -> JudgedTest:
        """The wall clock also charges the wait for a core, so a timeout is tried again, alone."""
        if result.verdict != TIMEOUT or has_fair_clock():
            return result
        wait(others)
        return self.run(solution, result.test)

    def run(self, solution: Solution, test: Test, answer: Path | None = None) -> JudgedTest:
        """With `answer`, the solution is the model: its output goes there, and is not checked."""
        result = self._judged(solution, test, answer)
        full_is_known = test.worth or self.problem.percent_points
        if answer or result.passed or result.points is None or full_is_known:
            return result
        # The problem doesn't say how many points are full marks here, so the jury's own do.
        full = self._jury_points(test)
        if full is not None and result.points >= full - CLOSE_POINTS:
            return replace(result, verdict=ACCEPTED, detail="", got="")
        return result

    def hints(self, solution: Solution, failure: JudgedTest) -> list[AnyText]:
        """What may explain a failure: the line of a crash, and flaws in the source."""
        at = self.error_line(solution, failure)
        where = [at.text, f"    {at.code}"] if at else []
        # Flaws would mislead where the likely cause is output left unflushed.
        silent = failure.verdict == WRONG_ANSWER and failure.dialogue is None and not failure.got
        return where if silent or failure.verdict == STALLED else [*where, *solution.built.hints]

    def error_line(self, solution: Solution, result: JudgedTest) -> ErrorLine | None:
        """Where it crashed. If its log doesn't say, a build with run-time checks gets the test."""
        if result.verdict != CRASH:
            return None
        program = solution.built.program
        found = crash_line(result.log, program.file_names, program.read)
        if found or not solution.built.hides_crash_line:
            return found
        seconds = max(solution.seconds, CHECKED_SECONDS)
        with suppress(InputError):  # The verdict stands without its line.
            checked = self._built(program, replace(solution.limits, debug=True, seconds=seconds))
            log = self._judged(checked, result.test).log
            found = crash_line(log, program.file_names, program.read)
        return found and msgspec.structs.replace(found, rerun=True)

    def _find_jury_points(self, test: Test) -> float | None:
        """What the checker gives the jury's answer, or failing that, the model solution."""
        points, model = None, self.problem.model
        if self._checker and test.answer and not self._interactor:
            with self._folder() as folder, suppress(JuryError):
                ruling = self._checker.check(test, test.answer, folder)
                if ruling.verdict != WRONG_ANSWER:
                    return ruling.points
                points = ruling.points
        # An answer file may hold something other than an output.
        if model and model.is_usable():
            points = self._judged(self.model, test).points
        # Only on a test that is worth nothing can no points be full marks.
        return points if points or test.worth == 0 else None

    @contextmanager
    def _folder(self) -> Iterator[Path]:
        """An empty one. It is used again if it can be, since removing a folder is slow."""
        try:
            folder = self._free_folders.pop()
        except IndexError:
            folder = Path(mkdtemp(dir=self.context.workspace))
        try:
            yield folder
        finally:
            for name in os.listdir(folder):
                disk.remove(os.path.join(folder, name))
        if not os.listdir(folder):
            self._free_folders.append(folder)

    def _judged(self, solution: Solution, test: Test, answer: Path | None = None) -> JudgedTest:
        with self._folder() as folder:
            current, runs = test, list[Run]()
            output, encoding = folder / "output", solution.built.launch.encoding
            if arbiter := self._checker or self._interactor:
                arbiter.prepare(folder, solution.built)
            while True:
                # Emptying it instead would make ext4 write it to the disk at once.
                output.unlink(missing_ok=True)
                runs.append(run := self._run(solution, current, folder))
                ruling = run.ruling if answer else self._checked(run, current, folder, encoding)
                if not ruling.next_input:
                    break
                if len(runs) == self.problem.passes and arbiter:
                    raise arbiter.failure(
                        test, msg("It asked for more passes than the problem allows.")
                    )
                current = replace(test, input=ruling.next_input)
            with output.open("rb") as printed:
                start = b"" if ruling.verdict == ACCEPTED else printed.read(SHOWN_BYTES)
            if answer:
                output.replace(answer)
        detail = ruling.detail
        if detail and len(runs) > 1:
            detail = msg("In pass {number}: {detail}", number=len(runs), detail=detail)
        return JudgedTest(
            test,
            ruling.verdict,
            detail,
            shown(start, encoding).strip(),
            run.outcome.stderr,
            max(0.0, *(each.outcome.seconds - solution.runtime_start for each in runs)),
            max(each.outcome.peak_mb for each in runs),
            ruling.points,
            run.dialogue,
            ruling.jury_message,
        )

    def _run(self, solution: Solution, test: Test, folder: Path) -> Run:
        if self._interactor:
            return run_interactively(
                self.context, solution, self.problem, self._interactor, test, folder
            )
        return run_alone(self.context, solution, self.problem, test, folder)

    def _checked(self, run: Run, test: Test, folder: Path, encoding: str) -> Ruling:
        output = folder / "output"
        if run.ruling.verdict not in (ACCEPTED, PARTIAL) or (
            self._interactor and not self._checker
        ):
            return run.ruling
        if self._checker:
            ruling = self._checker.check(test, output, folder)
            if (
                ruling.verdict == ACCEPTED
                and ruling.points is None
                and run.ruling.points is not None
            ):
                ruling = run.ruling
        else:
            assert test.answer
            with output.open("rb") as printed, test.answer.open("rb") as answer:
                mistake = test.comparer.mistake(printed, answer, encoding)
            ruling = Ruling(WRONG_ANSWER, mistake) if mistake else Ruling()
        explained = run.why_empty and ruling.verdict == WRONG_ANSWER
        return ruling._replace(detail=run.why_empty) if explained else ruling
