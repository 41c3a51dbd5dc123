"""Running a program once, to its end: a puzzle's solution, or a compiler."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from arena.errors import RefereeError
from arena.referees.process.backend import Backend
from arena.referees.process.exit import Exit
from arena.referees.process.launch import SCRATCH_MB, Launch, Limits, Unstartable
from arena.referees.process.process import Process
from arena.referees.process.scratch import MAX_OUTPUT_BYTES, Overflow
from arena.referees.records.faults import Status
from arena.translation import english, tr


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
    output_file: bytes | None = None
    seconds: float = 0.0
    peak_mb: float = 0.0
    problem: str = ""
    """Why it counts as a crash, if its exit doesn't say."""

    @property
    def ending(self) -> str:
        """How a crash ended, in a few words."""
        return self.problem or str(self.exit)


def run_once(
    launch: Launch,
    backend: Backend,
    *,
    seconds: float,
    startup: float = 0.0,
    memory_mb: int | None,
    sandbox: bool,
    stdin: bytes = b"",
    offer_files: bool = False,
    keep: Path | None = None,
    scratch_mb: int = SCRATCH_MB,
) -> Outcome:
    """It may take `startup` more than `seconds`, but only before it first reads its input.

    With `offer_files`, the input is also input.txt, and output.txt is read.

    After a run that is `ok`, the folder `keep` receives what is in the scratch folder.
    """
    limits = Limits(sandbox=sandbox, memory_mb=memory_mb, scratch_mb=scratch_mb)
    with backend.runner(launch, limits) as runner:
        try:
            # A compiler that is killed can't remove its temporary files.
            temporary = [("TMPDIR", dict(launch.env).get("TMPDIR", runner.scratch.seen_as))]
            process = runner.start(temporary, input_file=stdin if offer_files else None)
        except Unstartable as error:
            return Outcome(
                Status.CRASH, None, problem=english("not started: {reason}", reason=error)
            )
        process.begin(stdin)
        process.close_stdin()
        status, stdout = _await_end(
            process,
            seconds,
            startup,
            lambda: process.unread() < len(stdin) or runner.scratch.input_was_read(),
        )
        spent, problem = process.spent(), ""
        if process.overflowed_stack:
            status, problem = Status.CRASH, english("a stack overflow")
        elif status is Status.MEMORY and runner.scratch.over_quota():
            status, problem = Status.CRASH, _too_many_files(scratch_mb)
        runner.stop()
        output = runner.scratch.output() if offer_files else None
        if status in (Status.CRASH, Status.TIMEOUT) or output == b"":
            runner.check_host()
        if keep and status is Status.OK:
            try:
                runner.scratch.save(str(keep))
            except (Overflow, RecursionError):
                status, problem = Status.CRASH, _too_many_files(scratch_mb)
            except OSError as error:
                raise RefereeError(
                    tr("Can't save a program's files in {keep}: {reason}", keep=keep, reason=error)
                ) from error
        log = runner.log.take(by_line=True)
        return Outcome(status, process.exit, stdout, log, output, spent, runner.peak_mb, problem)


def _await_end(
    process: Process, seconds: float, startup: float, has_read: Callable[[], bool]
) -> tuple[Status, bytes]:
    stdout, loading = bytearray(), startup > 0
    while True:
        stdout += process.wait()[: MAX_OUTPUT_BYTES - len(stdout)]
        process.sample_if_due()
        if process.over_memory:
            return Status.MEMORY, bytes(stdout)
        if loading and has_read():
            loading, startup = False, min(startup, process.spent())
        if process.overran(seconds + startup):
            return Status.TIMEOUT, bytes(stdout)
        if process.ended:
            return Status.CRASH if process.exit and process.exit.failed else Status.OK, bytes(
                stdout
            )


def _too_many_files(mb: int) -> str:
    return english("left more than {mb:d} MB of files", mb=mb)
