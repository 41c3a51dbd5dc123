"""A sandbox that is made for one start of a program, and ends with it."""

import contextlib
import os
import select
import socket
from collections.abc import Mapping, Sequence

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.exit import Exit
from arena.referees.process.linux import sandbox
from arena.referees.process.linux.tree import ProcTree, children
from arena.referees.process.posix.keeper_line import KeeperLine
from arena.referees.process.posix.pipes import Pipes
from arena.referees.process.posix.process import CONTINUE, STOP, PosixProcess

_START_MS = 60_000


class NewSandbox:
    """bubblewrap builds it in the background. The program starts after `wait`, at `go`."""

    def __init__(
        self,
        keeper: KeeperLine,
        argv: Sequence[str],
        env: Mapping[str, str],
        pipes: Pipes,
        rlimits: Mapping[int, int],
    ) -> None:
        self._keeper, self.pipes = keeper, pipes
        stdin, stdout, stderr = pipes.theirs
        self._shim, theirs = socket.socketpair()
        with contextlib.ExitStack() as on_failure, theirs, open(os.devnull, "r+b", 0) as null:
            on_failure.callback(self.close)
            fds = {0: null.fileno(), 1: null.fileno(), 2: stderr}
            fds |= {sandbox.READY: theirs.fileno(), sandbox.STDIN: stdin, sandbox.STDOUT: stdout}
            keeper.start(argv, env, "/", fds, rlimits, confined=True)
            on_failure.pop_all()

    def wait(self) -> ProcTree:
        """The program's tree, in which the shim stands for the program so far."""
        bubblewrap, poller = self._keeper.started(), select.poll()
        poller.register(self._shim, select.POLLIN)
        ready = poller.poll(_START_MS) and self._shim.recv(1)
        # bubblewrap's outer process has one child, the sandbox's init, whose child is the shim.
        inits = children(bubblewrap)
        if not ready or not inits:
            reason = self.pipes.drain_stderr()
            raise RefereeError(msg("The sandbox failed to start: {reason}", reason=reason))
        tree = ProcTree(inits[0], 0.0, self.pipes.stdin_inode)
        tree.scan()
        return tree

    def go(self) -> None:
        self._shim.send(b"\n")

    def close(self) -> None:
        self._shim.close()


class SandboxedProcess(PosixProcess):
    """A program whose parent is the sandbox's init process.

    Init wakes each time its child is paused. Pausing init as well saves that context switch. Init
    must run to report an exit, so it is resumed as soon as a turn is slow.
    """

    _tree: ProcTree
    _init_paused = False

    def _pause(self) -> None:
        if not (self.slow or self._init_paused):
            self._pause_init(True)
        super()._pause()

    def _sample(self, *, excuse_unread: bool = True) -> None:
        if self._init_paused:
            self._pause_init(False)
        super()._sample(excuse_unread=excuse_unread)

    def _pause_init(self, paused: bool) -> None:
        self._init_paused = paused
        if self.exit is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._tree.parent, STOP if paused else CONTINUE)

    def _note_exit(self, exit: Exit, cpu: float) -> None:
        # This is bubblewrap's exit. It reports the program's signal as a shell does, and its CPU
        # time includes its own work.
        self.exit = Exit(signal=exit.shell_signal) if exit.shell_signal else exit
        if exit.signal:
            raise RefereeError(msg("A program's sandbox was killed from outside."))
