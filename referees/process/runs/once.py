"""Running a program once, to its end: a compiler, or a bot's own build."""

from pathlib import Path

from arena.errors import RefereeError
from arena.messages import AnyText, msg
from arena.referees.process.backend import Backend
from arena.referees.process.launch import SCRATCH_MB, Launch, Limits, Unstartable
from arena.referees.process.process import Process
from arena.referees.process.runs.outcome import Outcome, unstarted
from arena.referees.process.scratch import MAX_OUTPUT_BYTES, Overflow
from arena.referees.records.faults import Status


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
    """After a run that is `ok`, the folder `keep` receives what is in the scratch folder."""
    limits = Limits(sandbox=sandbox, memory_mb=memory_mb, scratch_mb=scratch_mb)
    with backend.runner(launch, limits) as runner:
        try:
            # A compiler that is killed can't remove its temporary files.
            temporary = [("TMPDIR", dict(launch.env).get("TMPDIR", runner.scratch.seen_as))]
            process = runner.start(temporary)
        except Unstartable as error:
            return unstarted(error)
        process.begin(b"")
        process.close_stdin()
        status, stdout = _await_end(process, seconds)
        spent = process.spent()
        problem: AnyText = ""
        if process.overflowed_stack:
            status, problem = Status.CRASH, msg("a stack overflow")
        elif status is Status.MEMORY and runner.scratch.over_quota():
            status, problem = Status.CRASH, _too_many_files(scratch_mb)
        runner.stop()
        if status in (Status.CRASH, Status.TIMEOUT):
            runner.check_host()
        if keep and status is Status.OK:
            try:
                runner.scratch.save(str(keep))
            except (Overflow, RecursionError):
                status, problem = Status.CRASH, _too_many_files(scratch_mb)
            except OSError as error:
                raise RefereeError(
                    msg("Can't save a program's files in {keep}: {reason}", keep=keep, reason=error)
                ) from error
        log = runner.log.take(by_line=True)
        return Outcome(status, process.exit, stdout, log, spent, runner.peak_mb, problem)


def _await_end(process: Process, seconds: float) -> tuple[Status, bytes]:
    stdout = bytearray()
    while True:
        stdout += process.wait()[: MAX_OUTPUT_BYTES - len(stdout)]
        process.sample_if_due()
        if process.over_memory:
            return Status.MEMORY, bytes(stdout)
        if process.overran(seconds):
            return Status.TIMEOUT, bytes(stdout)
        if process.ended:
            failed = process.exit and process.exit.failed
            return Status.CRASH if failed else Status.OK, bytes(stdout)


def _too_many_files(mb: int) -> AnyText:
    return msg("left more than {mb:d} MB of files", mb=mb)
