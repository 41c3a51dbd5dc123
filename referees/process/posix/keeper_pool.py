"""arena's handles on keeper processes, whose own code is in `keeper.py`."""

import os
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any, Self

from arena.errors import RefereeError
from arena.referees.process.posix import folders
from arena.referees.process.posix import keeper as keeper_script
from arena.translation import tr


class Keeper:
    """One keeper process, and the private folder that it removes when arena goes."""

    def __init__(self, core: int | None, adopts_orphans: bool) -> None:
        self.adopts_orphans = adopts_orphans
        """Only Linux allows that. Otherwise it can kill only the program's process group."""
        self._in_step = True
        """False once an exchange was interrupted, since the next message may answer that one."""
        self.folder = folders.new_name()
        self._socket, theirs = socket.socketpair()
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
        folders.sweep(os.path.dirname(self.folder))
        # The folder is made only once the keeper is running, so that it can't be left behind.
        self._locks = [folders.make_locked(self.folder)]
        if core is not None and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(self.pid, {core})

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
    ) -> int:
        """Start a program and return its pid, or raise OSError.

        `fds` maps each descriptor number in the program to one of our descriptors. `rlimits` maps
        each of `resource`'s limits to its value.
        """
        details = (list(argv), dict(env), cwd, list(fds), dict(rlimits), confined)
        self._send(("start", *details), list(fds.values()))
        verb, number = self.receive()
        if verb == "failed":
            raise OSError(number, os.strerror(number))
        return int(number)

    def clear(self) -> None:
        """Kill the program and all that it started."""
        if self._in_step:
            self._send(("clear",))
            while self.receive()[0] != "cleared":
                self._in_step = False
        else:
            self.close()

    def receive(self) -> tuple[Any, ...]:
        self._in_step = False
        try:
            message, _ = keeper_script.receive(self._socket)
        except (EOFError, OSError) as error:
            raise _lost() from error
        self._in_step = True
        return message

    def hang_up(self) -> None:
        self._in_step = False
        self._socket.close()

    def close(self) -> None:
        self.hang_up()
        self._process.wait()
        keeper_script.remove(self.folder)  # A keeper that was killed has not done so.
        while self._locks:
            os.close(self._locks.pop())

    def alive(self) -> bool:
        return self._in_step and self._process.poll() is None

    def _send(self, message: tuple[Any, ...], fds: Sequence[int] = ()) -> None:
        self._in_step = False
        try:
            keeper_script.send(self._socket, message, fds)
        except OSError as error:
            raise _lost() from error


class Keepers:
    """A pool of keepers, since each takes longer to start than a quick game takes to play.

    With a `core`, their programs run on that core alone. It may be shared between threads.
    """

    def __init__(self, core: int | None = None, *, adopts_orphans: bool = True) -> None:
        self._core, self._adopts_orphans = core, adopts_orphans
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
            keeper = Keeper(self._core, self._adopts_orphans)
        except OSError as error:
            raise RefereeError(
                tr("Can't prepare to run a program: {reason}", reason=error)
            ) from error
        self._all.add(keeper)
        return keeper


def _lost() -> RefereeError:
    return RefereeError(tr("The process that watches over a program was killed."))
