"""Starting a program in the sandbox: in a new one, or in one that is kept for many starts."""

import contextlib
import os
import select
import signal
import socket
import sys
from collections.abc import Mapping, Sequence

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.launch import Exit
from arena.referees.process.linux import sandbox
from arena.referees.process.linux.tree import ProcTree, children
from arena.referees.process.posix import keeper as keeper_script
from arena.referees.process.posix.keepers import KeeperConnection
from arena.referees.process.posix.process import CONTINUE, STOP, Pipes, PosixProcess

_START_MS = 60_000


class NewSandbox:
    """A sandbox for one start of a program, which bubblewrap builds in the background.

    `wait` returns once it is ready, and `go` then starts the program.
    """

    def __init__(
        self,
        keeper: KeeperConnection,
        argv: Sequence[str],
        env: Mapping[str, str],
        pipes: Pipes,
        rlimits: Mapping[int, int],
    ) -> None:
        self._keeper, self.pipes = keeper, pipes
        stdin, stdout, stderr = pipes.theirs
        self._shim, theirs = socket.socketpair()
        with (
            contextlib.ExitStack() as on_failure,
            theirs,
            open(os.devnull, "r+b", 0) as null,
            sandbox.open_filter() as rules,
        ):
            on_failure.callback(self.close)
            fds = {0: null.fileno(), 1: null.fileno(), 2: stderr, sandbox.FILTER: rules.fileno()}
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


class KeptSandbox(KeeperConnection):
    """A sandbox for many starts: a bot's moves or games, or a solution's tests.

    Building a sandbox takes several times as long as starting a small program. So a second keeper
    runs inside this one, and starts the program each time as the first keeper would. It is the
    sandbox's process 1, which nothing inside can signal, and it kills all that a start leaves.

    `outer` is the keeper that starts it. Raises OSError or RefereeError if it can't be made.
    """

    def __init__(self, outer: KeeperConnection, reads: Sequence[str], scratch_bytes: int) -> None:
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
            with theirs, open(os.devnull, "wb") as null, sandbox.open_filter() as rules:
                fds = {0: theirs.fileno(), 1: null.fileno(), 2: null.fileno()}
                outer.start(argv, {}, "/", fds | {sandbox.FILTER: rules.fileno()}, confined=True)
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

    def reset(self) -> None:
        """Begin to empty the working folder. `traces` gives the answer."""
        self._send(("reset", sandbox.SCRATCH, list(sandbox.TEMPORARY)))

    def traces(self) -> object:
        """The same as before a program ran, unless it left something for a later one to find."""
        return self._receive()

    def exit_report(self) -> tuple[int, float, int]:
        """If this keeper fails, the program may have made it, and that is a crash.

        Only the outside can kill it, or bubblewrap.
        """
        try:
            return super().exit_report()
        except RefereeError:
            status = 0 if self._outer.is_clear else self._outer.exit_report()[0]
            if status < 0 or Exit(status).shell_signal == "SIGKILL":
                raise
            return -signal.SIGKILL, 0.0, 0

    def close(self) -> None:
        self.hang_up()
        self._outer.clear()

    def _temporary_names(self) -> list[list[str]]:
        return [os.listdir(f"/proc/{self.pid}/root{folder}") for folder in sandbox.TEMPORARY]
