"""Running a program to its end with its input and output in files, which may be of any size."""

import os
import shutil
import stat
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import BinaryIO, NamedTuple

from msgspec.structs import replace

from arena.messages import AnyText, msg
from arena.referees.process.launch import Launch, Unstartable
from arena.referees.process.process import CHUNK, Process
from arena.referees.process.runner import Runner
from arena.referees.process.runs.outcome import Outcome, unstarted
from arena.referees.process.system import disk
from arena.referees.records.faults import Status

_AHEAD = 4 * CHUNK
"""More input than a pipe holds is kept ready, so that the clock sees when arena is late with it."""


class Allowance(NamedTuple):
    seconds: float
    startup: float = 0.0
    """Extra time, which ends when the program first reads its input."""
    cancelled: Event | None = None
    """Another thread may set this to end the run with CancelledError."""


class Watch:
    """Holds a running program to its limits."""

    def __init__(self, process: Process, allowance: Allowance, has_read: Callable[[], bool]):
        self._process, self._allowance, self._has_read = process, allowance, has_read
        self._startup, self._loading = allowance.startup, allowance.startup > 0

    def status(self, charged: float, ended: bool) -> Status | None:
        """How the run ends, or None if it goes on."""
        process, allowance = self._process, self._allowance
        if allowance.cancelled and allowance.cancelled.is_set():
            raise CancelledError
        if process.over_memory:
            return Status.MEMORY
        if self._loading and self._has_read():
            self._loading, self._startup = False, min(self._startup, charged)
        if process.overran(allowance.seconds + self._startup, charged):
            return Status.TIMEOUT
        if ended:
            return Status.CRASH if process.exit and process.exit.failed else Status.OK
        return None


def start(runner: Runner, *, terminal: bool = False) -> Process:
    process = runner.start(terminal=terminal)
    process.begin(b"")
    return process


def finish(runner: Runner, process: Process, status: Status, seconds: float) -> Outcome:
    """Stop the program. Raises RefereeError if the host may have caused its failure."""
    problem: AnyText = ""
    if process.overflowed_stack:
        status, problem = Status.CRASH, msg("a stack overflow")
    elif status is Status.MEMORY and runner.scratch.over_quota():
        status, problem = (
            Status.CRASH,
            msg("over {mb} MB of files", mb=runner.limits.scratch_mb),
        )
    runner.stop()
    if status in (Status.CRASH, Status.TIMEOUT):
        runner.check_host()
    log = runner.log.take()
    return Outcome(status, process.exit, b"", log, seconds, runner.peak_mb, problem)


def run_streamed(
    runner: Runner,
    allowance: Allowance,
    stdin: Path | None,
    stdout: Path | None,
    most_bytes: int = 0,
    input_name: str = "",
) -> Outcome:
    """Output past `most_bytes` is dropped. `input_name` is a file from `with_files`."""
    with open(stdin or os.devnull, "rb") as source, open(stdout or os.devnull, "wb") as target:
        runner.shares_stdin = True
        try:
            process = start(runner)
        except Unstartable as error:
            return unstarted(error)

        def has_read() -> bool:
            return process.unread() < source.tell() or _was_read(runner, input_name)

        watch, more, status = Watch(process, allowance, has_read), True, None
        while status is None:
            more = more and _top_up(process, source)
            most_bytes -= target.write(process.wait()[:most_bytes])
            process.sample_if_due()
            status = watch.status(process.spent(), process.ended)
        return finish(runner, process, status, process.spent())


def _top_up(process: Process, source: BinaryIO) -> bool:
    """Returns whether there may be more to send."""
    if process.unread() >= _AHEAD:
        return True
    data = source.read(_AHEAD)
    process.feed(data)
    if len(data) < _AHEAD:
        process.close_stdin()
    return len(data) == _AHEAD


def with_files(
    launch: Launch, stage: Path, added: Path | None, input: Path, names: Sequence[str]
) -> Launch:
    """The launch with the files of the folder `added`, and with `input` under each of `names`.

    They are gathered in the new folder `stage`.
    """
    if not added and not names:
        return launch
    stage.mkdir()
    for folder in [folder for folder in (launch.files, str(added or "")) if folder]:
        shutil.copytree(folder, stage, dirs_exist_ok=True)
        stage.chmod(0o700)
    for name in names:
        (stage / name).unlink(missing_ok=True)
    if names:
        first = shutil.copyfile(input, stage / names[0])
        os.utime(first, (0, time.time()))  # A read then shows as a new access time.
        for name in names[1:]:
            # Where the file system ignores case, the first name serves for all.
            if not (stage / name).exists():
                (stage / name).symlink_to(names[0])
    return replace(launch, files=str(stage))


def left_file(runner: Runner, name: str) -> Path | None:
    """The longest ordinary file of this name, in any letter case, that a stopped program left."""
    sizes = {}
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        for path in sorted(Path(runner.scratch.path).iterdir()):
            if path.name.lower() == name.lower():
                found = path.lstat()
                if stat.S_ISREG(found.st_mode) and os.access(path, os.R_OK):
                    sizes[path] = found.st_size
    return max(sizes, key=sizes.__getitem__, default=None)


def copy_start(source: Path, target: Path, most_bytes: int) -> None:
    with source.open("rb") as reader, target.open("wb") as writer:
        while data := reader.read(min(most_bytes, _AHEAD)):
            most_bytes -= writer.write(data)


def _was_read(runner: Runner, name: str) -> bool:
    return bool(name) and disk.was_read(os.path.join(runner.scratch.path, name))
