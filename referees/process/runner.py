"""Where one program runs, through all its starts: a keeper, a scratch folder and a log."""

import errno
import os
import select
import socket
from collections.abc import Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Self

from arena.errors import RefereeError
from arena.referees.process.backend import Backend
from arena.referees.process.environment import environment
from arena.referees.process.launch import Launch
from arena.referees.process.linux import sandbox as walls
from arena.referees.process.linux.clock import FairClock, WallClock
from arena.referees.process.linux.tree import Tree, children, reaped_cpu
from arena.referees.process.log import Log
from arena.referees.process.posix.pipes import Pipes
from arena.referees.process.process import Process
from arena.referees.process.scratch import Scratch

if TYPE_CHECKING:
    from arena.referees.process.posix.psutil_tree import PortableTree

SCRATCH_MB = 64
_SANDBOX_PATIENCE_MS = 60_000
_PROGRAMS_FAULT = (errno.ENOEXEC, errno.ENOENT, errno.EACCES, errno.EISDIR, errno.ENOTDIR)


class Unstartable(Exception):
    """The system refuses to run the program, for a reason that lies in the program."""


class Runner:
    def __init__(
        self,
        launch: Launch,
        backend: Backend,
        *,
        sandbox: bool,
        memory_mb: int | None,
        scratch_mb: int = SCRATCH_MB,
    ) -> None:
        self._launch, self._backend, self.memory_mb = launch, backend, memory_mb
        self._keeper = backend.take()
        self._process: Process | None = None
        self._closed = False
        self._peak_mb = 0.0
        try:
            self.scratch = Scratch(
                self._keeper.folder, launch.files, sandbox=sandbox, megabytes=scratch_mb
            )
        except OSError as error:
            backend.give_back(self._keeper)
            raise RefereeError(f"Can't read a program's files: {error}") from error
        self.log = Log(self.scratch.seen_as)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def peak_mb(self) -> float:
        return max(self._peak_mb, self._process.weigh() if self._process else 0.0)

    def start(
        self,
        variables: Iterable[tuple[str, str]] = (),
        *,
        given: bytes | None = None,
        terminal: bool = False,
    ) -> Process:
        """Start the program afresh, with `given` as its input.txt, and stdout on a `terminal`."""
        self.stop()
        for needed in (self._launch.argv[0], *self._launch.reads):
            if os.path.isabs(needed) and not os.path.exists(needed):
                raise RefereeError(f"Can't start a program: {needed} has disappeared.")
        env = environment((*self._launch.env, *variables), sandbox=self.scratch.sandbox)
        try:
            with ExitStack() as on_failure:
                pipes = Pipes(terminal=terminal, share_stdin=given is not None)
                on_failure.callback(pipes.close)
                on_failure.callback(self._keeper.clear)
                spawn = self._spawn_confined if self.scratch.sandbox else self._spawn
                tree, clock = spawn(pipes, env, given)
                pipes.close_theirs()
                init = tree.parent if self.scratch.sandbox and isinstance(tree, Tree) else 0
                self._process = Process(
                    self._keeper, pipes, tree, clock, self.log, self.memory_mb, init
                )
                on_failure.pop_all()
        except OSError as error:
            raise RefereeError(f"Can't start a program: {error}") from error
        return self._process

    def stop(self) -> None:
        """Kill the program and all that it started. The scratch folder stays."""
        if self._process:
            self._peak_mb = self.peak_mb
            process, self._process = self._process, None
            process.kill()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            try:
                self.stop()
            finally:
                self.scratch.close()
                self._backend.give_back(self._keeper)

    def _spawn(
        self, pipes: Pipes, env: dict[str, str], given: bytes | None
    ) -> "tuple[Tree | PortableTree, FairClock | WallClock]":
        keeper = self._keeper
        self.scratch.fill(given)
        reaped = reaped_cpu(keeper.pid)
        try:
            pid = keeper.start(
                self._launch.argv, env, self.scratch.seen_as, dict(enumerate(pipes.theirs))
            )
        except OSError as error:
            if error.errno in _PROGRAMS_FAULT:
                raise Unstartable(error.strerror) from error
            raise
        if keeper.linux:
            tree = Tree(keeper.pid, reaped)
            return tree, FairClock(tree.cpu, tree.queued)
        from arena.referees.process.posix.psutil_tree import PortableTree

        return PortableTree(pid), WallClock()

    def _spawn_confined(
        self, pipes: Pipes, env: dict[str, str], given: bytes | None
    ) -> tuple[Tree, FairClock]:
        stdin, stdout, stderr = pipes.theirs
        argv = walls.confine(self._launch.argv, self._launch.reads, self.scratch.capacity)
        ours, theirs = socket.socketpair()
        with ours:
            with theirs, open(os.devnull, "r+b", buffering=0) as null:
                fds = {0: null.fileno(), 1: null.fileno(), 2: stderr}
                fds |= {walls.READY: theirs.fileno(), walls.STDIN: stdin, walls.STDOUT: stdout}
                outer = self._keeper.start(argv, env, "/", fds, confined=True)
            poller = select.poll()
            poller.register(ours, select.POLLIN)
            ready = poller.poll(_SANDBOX_PATIENCE_MS) and ours.recv(1)
            # bubblewrap's outer process has one child, the sandbox's init, whose child is the shim.
            inits = children(outer)
            if not ready or not inits:
                raise RefereeError(f"The sandbox failed to start: {pipes.drain_stderr()}")
            tree = Tree(inits[0], 0.0)
            self.scratch.fill(given, f"/proc/{tree.pids[0]}/cwd")
            clock = FairClock(tree.cpu, tree.queued, tree.cpu())
            ours.send(b"\n")
        return tree, clock
