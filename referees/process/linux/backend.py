"""The back end for Linux: the POSIX one, with /proc to watch programs by, and the sandbox."""

import contextlib
import os
import select
import socket

from arena.errors import RefereeError
from arena.referees.process.exit import Exit
from arena.referees.process.linux import sandbox
from arena.referees.process.linux.clock import FairClock
from arena.referees.process.linux.cpu_time import reaped_cpu
from arena.referees.process.linux.tree import ProcTree, children
from arena.referees.process.posix.backend import PosixBackend, PosixRunner
from arena.referees.process.posix.pipes import Pipes
from arena.referees.process.posix.process import CONTINUE, STOP, PosixProcess
from arena.referees.process.process import Process
from arena.translation import tr

_SANDBOX_START_MS = 60_000


class SandboxedProcess(PosixProcess):
    """A program whose parent is the sandbox's init process.

    Init wakes each time its child is paused. Pausing init as well saves that context switch. Init
    must run to report an exit, so it is resumed as soon as a turn is slow.
    """

    _tree: ProcTree
    _init_paused = False

    def finish(self, pause: bool) -> None:
        if pause and not (self.slow or self._init_paused):
            self._pause_init(True)
        PosixProcess.finish(self, pause)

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
            raise RefereeError(tr("A program's sandbox was killed from outside."))


class LinuxRunner(PosixRunner):
    def _spawn_with(self, pipes: Pipes, env: dict[str, str], input_file: bytes | None) -> Process:
        if self.limits.sandbox:
            return self._spawn_in_sandbox(pipes, env, input_file)
        reaped = reaped_cpu(self._keeper.pid)
        self._start_in_scratch(pipes, env, input_file)
        tree = ProcTree(self._keeper.pid, reaped, pipes.stdin_inode)
        clock = FairClock(tree.cpu, tree.queued)
        return PosixProcess(self._keeper, pipes, tree, clock, self.log, self.limits)

    def _spawn_in_sandbox(
        self, pipes: Pipes, env: dict[str, str], input_file: bytes | None
    ) -> Process:
        stdin, stdout, stderr = pipes.theirs
        argv = sandbox.confine(self.launch.argv, self.launch.reads, self.scratch.capacity)
        ours, theirs = socket.socketpair()
        with ours:
            with theirs, open(os.devnull, "r+b", buffering=0) as null:
                fds = {0: null.fileno(), 1: null.fileno(), 2: stderr}
                fds |= {
                    sandbox.READY: theirs.fileno(),
                    sandbox.STDIN: stdin,
                    sandbox.STDOUT: stdout,
                }
                outer = self._keeper.start(argv, env, "/", fds, self._rlimits(), confined=True)
            poller = select.poll()
            poller.register(ours, select.POLLIN)
            ready = poller.poll(_SANDBOX_START_MS) and ours.recv(1)
            # bubblewrap's outer process has one child, the sandbox's init, whose child is the shim.
            inits = children(outer)
            if not ready or not inits:
                raise RefereeError(
                    tr("The sandbox failed to start: {reason}", reason=pipes.drain_stderr())
                )
            tree = ProcTree(inits[0], 0.0, pipes.stdin_inode)
            self.scratch.fill(input_file, f"/proc/{tree.pids[0]}/cwd")
            clock = FairClock(tree.cpu, tree.queued, tree.cpu())
            ours.send(b"\n")
        return SandboxedProcess(self._keeper, pipes, tree, clock, self.log, self.limits)


class LinuxBackend(PosixBackend):
    _runner_class = LinuxRunner
    _adopts_orphans = True
