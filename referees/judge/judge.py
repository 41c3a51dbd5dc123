"""Judging a solution on a problem's tests, by the code that runs bots."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.messages import msg
from arena.referees.judge.comparers import SHOWN_BYTES, shown
from arena.referees.judge.jury import Ruling, RunContext, Testlib, Validator
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.results import JudgedTest
from arena.referees.judge.running import Run, Solution, SolutionLimits, run_alone, run_interactively
from arena.referees.judge.verdicts import ACCEPTED, WRONG_ANSWER
from arena.referees.programs.building.build import build
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program

_QUEUED_PER_JOB = 4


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

    def build(self, program: Program, limits: SolutionLimits | None = None) -> Solution:
        """Raises BuildError or MissingToolchain. `limits` stand in for the judge's."""
        limits = limits or self.limits
        built = build(
            self.problem.admit(program),
            self.context.backend,
            debug=limits.debug,
            sandbox=limits.sandbox,
            online_judge=True,
        )
        language = language_of(program.recipe.main)
        native = language and not language.run
        return Solution(built, limits, limits.checked_seconds if native else limits.seconds)

    def run_all(self, solution: Solution, tests: Iterable[Test]) -> Iterator[JudgedTest]:
        """In the order of the tests, however many run at once."""
        if self._jobs == 1:
            yield from (self.run(solution, test) for test in tests)
            return
        waiting: deque[Future[JudgedTest]] = deque()
        with ThreadPoolExecutor(self._jobs) as pool:
            try:
                for test in tests:
                    waiting.append(pool.submit(self.run, solution, test))
                    if len(waiting) > _QUEUED_PER_JOB * self._jobs:
                        yield waiting.popleft().result()
                while waiting:
                    yield waiting.popleft().result()
            except BaseException:
                self.context.cancelled.set()
                pool.shutdown(cancel_futures=True)
                raise

    def run(self, solution: Solution, test: Test, answer: Path | None = None) -> JudgedTest:
        """With `answer`, the solution is the model: its output goes there, and is not checked."""
        with TemporaryDirectory(dir=self.context.workspace, ignore_cleanup_errors=True) as name:
            folder, current, runs = Path(name), test, list[Run]()
            output, encoding = folder / "output", solution.built.launch.encoding
            while True:
                output.write_bytes(b"")
                runs.append(run := self._run(solution, current, folder))
                ruling = run.ruling if answer else self._checked(run, current, folder, encoding)
                if not ruling.next_input:
                    break
                if len(runs) == self.problem.passes and (by := self._checker or self._interactor):
                    raise by.failure(test, msg("It asked for more passes than the problem allows."))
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
            max(each.outcome.seconds for each in runs),
            max(each.outcome.peak_mb for each in runs),
            ruling.points,
            run.dialogue,
            ruling.jury_message,
        )

    def _run(self, solution: Solution, test: Test, folder: Path) -> Run:
        if self._interactor:
            return run_interactively(self.context, solution, self._interactor, test, folder)
        return run_alone(self.context, solution, self.problem, test, folder)

    def _checked(self, run: Run, test: Test, folder: Path, encoding: str) -> Ruling:
        output = folder / "output"
        if run.ruling.verdict != ACCEPTED or (self._interactor and not self._checker):
            return run.ruling
        if self._checker:
            ruling = self._checker.check(test, output, folder)
            if ruling.points is None and ruling.verdict == ACCEPTED:
                ruling = ruling._replace(points=run.ruling.points)
        else:
            assert test.answer
            with output.open("rb") as printed, test.answer.open("rb") as answer:
                mistake = test.comparer.mistake(printed, answer, encoding)
            ruling = Ruling(WRONG_ANSWER, mistake) if mistake else Ruling()
        explained = run.why_empty and ruling.verdict == WRONG_ANSWER
        return ruling._replace(detail=run.why_empty) if explained else ruling
