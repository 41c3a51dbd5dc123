"""The back end for Linux: the POSIX one, with /proc to watch programs by, and the sandbox."""

import contextlib
from collections.abc import Iterable

from arena.errors import RefereeError
from arena.referees.process.launch import Launch, Limits, Stdout
from arena.referees.process.linux import sandbox
from arena.referees.process.linux.clock import FairClock, reaped_cpu
from arena.referees.process.linux.cores import Placement
from arena.referees.process.linux.kept_sandboxes import KeptSandboxes, Lease, Purpose
from arena.referees.process.linux.sandboxed import NewSandbox, SandboxedProcess
from arena.referees.process.linux.tree import ProcTree
from arena.referees.process.posix.backend import PosixBackend, PosixRunner
from arena.referees.process.posix.keepers import KeeperConnection, Keepers
from arena.referees.process.posix.process import Pipes, PosixProcess
from arena.referees.process.process import Process
from arena.referees.process.runner import Runner


class LinuxRunner(PosixRunner):
    def __init__(
        self, launch: Launch, limits: Limits, keepers: Keepers, placement: Placement
    ) -> None:
        super().__init__(launch, limits, keepers)
        self._placement = placement
        placement.pin(self._keeper.pid)

    def _spawn_with(self, pipes: Pipes, env: dict[str, str], input_file: bytes | None) -> Process:
        reaped = reaped_cpu(self._keeper.pid)
        self._start_in_scratch(pipes, env, input_file)
        return self._child_of(self._keeper, reaped, pipes)

    def _child_of(self, keeper: KeeperConnection, reaped: float, pipes: Pipes) -> Process:
        tree = ProcTree(keeper.pid, reaped, pipes.stdin_inode)
        clock = FairClock(tree.cpu, tree.queued)
        return PosixProcess(keeper, pipes, tree, clock, self.log, self.limits)


class SandboxRunner(LinuxRunner):
    """A start gets a new sandbox, unless the program runs often or is started for every move."""

    def __init__(
        self,
        launch: Launch,
        limits: Limits,
        keepers: Keepers,
        placement: Placement,
        sandboxes: KeptSandboxes,
    ) -> None:
        self._prepared: tuple[object, NewSandbox] | None = None
        """The start that it is for, and the sandbox."""
        self._sandboxes, self._runs_often = sandboxes, sandboxes.is_worth_keeping(limits.digest)
        self._lease: Lease | None = None
        self._has_started, self._may_keep = False, True
        super().__init__(launch, limits, keepers, placement)

    def prepare(
        self, variables: Iterable[tuple[str, str]], *, input_file: bool, terminal: bool
    ) -> None:
        if self._runs_often:
            return
        env, stdout = self._env | dict(variables), Stdout.TERMINAL if terminal else Stdout.PIPE
        with contextlib.suppress(OSError, RefereeError):
            self._placement.free(self._keeper.pid)
            new = self._new_sandbox(env, stdout, input_file=input_file)
            self._prepared = (env, stdout, input_file), new

    def close(self) -> None:
        """A sandbox is slow to take down too, and the next game needn't wait for that."""
        if self._process and not self._lease:
            self._process.measure_memory()
            with contextlib.suppress(RefereeError):
                self._keeper.clear_later()
        super().close()

    def _spawn(self, env: dict[str, str], input_file: bytes | None, stdout: Stdout) -> Process:
        for_each_move, self._has_started = self._has_started and input_file is not None, True
        if self._may_keep and (self._runs_often or for_each_move):
            # After any failure, a new sandbox may work, or will say what is wrong.
            with contextlib.suppress(OSError, RefereeError):
                if not self._lease or self._lease.sandbox.is_clean():
                    return self._spawn_in_kept(env, input_file, stdout)
            self._may_keep = False
        if lease := self._lease:
            self._lease = None
            self._sandboxes.discard(lease)
        if self._prepared and self._prepared[0] == (env, stdout, input_file is not None):
            (_, new), self._prepared = self._prepared, None
        else:
            self._end_new_sandbox()
            new = self._new_sandbox(env, stdout, input_file=input_file is not None)
        with self._starting(new.pipes), contextlib.closing(new):
            tree = new.wait()
            self._placement.pin(tree.parent, *tree.pids)
            self.scratch.fill(input_file, f"/proc/{tree.pids[0]}/cwd")
            clock = FairClock(tree.cpu, tree.queued, tree.cpu())
            new.go()
        return SandboxedProcess(self._keeper, new.pipes, tree, clock, self.log, self.limits)

    def _new_sandbox(self, env: dict[str, str], stdout: Stdout, *, input_file: bool) -> NewSandbox:
        argv = sandbox.confine(self.launch.argv, self.launch.reads, self.scratch.capacity)
        pipes = self._new_pipes(stdout, input_file=input_file)
        with self._starting(pipes):
            return NewSandbox(self._keeper, argv, env, pipes, self._rlimits())

    def _spawn_in_kept(
        self, env: dict[str, str], input_file: bytes | None, stdout: Stdout
    ) -> Process:
        if self._lease:
            self.scratch.fill(input_file)
        else:
            purpose = Purpose(self.limits.digest, self.launch.reads, self.scratch.capacity)
            self._lease = self._sandboxes.take(purpose)
            self.scratch.fill(input_file, self._lease.sandbox.scratch)
        kept = self._lease.sandbox
        pipes = self._new_pipes(stdout, input_file=input_file is not None)
        reaped = reaped_cpu(kept.pid)
        with self._starting(pipes):
            fds, folder = dict(enumerate(pipes.theirs)), sandbox.SCRATCH
            # bubblewrap sets PWD in a new sandbox.
            env = env | {"PWD": folder}
            kept.start(self.launch.argv, env, folder, fds, self._rlimits(), confined=True)
            kept.started()
            return self._child_of(kept, reaped, pipes)

    def _end_new_sandbox(self) -> None:
        prepared, self._prepared = self._prepared, None
        if prepared:
            prepared[1].close()
            prepared[1].pipes.close()
        with contextlib.suppress(RefereeError):
            self._keeper.clear()

    def _release(self) -> None:
        self._end_new_sandbox()
        if self._lease:
            self._sandboxes.give_back(self._lease)
        super()._release()


class LinuxBackend(PosixBackend):
    _adopts_orphans = True

    def __init__(self, core: int | None) -> None:
        super().__init__()
        self._placement = Placement(core)
        self._sandboxes = KeptSandboxes(self._keepers, self._placement)

    def __exit__(self, *error: object) -> None:
        self._sandboxes.close()
        super().__exit__(*error)

    def runner(self, launch: Launch, limits: Limits) -> Runner:
        if limits.sandbox:
            return SandboxRunner(launch, limits, self._keepers, self._placement, self._sandboxes)
        return LinuxRunner(launch, limits, self._keepers, self._placement)
