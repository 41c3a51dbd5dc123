"""A problem's own programs, and the two conventions for checkers: testlib's and Kattis's."""

import math
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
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
from arena.referees.process.runs import Outcome, TimeLimit, run_streamed
from arena.referees.process.scratch import Overflow
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import BuildError, Built
from arena.referees.records.faults import Status

SCRATCH_MB = 512
CLOSE_POINTS = 1e-9
"""Points that differ by less than this are equal."""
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
_STAGE = "validator"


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
        self.allowance = TimeLimit(problem.jury_seconds, 0.0, context.cancelled)
        try:
            self._program = program = source.program()
            built = build(program, context.backend, sandbox=context.sandbox, online_judge=True)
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

    def prepare(self, folder: Path, solution: Built) -> None:
        """Called before each test's first pass."""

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
        options = test.checker_arguments if self._takes_group else ()
        with self.runner([test.input, output, _answer_of(test, folder), *options]) as runner:
            comment = folder / "comment"
            outcome = run_streamed(runner, self.allowance, None, comment, _MESSAGE_BYTES)
        # Some checkers comment on stdout.
        return self._ruling(outcome, test, outcome.stderr or self._text(comment))

    @cached_property
    def _takes_group(self) -> bool:
        """A checker that doesn't know --testset and --group would take them for files' names.

        Older versions of testlib.h have those options too, but for validators alone.
        """
        return any(
            re.search(
                rb"checker\.setGroup" if name.endswith("testlib.h") else rb"--group|--testset", data
            )
            for name, data in self._program.files().items()
        )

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
        """Where the test's worth doesn't say what full marks are, the judge finds that out."""
        in_percent = self._problem.percent_points
        full = 100 if in_percent else test.worth
        earned = points * test.worth / 100 if in_percent and test.worth is not None else points
        if full and points >= full - CLOSE_POINTS:
            return Ruling(ACCEPTED, "", earned, private)
        detail = msg("The checker says: {comment}", comment=comment)
        return Ruling(PARTIAL if points > 0 else WRONG_ANSWER, detail, earned)


class Validator(Arbiter):
    """Kattis's output validator. Its working folder, with the feedback folder, outlasts a pass."""

    def __init__(self, source: Source, problem: Problem, context: RunContext) -> None:
        super().__init__(source, problem, context)
        # No solution can know this name, and so none can bring a score.txt of its own.
        self._feedback = f".feedback-{os.urandom(8).hex()}"
        if problem.validator_sees_solution:
            self._launch = _started_in_place(self._launch)

    def prepare(self, folder: Path, solution: Built) -> None:
        stage, sees = folder / _STAGE, self._problem.validator_sees_solution
        launch = solution.launch if sees else self._launch
        (stage / self._feedback).mkdir(parents=True)
        if launch.files:
            shutil.copytree(launch.files, stage, symlinks=True, dirs_exist_ok=True)
        if sees and solution.binary and not os.path.lexists(stage / Path(solution.binary).name):
            shutil.copy(solution.binary, stage)

    def check(self, test: Test, output: Path, folder: Path) -> Ruling:
        with self.interacting(test, folder) as runner:
            return self.ruling(
                runner, run_streamed(runner, self.allowance, output, None), test, folder
            )

    @contextmanager
    def interacting(self, test: Test, folder: Path) -> Iterator[Runner]:
        with self.runner([test.input, _answer_of(test, folder)], folder / _STAGE) as runner:
            # The folder's path is known only once there is a runner.
            feedback = f"{runner.scratch.seen_as}/{self._feedback}/"
            argv = (*runner.launch.argv, feedback, *test.checker_arguments)
            runner.launch = replace(runner.launch, argv=argv)
            yield runner

    def accepts(self, exit: Exit) -> bool:
        return exit == Exit(_ACCEPTED)

    def ruling(self, runner: Runner, outcome: Outcome, test: Test, folder: Path) -> Ruling:
        code = self.exit_code(outcome, test)
        if code not in (_ACCEPTED, _REJECTED):
            reason = msg("It ended with exit code {code}, and not with 42 or 43.", code=code)
            raise self.failure(test, reason, outcome.stderr)
        for_jury = self._text(self._left(runner, "judgemessage.txt"))
        again = self._left(runner, _NEXT_PASS) is not None
        if again and (code == _REJECTED or self._problem.passes == 1):
            raise self.failure(test, msg("It wrote nextpass.in where no pass can follow."))
        if again:
            return Ruling(next_input=self._carry_over(runner, test, folder))
        points = self._points(runner, test, accepted=code == _ACCEPTED)
        if code == _ACCEPTED:
            return Ruling(points=points, jury_message=for_jury)
        return _rejection(self._text(self._left(runner, "teammessage.txt")), for_jury)

    def _carry_over(self, runner: Runner, test: Test, folder: Path) -> Path:
        stage = folder / _STAGE
        shutil.rmtree(stage, ignore_errors=True)
        try:
            runner.scratch.save(str(stage))
        except (Overflow, RecursionError):
            raise self.failure(test, msg("It left too many files.")) from None
        return (stage / self._feedback / _NEXT_PASS).replace(folder / _NEXT_PASS)

    def _left(self, runner: Runner, name: str) -> Path | None:
        """An ordinary file in the feedback folder. A link could lead out of the sandbox."""
        path = Path(runner.scratch.path, self._feedback, name)
        is_linked = os.path.islink(path.parent) or os.path.islink(path)
        return path if not is_linked and os.path.isfile(path) else None

    def _points(self, runner: Runner, test: Test, *, accepted: bool) -> float | None:
        problem = self._problem
        score, factor = self._left(runner, "score.txt"), self._left(runner, "score_multiplier.txt")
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
        if points < 0 or (test.worth is not None and points > test.worth + CLOSE_POINTS):
            raise self.failure(test, msg("Its {points:g} points are out of range.", points=points))
        return points


def _started_in_place(launch: Launch) -> Launch:
    """The same program, started from where it lies, so that its working folder can hold others.

    Among a solution's files, it might import one of them in place of a module of its own.
    """
    if not (home := launch.files):
        return launch
    paths = {word: os.path.normpath(os.path.join(home, word)) for word in launch.argv}
    argv = tuple(paths[word] if os.path.exists(paths[word]) else word for word in launch.argv)
    return replace(launch, argv=argv, reads=(*launch.reads, home))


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
