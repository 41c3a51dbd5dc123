"""Running a program to its end, with no turns: a compiler, a solution or a checker.

`SupervisedRun` holds it to its limits, and says how it went. The functions after it differ only
in where input comes from and output goes. `dialogue.py` connects two runs to each other.
"""

import os
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from threading import Event
from typing import BinaryIO, NamedTuple

import msgspec

from arena.errors import RefereeError
from arena.messages import AnyText, msg
from arena.referees.process.backend import Backend
from arena.referees.process.launch import SCRATCH_MB, Exit, Launch, Limits, Unstartable
from arena.referees.process.linux.sandbox import SCRATCH
from arena.referees.process.process import CHUNK, Process
from arena.referees.process.runner import Runner
from arena.referees.process.scratch import MAX_OUTPUT_BYTES, Overflow
from arena.referees.process.system import disk
from arena.referees.records.faults import Status

_AHEAD = 4 * CHUNK
"""More input than a pipe holds is kept ready, so that the clock sees when arena is late with it."""


class TimeLimit(NamedTuple):
    seconds: float
    startup: float = 0.0
    """Extra time, which ends when the program first reads its input."""
    cancelled: Event | None = None
    """Another thread may set this to end the run with CancelledError."""


@dataclass(frozen=True)
class Outcome:
    status: Status
    """`ok`, `timeout`, `memory` or `crash`."""
    exit: Exit | None
    """None if it had to be stopped, or never started."""
    stdout: bytes = b""
    """Its first megabyte."""
    stderr: str = ""
    """Its last 64 KB."""
    seconds: float = 0.0
    peak_mb: float = 0.0
    problem: AnyText = ""
    """Why it counts as a crash, if its exit doesn't say."""

    @property
    def ending(self) -> AnyText:
        """How a crash ended, in a few words."""
        return self.problem or (self.exit.text if self.exit else "")


def unstarted(error: Unstartable) -> Outcome:
    return Outcome(Status.CRASH, None, problem=msg("not started: {reason}", reason=error))


class SupervisedRun:
    """Starts the program, or raises Unstartable. `has_read` says whether it has read any input."""

    def __init__(
        self, runner: Runner, limit: TimeLimit, has_read: Callable[[], bool], terminal: bool = False
    ) -> None:
        self._runner, self._limit, self._has_read = runner, limit, has_read
        self._startup, self._loading = limit.startup, limit.startup > 0
        self.process = runner.start(terminal=terminal)
        self.process.begin(b"")

    def status(self, charged: float, ended: bool) -> Status | None:
        """How the run ends, or None if it goes on."""
        process, limit = self.process, self._limit
        if limit.cancelled and limit.cancelled.is_set():
            raise CancelledError
        if process.over_memory:
            return Status.MEMORY
        if self._loading and self._has_read():
            self._loading, self._startup = False, min(self._startup, charged)
        if process.overran(limit.seconds + self._startup, charged):
            return Status.TIMEOUT
        if ended:
            return Status.CRASH if process.exit and process.exit.failed else Status.OK
        return None

    def stop(self, status: Status, seconds: float) -> Outcome:
        """Raises RefereeError if the machine may have caused the program's failure."""
        runner, process = self._runner, self.process
        problem: AnyText = ""
        if process.overflowed_stack:
            status, problem = Status.CRASH, msg("a stack overflow")
        elif status is Status.MEMORY and runner.scratch.over_quota():
            status, problem = Status.CRASH, _too_many_files(runner)
        runner.stop()
        if status in (Status.CRASH, Status.TIMEOUT):
            runner.check_host()
        log = runner.log.take()
        return Outcome(status, process.exit, b"", log, seconds, runner.peak_mb, problem)


def run_streamed(
    runner: Runner,
    limit: TimeLimit,
    stdin: Path | None,
    stdout: Path | None,
    most_bytes: int = 0,
    input_name: str = "",
) -> Outcome:
    """With input and output in files, which may be of any size.

    Output past `most_bytes` is dropped. `input_name` is one of the launch's `input_names`.
    """
    with open(stdin or os.devnull, "rb") as source, open(stdout or os.devnull, "wb") as target:
        return _run(runner, limit, source, target, most_bytes, input_name)


def run_once(
    launch: Launch,
    backend: Backend,
    *,
    seconds: float,
    memory_mb: int | None,
    sandbox: bool,
    keep: Path | None = None,
    scratch_mb: int = SCRATCH_MB,
) -> Outcome:
    """With no input. After a run that is `ok`, the folder `keep` receives the files it left."""
    if sandbox:  # A compiler's temporary files may not fit in the sandbox's small /tmp.
        launch = msgspec.structs.replace(launch, env=(("TMPDIR", SCRATCH), *launch.env))
    limits, stdout = Limits(sandbox=sandbox, memory_mb=memory_mb, scratch_mb=scratch_mb), BytesIO()
    with backend.runner(launch, limits) as runner:
        outcome = _run(runner, TimeLimit(seconds), BytesIO(), stdout, MAX_OUTPUT_BYTES)
        try:
            if keep and outcome.status is Status.OK:
                runner.scratch.save(str(keep))
        except (Overflow, RecursionError):
            outcome = replace(outcome, status=Status.CRASH, problem=_too_many_files(runner))
        except OSError as error:
            raise RefereeError(
                msg("Can't save a program's files in {keep}: {reason}", keep=keep, reason=error)
            ) from error
    return replace(outcome, stdout=stdout.getvalue())


def _run(
    runner: Runner,
    limit: TimeLimit,
    source: BinaryIO,
    target: BinaryIO,
    most_bytes: int,
    input_name: str = "",
) -> Outcome:
    def has_read() -> bool:
        file = os.path.join(runner.scratch.path, input_name)
        return process.unread() < source.tell() or (bool(input_name) and disk.was_read(file))

    runner.shares_stdin = True
    try:
        run = SupervisedRun(runner, limit, has_read)
    except Unstartable as error:
        return unstarted(error)
    process, more, status = run.process, True, None
    while status is None:
        more = more and _top_up(process, source)
        most_bytes -= target.write(process.wait()[:most_bytes])
        process.sample_if_due()
        status = run.status(process.spent(), process.ended)
    return run.stop(status, process.spent())


def _top_up(process: Process, source: BinaryIO) -> bool:
    """Returns whether there may be more to send."""
    if process.unread() >= _AHEAD:
        return True
    data = source.read(_AHEAD)
    process.feed(data)
    if len(data) < _AHEAD:
        process.close_stdin()
    return len(data) == _AHEAD


def _too_many_files(runner: Runner) -> AnyText:
    return msg("over {mb} MB of files", mb=runner.limits.scratch_mb)
