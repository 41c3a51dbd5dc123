"""A worker process on a POSIX system.

It has a session of its own, so Ctrl-C reaches neither it nor its bots, and can't become a fault.
It stops when its stdin closes, which happens however the owner ends, even by `kill -9`.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection, Pipe

_GRACE_SECONDS = 3


class WorkerProcess:
    """`main` is the Python code that it runs. Raises OSError."""

    def __init__(self, main: str) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            # -P keeps the user's own random.py, in the current folder, from being imported.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", main, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=2,  # a game's stray print must not spoil --json
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def ask_to_stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def kill(self) -> None:
        """Any thread may call this. The keepers end whatever it had started."""
        self._process.kill()

    def close(self) -> int:
        """Stop it, and wait until its programs are gone. Returns its status, as in `subprocess`."""
        self.ask_to_stop()
        try:
            self._process.wait(2 * _GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self.connection.close()
        return self._process.wait()


@contextlib.contextmanager
def connection_to_parent() -> Iterator[Connection]:
    """When the owner stops the worker, or ends, the block is interrupted and left quietly."""
    signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        threading.Thread(target=_stop_with_owner, daemon=True).start()
        yield Connection(int(sys.argv[1]))


def _stop_with_owner() -> None:
    os.read(0, 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
    time.sleep(_GRACE_SECONDS)
    os._exit(1)  # the keepers still clean up, only later
