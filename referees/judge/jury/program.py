"""The problem's own programs, and what a checker or an interactor has ruled."""

import math
import re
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
from arena.referees.judge.grading.verdicts import ACCEPTED
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.problems.sources import Source
from arena.referees.process.backend import Backend
from arena.referees.process.launch import Exit, Launch, Limits
from arena.referees.process.runner import Runner
from arena.referees.process.runs import Allowance, Outcome
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import BuildError
from arena.referees.records.faults import Status
from arena.textfiles import decode_output

SCRATCH_MB = 512
MESSAGE_BYTES = 4096
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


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
class Machine:
    """Where a problem's programs and its solutions run."""

    backend: Backend
    sandbox: bool
    workspace: Path
    cancelled: Event


class JuryProgram:
    def __init__(self, source: Source, problem: Problem, machine: Machine) -> None:
        self.name, self._problem, self._machine = source.name, problem, machine
        self.allowance = Allowance(problem.jury_seconds, 0.0, machine.cancelled)
        try:
            built = build(
                source.program(), machine.backend, sandbox=machine.sandbox, online_judge=True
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
        memory, sandbox = self._problem.jury_memory, self._machine.sandbox
        limits = Limits(sandbox=sandbox, memory_mb=memory, scratch_mb=SCRATCH_MB)
        with self._machine.backend.runner(launch, limits) as runner:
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

    def number(self, text: str, test: Test) -> float:
        text = text.strip()
        if _NUMBER.fullmatch(text) and math.isfinite(float(text)):
            return float(text)
        raise self.failure(test, msg("It gave {text!r} as the points.", text=text[:40]))


class Arbiter(JuryProgram, ABC):
    """A checker or an interactor. `folder` is a private one, which lasts for all of a test."""

    @abstractmethod
    def check(self, test: Test, output: Path, folder: Path) -> Ruling: ...

    @abstractmethod
    def interacting(self, test: Test, folder: Path) -> AbstractContextManager[Runner]: ...

    @abstractmethod
    def accepts(self, exit: Exit) -> bool: ...

    @abstractmethod
    def ruling(self, runner: Runner, outcome: Outcome, test: Test, folder: Path) -> Ruling: ...


def unusable(error: BuildError) -> JuryError:
    return JuryError(msg("The problem's own program can't be used. {error}", error=error))


def jury_failure(name: str, test: Test, reason: AnyText, log: str) -> JuryError:
    message = msg(
        "The problem's own {name} failed on test {test}, so there is no verdict. {reason}",
        name=name,
        test=test.name,
        reason=reason,
    )
    return JuryError(joined(message, *log[-MESSAGE_BYTES:].splitlines()[-12:], by="\n"))


def answer_of(test: Test, folder: Path) -> Path:
    """An empty file stands in for an answer that the problem doesn't have."""
    if test.answer:
        return test.answer
    (empty := folder / "no-answer").touch()
    return empty


def read_start(path: Path | None, size: int = MESSAGE_BYTES) -> str:
    if not path:
        return ""
    with path.open("rb") as file:
        return file.read(size).decode("utf-8-sig", "replace")


def _argument(word: str | Path) -> str:
    return str(word.resolve()) if isinstance(word, Path) else word


def shown_start(path: Path, size: int) -> str:
    """As `read_start`, but in any encoding. It is for people, and no verdict depends on it."""
    with path.open("rb") as file:
        return decode_output(file.read(size))
