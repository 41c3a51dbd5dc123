"""A worker process on Windows. A job object holds it, and so all the programs that it starts."""

import _winapi
import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator
from multiprocessing.connection import PipeConnection

from arena.referees.process.windows.disk import sweep_run_folders
from arena.referees.process.windows.job import JobObject
from arena.referees.process.windows.process import new_pipe_name

_BUFFER = 1 << 20
"""Requests that are sent ahead must fit, or the owner and the worker could both wait to send."""
_EXITING_SECONDS = 1


class WorkerProcess:
    """`main` is the Python code that it runs. Raises OSError."""

    def __init__(self, main: str) -> None:
        self.connection, theirs = _pipe()
        with theirs:
            os.set_handle_inheritable(theirs.fileno(), True)
            # -P keeps the user's own random.py, in the current folder, from being imported.
            self._job = JobObject(
                [sys.executable, "-P", "-X", "utf8", "-c", main, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=2,  # a game's stray print must not spoil --json
                startupinfo=subprocess.STARTUPINFO(
                    lpAttributeList={"handle_list": [theirs.fileno()]}
                ),
            )

    def ask_to_stop(self) -> None:
        self.kill()

    def kill(self) -> None:
        """Any thread may call this. The jobs that it holds end its programs.

        Ending its own job at once would do too, but nested jobs then crash Wine 8.
        """
        self._job.process.kill()

    def close(self) -> int:
        """Stop it, and wait until its programs are gone. Returns its exit code."""
        # One that is dying by itself should keep its own exit code.
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._job.process.wait(_EXITING_SECONDS)
        self._job.close()
        self.connection.close()
        sweep_run_folders()
        return self._job.process.wait()


@contextlib.contextmanager
def connection_to_parent() -> Iterator[PipeConnection]:
    yield PipeConnection(int(sys.argv[1]))


def own_core() -> contextlib.AbstractContextManager[int | None]:
    """Nothing is pinned: under the wall clock, a bot is better off on whichever core is free."""
    return contextlib.nullcontext()


def _pipe() -> tuple[PipeConnection, PipeConnection]:
    """As `multiprocessing.Pipe`, whose buffer is only 8 KB here."""
    name, overlapped = new_pipe_name(), _winapi.FILE_FLAG_OVERLAPPED
    access = _winapi.PIPE_ACCESS_DUPLEX | _winapi.FILE_FLAG_FIRST_PIPE_INSTANCE | overlapped
    messages = _winapi.PIPE_TYPE_MESSAGE | _winapi.PIPE_READMODE_MESSAGE
    ours = PipeConnection(
        _winapi.CreateNamedPipe(name, access, messages, 1, _BUFFER, _BUFFER, 0, 0)
    )
    both_ways = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    theirs = _winapi.CreateFile(name, both_ways, 0, 0, _winapi.OPEN_EXISTING, overlapped, 0)
    _winapi.SetNamedPipeHandleState(theirs, _winapi.PIPE_READMODE_MESSAGE, None, None)
    return ours, PipeConnection(theirs)
