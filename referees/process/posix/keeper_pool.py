"""Starting keeper processes, and keeping them for the next program."""

import os
import socket
import subprocess
import sys
from typing import Self

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.posix import folders
from arena.referees.process.posix import keeper as keeper_script
from arena.referees.process.posix.keeper_line import KeeperLine


class Keeper(KeeperLine):
    """One keeper process, and the private folder that it removes when arena goes."""

    def __init__(self, adopts_orphans: bool) -> None:
        ours, theirs = socket.socketpair()
        super().__init__(ours, adopts_orphans)
        self.folder = folders.new_name()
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
