"""Judging a solution on a problem's tests, by the code that runs bots."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.messages import AnyText, msg
from arena.referees.judge import messages
from arena.referees.judge.grading.results import Trial
from arena.referees.judge.grading.verdicts import ACCEPTED, WRONG_ANSWER
from arena.referees.judge.jury.kattis import Validator
from arena.referees.judge.jury.program import Machine, Ruling, read_start, shown_start
from arena.referees.judge.jury.testlib import Testlib
from arena.referees.judge.limits import Limits
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.running import Run, Solution, run_alone, run_interactively
from arena.referees.programs.building.build import build
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program

_GOT_BYTES = 1 << 20
_WAITING_A_JOB = 4


class Judge:
    """It builds the problem's checker and interactor when it is made. Threads may share it."""

    def __init__(self, problem: Problem, limits: Limits, machine: Machine, jobs: int = 1) -> None:
        self.problem, self.limits, self.machine, self._jobs = problem, limits, machine, jobs
        kind = Validator if problem.kattis else Testlib
        self._checker, self._interactor = (
            kind(source, problem, machine) if source else None
            for source in (problem.checker, problem.interactor)
        )

    def build(self, program: Program, limits: Limits | None = None) -> Solution:
        """Raises BuildError or MissingToolchain. `limits` stand in for the judge's."""
        limits = limits or self.limits
        built = build(
            self.problem.admit(program),
            self.machine.backend,
            debug=limits.debug,
            sandbox=limits.sandbox,
            online_judge=True,
        )
        language = language_of(program.recipe.main)
        native = language and not language.run
        return Solution(built, limits, limits.checked_seconds if native else limits.seconds)

    def run_all(self, solution: Solution, tests: Iterable[Test]) -> Iterator[Trial]:
        """In the order of the tests, however many run at once."""
        if self._jobs == 1:
            yield from (self.run(solution, test) for test in tests)
            return
        waiting: deque[Future[Trial]] = deque()
        with ThreadPoolExecutor(self._jobs) as pool:
            try:
                for test in tests:
                    waiting.append(pool.submit(self.run, solution, test))
                    if len(waiting) > _WAITING_A_JOB * self._jobs:
                        yield waiting.popleft().result()
                while waiting:
                    yield waiting.popleft().result()
            except BaseException:
                self.machine.cancelled.set()
                pool.shutdown(cancel_futures=True)
                raise

    def run(self, solution: Solution, test: Test, answer: Path | None = None) -> Trial:
        """With `answer`, the solution is the model: its output goes there, and is not checked."""
        with TemporaryDirectory(dir=self.machine.workspace, ignore_cleanup_errors=True) as name:
            folder, current, runs = Path(name), test, list[Run]()
            output = folder / "output"
            while True:
                output.write_bytes(b"")
                runs.append(run := self._run(solution, current, folder))
                ruling = run.ruling if answer else self._checked(run, current, folder)
                if not ruling.next_input:
                    break
                if len(runs) == self.problem.passes and (by := self._checker or self._interactor):
                    raise by.failure(test, msg("It asked for more passes than the problem allows."))
                current = replace(test, input=ruling.next_input)
            got = "" if ruling.verdict == ACCEPTED else shown_start(output, _GOT_BYTES).strip()
            if answer:
                output.replace(answer)
        detail = ruling.detail
        if detail and len(runs) > 1:
            detail = msg("In pass {number}: {detail}", number=len(runs), detail=detail)
        return Trial(
            test,
            ruling.verdict,
            detail,
            got,
            run.outcome.stderr,
            max(each.outcome.seconds for each in runs),
            max(each.outcome.peak_mb for each in runs),
            ruling.points,
            run.dialogue,
            ruling.jury_message,
        )

    def _run(self, solution: Solution, test: Test, folder: Path) -> Run:
        if self._interactor:
            return run_interactively(self.machine, solution, self._interactor, test, folder)
        return run_alone(self.machine, solution, self.problem, test, folder)

    def _checked(self, run: Run, test: Test, folder: Path) -> Ruling:
        output = folder / "output"
        if run.ruling.verdict != ACCEPTED or (self._interactor and not self._checker):
            return run.ruling
        if self._checker:
            ruling = self._checker.check(test, output, folder)
            if ruling.points is None and ruling.verdict == ACCEPTED:
                ruling = ruling._replace(points=run.ruling.points)
        else:
            mistake = self._mistake(test, output)
            ruling = Ruling(WRONG_ANSWER, mistake) if mistake else Ruling()
        explained = run.why_empty and ruling.verdict == WRONG_ANSWER
        return ruling._replace(detail=run.why_empty) if explained else ruling

    def _mistake(self, test: Test, output: Path) -> AnyText:
        assert test.answer
        if self.problem.puzzle:
            got, right = read_start(output, _GOT_BYTES).strip(), read_start(test.answer).strip()
            return messages.not_the_number(got, right) if got != right else ""
        with output.open("rb") as printed, test.answer.open("rb") as answer:
            return test.comparison.mistake(printed, answer)
