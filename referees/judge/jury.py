"""A problem's own programs, and the two conventions for checkers: testlib's and Kattis's."""

import math
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import NamedTuple

from msgspec.structs import replace

from arena.errors import RefereeError
from arena.messages import AnyText, joined, msg
from arena.referees.judge.comparers import shown
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.problems.sources import Source
from arena.referees.judge.verdicts import ACCEPTED, PARTIAL, WRONG_ANSWER
from arena.referees.process.backend import Backend
from arena.referees.process.launch import Exit, Launch, Limits
from arena.referees.process.run_files import copy_start, left_file
from arena.referees.process.runner import Runner
from arena.referees.process.runs import Allowance, Outcome, run_streamed
from arena.referees.process.scratch import Overflow
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import BuildError
from arena.referees.records.faults import Status

SCRATCH_MB = 512
_MESSAGE_BYTES = 4096
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")

# testlib's exit codes.
_OK, _POINTS = 0, 7
_REJECTIONS = (1, 2, 4, 8)
"""Wrong, badly presented, followed by more output, and cut short."""
_REPORT = "interactor-output"

# These runtimes end a crashed program with a code that also means a rejection.
_CRASH = re.compile(
    r"(?m)^(Traceback \(most recent call last\):|Exception in thread \"|Unhandled Exception:"
    r"|Runtime error \d+ at |goroutine \d+ \[|Node\.js v\d|    at .*:\d+:\d+\)?$)"
)

# Kattis's exit codes.
_ACCEPTED, _REJECTED = 42, 43
_NEXT_PASS = "nextpass.in"


class JuryError(RefereeError):
    """One of the problem's own programs failed, so there is no verdict."""


class Ruling(NamedTuple):
    verdict: str = ACCEPTED
    detail: AnyText = ""
    points: float | None = None
    jury_message: str = ""
    next_input: Path | None = None
    """Set if the solution is to run again, on this."""


@dataclass(frozen=True)
class RunContext:
    """Where a problem's programs and its solutions run."""

    backend: Backend
    sandbox: bool
    workspace: Path
    cancelled: Event


class JuryProgram:
    def __init__(self, source: Source, problem: Problem, context: RunContext) -> None:
        self.name, self._problem, self._context = source.name, problem, context
        self.allowance = Allowance(problem.jury_seconds, 0.0, context.cancelled)
        try:
            built = build(
                source.program(), context.backend, sandbox=context.sandbox, online_judge=True
            )
        except BuildError as error:
            raise unusable(error) from error
        self._launch = built.launch

    @contextmanager
    def runner(
        self, arguments: Sequence[str | Path], files: Path | None = None
    ) -> Iterator[Runner]:
        """The sandbox shows each argument that is a path. `files` replaces the program's own."""
        launch: Launch = replace(
            self._launch,
            argv=(*self._launch.argv, *(_argument(each) for each in arguments)),
            reads=(*self._launch.reads, *(_argument(a) for a in arguments if isinstance(a, Path))),
            files=str(files or self._launch.files),
        )
        memory, sandbox = self._problem.jury_memory, self._context.sandbox
        limits = Limits(sandbox=sandbox, memory_mb=memory, scratch_mb=SCRATCH_MB)
        with self._context.backend.runner(launch, limits) as runner:
            yield runner

    def exit_code(self, outcome: Outcome, test: Test) -> int:
        """Raises JuryError unless it ended by itself."""
        if outcome.status is Status.TIMEOUT:
            reason = msg("It ran past its {seconds:g} s.", seconds=self.allowance.seconds)
        elif outcome.status is Status.MEMORY:
            reason = msg("It used more than {mb} MB.", mb=self._problem.jury_memory)
        elif outcome.problem or not outcome.exit or outcome.exit.signal:
            reason = msg("It crashed: {ending}.", ending=outcome.ending)
        else:
            return outcome.exit.code
        raise self.failure(test, reason, outcome.stderr)

    def failure(self, test: Test, reason: AnyText, log: str = "") -> JuryError:
        return jury_failure(self.name, test, reason, log)


class Arbiter(JuryProgram, ABC):
    """A checker or an interactor. `folder` is its own, and lasts for all the passes of a test."""

    @abstractmethod
    def check(self, test: Test, output: Path, folder: Path) -> Ruling: ...

    @abstractmethod
    def interacting(self, test: Test, folder: Path) -> AbstractContextManager[Runner]: ...

    @abstractmethod
    def accepts(self, exit: Exit) -> bool: ...

    @abstractmethod
    def ruling(self, runner: Runner, outcome: Outcome, test: Test, folder: Path) -> Ruling: ...

    def _text(self, path: Path | None) -> str:
        """The start of a file that it wrote, if it did."""
        if not path:
            return ""
        with path.open("rb") as file:
            return shown(file.read(_MESSAGE_BYTES), self._launch.encoding).strip()

    def _number(self, text: str, test: Test) -> float:
        if _NUMBER.fullmatch(text) and math.isfinite(float(text)):
            return float(text)
        raise self.failure(test, msg("It gave {text!r} as the points.", text=text[:40]))


class Testlib(Arbiter):
    """A checker or an interactor of a Polygon package or a plain folder."""

    def check(self, test: Test, output: Path, folder: Path) -> Ruling:
        with self.runner([test.input, output, _answer_of(test, folder)]) as runner:
            comment = folder / "comment"
            outcome = run_streamed(runner, self.allowance, None, comment, _MESSAGE_BYTES)
        # Some checkers comment on stdout.
        return self._ruling(outcome, test, outcome.stderr or self._text(comment))

    def interacting(self, test: Test, folder: Path) -> AbstractContextManager[Runner]:
        return self.runner([test.input, _REPORT, _answer_of(test, folder)])

    def accepts(self, exit: Exit) -> bool:
        return not exit.signal and exit.code in (_OK, _POINTS)

    def ruling(self, runner: Runner, outcome: Outcome, test: Test, folder: Path) -> Ruling:
        """What the interactor wrote becomes the output, which a checker may go on to read."""
        if report := left_file(runner, _REPORT):
            copy_start(report, folder / "output", SCRATCH_MB << 20)
        return self._ruling(outcome, test, outcome.stderr)

    def _ruling(self, outcome: Outcome, test: Test, log: str) -> Ruling:
        code = self.exit_code(outcome, test)
        # Students see only the last line, since the author's debugging may give the answer away.
        comment = (log.strip().splitlines() or [""])[-1][:300]
        private = log[-_MESSAGE_BYTES:].strip()
        if comment.startswith("partially correct ("):
            raise self.failure(test, msg("arena doesn't support _pc. Give points with quitp."))
        if code == _OK:
            return Ruling(jury_message=private)
        if code == _POINTS:
            found = re.findall(r"(?m)^points\s+(\S+)", log) or comment.split()[:1] or [""]
            return self._scored(self._number(found[-1], test), test, comment, private)
        if code not in _REJECTIONS or _CRASH.search(log):
            raise self.failure(test, msg("It ended with {ending}.", ending=outcome.ending), log)
        return _rejection(comment, private if private != comment else "")

    def _scored(self, points: float, test: Test, comment: str, private: str) -> Ruling:
        if self._problem.percent_points:
            points *= (test.worth or 0) / 100
        if _is_full_score(points, test.worth):
            return Ruling(ACCEPTED, "", points, private)
        detail = msg("The checker says: {comment}", comment=comment)
        return Ruling(PARTIAL if points > 0 else WRONG_ANSWER, detail, points)


def _is_full_score(points: float, worth: float | None) -> bool:
    """If the test's worth isn't known, any points will do."""
    if worth is None:
        return points > 0
    return worth == 0 or points >= worth - 1e-9


class Validator(Arbiter):
    """Kattis's output validator. Its scratch folder is the feedback folder, kept between passes."""

    def check(self, test: Test, output: Path, folder: Path) -> Ruling:
        with self.interacting(test, folder) as runner:
            return self.ruling(
                runner, run_streamed(runner, self.allowance, output, None), test, folder
            )

    @contextmanager
    def interacting(self, test: Test, folder: Path) -> Iterator[Runner]:
        carried = folder / "feedback"
        paths = [test.input, _answer_of(test, folder)]
        with self.runner(paths, carried if carried.exists() else None) as runner:
            # The folder's path is known only once there is a runner.
            argv = (*runner.launch.argv, f"{runner.scratch.seen_as}/", *test.checker_arguments)
            runner.launch = replace(runner.launch, argv=argv)
            yield runner

    def accepts(self, exit: Exit) -> bool:
        return exit == Exit(_ACCEPTED)

    def ruling(self, runner: Runner, outcome: Outcome, test: Test, folder: Path) -> Ruling:
        code = self.exit_code(outcome, test)
        if code not in (_ACCEPTED, _REJECTED):
            reason = msg("It ended with exit code {code}, and not with 42 or 43.", code=code)
            raise self.failure(test, reason, outcome.stderr)
        for_jury = self._text(left_file(runner, "judgemessage.txt"))
        again = left_file(runner, _NEXT_PASS) is not None
        if again and (code == _REJECTED or self._problem.passes == 1):
            raise self.failure(test, msg("It wrote nextpass.in where no pass can follow."))
        if again:
            return Ruling(next_input=self._carry_over(runner, test, folder))
        points = self._points(runner, test, accepted=code == _ACCEPTED)
        if code == _ACCEPTED:
            return Ruling(points=points, jury_message=for_jury)
        return _rejection(self._text(left_file(runner, "teammessage.txt")), for_jury)

    def _carry_over(self, runner: Runner, test: Test, folder: Path) -> Path:
        carried = folder / "feedback"
        shutil.rmtree(carried, ignore_errors=True)
        try:
            runner.scratch.save(str(carried))
        except (Overflow, RecursionError):
            raise self.failure(test, msg("It left too many files.")) from None
        found = left_file(runner, _NEXT_PASS)
        return (carried / (found.name if found else _NEXT_PASS)).replace(folder / _NEXT_PASS)

    def _points(self, runner: Runner, test: Test, *, accepted: bool) -> float | None:
        problem = self._problem
        score, factor = left_file(runner, "score.txt"), left_file(runner, "score_multiplier.txt")
        if not problem.scored or (problem.strict_points and test.name.startswith("sample/")):
            return None
        if not problem.strict_points:
            return self._number(self._text(score), test) if score and accepted else None
        if (score or factor) and not (accepted and test.earns):
            raise self.failure(test, msg("It gave points for a test that can earn none."))
        if accepted and test.earns and ((score and factor) or (test.worth is None and not score)):
            raise self.failure(test, msg("It must write score.txt alone for this test."))
        if not score and not factor:
            return None
        points = self._number(self._text(score or factor), test)
        points *= 1 if score else test.worth or 0
        if points < 0 or (test.worth is not None and points > test.worth + 1e-9):
            raise self.failure(test, msg("Its {points:g} points are out of range.", points=points))
        return points


def unusable(error: BuildError) -> JuryError:
    return JuryError(msg("The problem's own program can't be used. {error}", error=error))


def jury_failure(name: str, test: Test, reason: AnyText, log: str) -> JuryError:
    message = msg(
        "The problem's own {name} failed on test {test}, so there is no verdict. {reason}",
        name=name,
        test=test.name,
        reason=reason,
    )
    return JuryError(joined(message, *log[-_MESSAGE_BYTES:].splitlines()[-12:], by="\n"))


def _answer_of(test: Test, folder: Path) -> Path:
    """An empty file stands in for an answer that the problem doesn't have."""
    if test.answer:
        return test.answer
    (empty := folder / "no-answer").touch()
    return empty


def _rejection(comment: str, jury_message: str = "") -> Ruling:
    says = msg("The checker says: {comment}", comment=comment)
    detail = says if comment else msg("The checker rejects its output.")
    return Ruling(WRONG_ANSWER, detail, jury_message=jury_message)


def _argument(word: str | Path) -> str:
    return str(word.resolve()) if isinstance(word, Path) else word
