"""A sandbox that lasts a whole game, for a bot that is started again for every move.

Building a sandbox takes several times as long as starting a small program. So a second keeper runs
inside this one, and starts each move's program as the first keeper would. It is the sandbox's
process 1, which nothing inside can signal, and it kills all that a move has left running.
"""

import os
import signal
import socket
import sys
from collections.abc import Sequence

from arena.errors import RefereeError
from arena.referees.process.linux import sandbox
from arena.referees.process.linux.tree import children
from arena.referees.process.posix import keeper as keeper_script
from arena.referees.process.posix.keeper_line import KeeperLine


class KeptSandbox(KeeperLine):
    """`outer` is the seat's own keeper. Raises OSError or RefereeError if it can't be made."""

    def __init__(self, outer: KeeperLine, reads: Sequence[str], scratch_bytes: int) -> None:
        python, script = map(os.path.realpath, (sys.executable, keeper_script.__file__))
        libraries = {os.path.join(sys.base_prefix, name) for name in ("lib", sys.platlibdir)}
        needs = [python, script, *filter(os.path.isdir, libraries)]
        # It has no folder to remove, and its parent, being outside the sandbox, shows as 0.
        keeper = [python, "-IS", "-Xutf8", script, "", "0", "linux"]
        argv = sandbox.confine_as_init(keeper, [*reads, *needs], scratch_bytes)
        ours, theirs = socket.socketpair()
        super().__init__(ours, adopts_orphans=True)
        self._outer = outer
        try:
            with theirs, open(os.devnull, "wb") as null:
                fds = {0: theirs.fileno(), 1: null.fileno(), 2: null.fileno()}
                outer.start(argv, {}, "/", fds, confined=True)
            bubblewrap = outer.started()
            self._send(("clear",))  # Its answer shows that it is running.
            self._receive()
            self.pid = next(iter(children(bubblewrap)), 0)
            self._mount_points = self._temporary_names()
        except BaseException:
            self.hang_up()
            raise
        self.scratch = f"/proc/{self.pid}/root{sandbox.SCRATCH}"
        """Where arena reaches the working folder."""

    def is_clean(self) -> bool:
        """Whether a move would find the temporary folders as it would in a new sandbox."""
        return self._temporary_names() == self._mount_points

    def exit_report(self) -> tuple[int, float, int]:
        """A program can still make this keeper fail, as by lowering its limits. That is a crash."""
        try:
            return super().exit_report()
        except RefereeError:
            if not self._outer.is_clear and self._outer.exit_report()[0] < 0:
                raise  # bubblewrap itself was killed, which only the outside can do.
            return -signal.SIGKILL, 0.0, 0

    def close(self) -> None:
        self.hang_up()
        self._outer.clear()

    def _temporary_names(self) -> list[list[str]]:
        return [os.listdir(f"/proc/{self.pid}/root{folder}") for folder in sandbox.TEMPORARY]
