"""arena's side of the keepers, whose own code is in `keeper.py`: starting, asking and reusing them.

Each has a private folder, on which arena holds a lock. One with no lock was left by a killed run.
"""

import contextlib
import fcntl
import functools
import os
import re
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.posix import keeper as keeper_script

_FOLDER_NAME = re.compile(r"arena-run-[0-9a-f]{16}")


class KeeperConnection(ABC):
    """arena's end of the socket to a keeper."""

    pid: int

    def __init__(self, connection: socket.socket, adopts_orphans: bool) -> None:
        self._socket = connection
        self.adopts_orphans = adopts_orphans
        """Whether it becomes the parent of detached children, and so can kill them. Linux only."""
        self._usable = True
        """False once a message was cut off, or a wait for one was interrupted."""
        self._clears_asked = 0
        self.is_clear = True
        """Whether nothing that it started is still running, or all of that is being killed."""

    def fileno(self) -> int:
        """Readable when the program has exited."""
        return self._socket.fileno()

    def start(
        self,
        argv: Sequence[str],
        env: Mapping[str, str],
        cwd: str,
        fds: Mapping[int, int],
        rlimits: Mapping[int, int] = {},
        *,
        confined: bool = False,
    ) -> None:
        """Ask for a program to be started. `started` gives the answer.

        `fds` maps each descriptor number in the program to one of our descriptors. `rlimits` maps
        each of `resource`'s limits to its value.
        """
        details = (list(argv), dict(env), cwd, list(fds), dict(rlimits), confined)
        self.is_clear = False
        self._send(("start", *details), list(fds.values()))

    def started(self) -> int:
        """The program's pid. Raises OSError if it could not be started."""
        self._await_clears()
        verb, number = self._receive()
        if verb == "failed":
            raise OSError(number, os.strerror(number))
        return int(number)

    def exit_report(self) -> tuple[int, float, int]:
        """The program's status as in `subprocess`, its CPU seconds, and its peak in KB if known."""
        _, status, cpu, peak_kb, self.is_clear = self._receive()
        return status, cpu, peak_kb

    def clear(self) -> None:
        """Kill the program and all that it started."""
        if not self._usable:
            self.close()
        elif not self.is_clear:
            self.clear_later()
            self._await_clears()

    def clear_later(self) -> None:
        """As `clear`, without waiting. The keeper starts nothing else until it has finished."""
        if self._usable and not self.is_clear:
            self._send(("clear",))
            self._clears_asked, self.is_clear = self._clears_asked + 1, True

    def hang_up(self) -> None:
        self._usable = False
        self._socket.close()

    def alive(self) -> bool:
        return self._usable

    def check_alive(self) -> None:
        if not self.alive():
            raise _lost()

    @abstractmethod
    def close(self) -> None:
        """End the keeper, and wait until its programs are gone."""

    def _await_clears(self) -> None:
        while self._clears_asked:
            self._clears_asked -= self._receive()[0] == "cleared"

    def _receive(self) -> tuple[Any, ...]:
        self._usable = False
        try:
            message, _ = keeper_script.receive(self._socket)
        except (EOFError, OSError) as error:
            raise _lost() from error
        self._usable = True
        return message

    def _send(self, message: tuple[Any, ...], fds: Sequence[int] = ()) -> None:
        self._usable = False
        try:
            keeper_script.send(self._socket, message, fds)
        except OSError as error:
            raise _lost() from error
        self._usable = True


def _lost() -> RefereeError:
    return RefereeError(msg("The process that watches over a program was killed."))


class Keeper(KeeperConnection):
    """One keeper process, and the private folder that it removes when arena goes."""

    def __init__(self, adopts_orphans: bool) -> None:
        ours, theirs = socket.socketpair()
        super().__init__(ours, adopts_orphans)
        self.folder = new_folder_name()
        details = [self.folder, str(os.getpid()), "linux" if adopts_orphans else "portable"]
        python = [sys.executable, "-IS", *["-Xutf8"] * sys.flags.utf8_mode]
        with theirs:
            self._process = subprocess.Popen(
                [*python, keeper_script.__file__, *details],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                start_new_session=True,
            )
        self.pid = self._process.pid
        _sweep(os.path.dirname(self.folder))
        # The folder is made only once the keeper is running, so that it can't be left behind.
        self._locks = [_make_locked(self.folder)]

    def close(self) -> None:
        self.hang_up()
        self._process.wait()
        keeper_script.remove(self.folder)  # A keeper that was killed has not done so.
        while self._locks:
            os.close(self._locks.pop())

    def alive(self) -> bool:
        return super().alive() and self._process.poll() is None


class Keepers:
    """A pool of keepers, since each takes longer to start than a quick game takes to play.

    It may be shared between threads.
    """

    def __init__(self, *, adopts_orphans: bool = True) -> None:
        self._adopts_orphans = adopts_orphans
        self._idle: list[Keeper] = []
        self._all: set[Keeper] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def warm(self, count: int) -> None:
        """Start keepers ahead of need, so that they load side by side."""
        while len(self._idle) < count:
            self._idle.append(self._new())

    def take(self) -> Keeper:
        while True:
            try:
                keeper = self._idle.pop()
            except IndexError:
                return self._new()
            if keeper.alive():
                return keeper
            self._all.discard(keeper)
            keeper.close()

    def give_back(self, keeper: Keeper) -> None:
        self._idle.append(keeper)

    def close(self) -> None:
        keepers, self._all, self._idle = list(self._all), set(), []
        for keeper in keepers:
            keeper.hang_up()
        for keeper in keepers:
            keeper.close()

    def _new(self) -> Keeper:
        try:
            keeper = Keeper(self._adopts_orphans)
        except OSError as error:
            raise RefereeError(
                msg("Can't prepare to run a program: {reason}", reason=error)
            ) from error
        self._all.add(keeper)
        return keeper


def new_folder_name() -> str:
    return os.path.join(os.path.realpath(tempfile.gettempdir()), f"arena-run-{os.urandom(8).hex()}")


def _make_locked(folder: str) -> int:
    """Make the folder, which is safe from `_sweep` until the descriptor returned is closed."""
    while True:
        os.mkdir(folder, 0o700)
        with contextlib.suppress(FileNotFoundError):
            lock = os.open(folder, os.O_RDONLY)
            with contextlib.suppress(OSError):  # Where there are no locks, nothing is swept.
                fcntl.flock(lock, fcntl.LOCK_SH)
            if os.path.isdir(folder):  # Another run may have swept it before it was locked.
                return lock
            os.close(lock)


@functools.cache
def _sweep(temporary: str) -> None:
    """Remove this user's stale folders, once in each process."""
    with contextlib.suppress(OSError):
        for name in filter(_FOLDER_NAME.fullmatch, os.listdir(temporary)):
            with contextlib.suppress(OSError):
                _remove_if_stale(os.path.join(temporary, name))


def _remove_if_stale(folder: str) -> None:
    lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(lock).st_uid == os.getuid():
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            keeper_script.remove(folder)
    finally:
        os.close(lock)
