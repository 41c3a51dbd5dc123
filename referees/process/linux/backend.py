"""The back end for Linux: the POSIX one, with /proc to watch programs by, and the sandbox."""

import contextlib
from collections.abc import Iterable

from arena.errors import RefereeError
from arena.referees.process.launch import Launch, Limits, Stdout
from arena.referees.process.linux import sandbox
from arena.referees.process.linux.clock import FairClock, reaped_cpu
from arena.referees.process.linux.cores import Placement
from arena.referees.process.linux.sandboxed import KeptSandbox, NewSandbox, SandboxedProcess
from arena.referees.process.linux.series import Lease, Purpose, SeriesSandboxes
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
    """Most programs start once, in a new sandbox. One that starts for every move keeps one."""

    def __init__(
        self, launch: Launch, limits: Limits, keepers: Keepers, placement: Placement
    ) -> None:
        self._prepared: tuple[object, NewSandbox] | None = None
        """The start that it is for, and the sandbox."""
        self._kept: KeptSandbox | None = None
        self._starts, self._may_keep = 0, True
        super().__init__(launch, limits, keepers, placement)

    def prepare(
        self, variables: Iterable[tuple[str, str]], *, input_file: bool, terminal: bool
    ) -> None:
        env, stdout = self._env | dict(variables), Stdout.TERMINAL if terminal else Stdout.PIPE
        with contextlib.suppress(OSError, RefereeError):
            self._placement.free(self._keeper.pid)
            new = self._new_sandbox(env, stdout, input_file=input_file)
            self._prepared = (env, stdout, input_file), new

    def close(self) -> None:
        """A sandbox is slow to take down too, and the next game needn't wait for that."""
        if self._process and not self._kept:
            self._process.measure_memory()
            with contextlib.suppress(RefereeError):
                self._keeper.clear_later()
        super().close()

    def _spawn(self, env: dict[str, str], input_file: bytes | None, stdout: Stdout) -> Process:
        self._starts += 1
        if self._starts > 1 and input_file is not None and self._may_keep:
            # After any failure, a new sandbox may work, or will say what is wrong.
            with contextlib.suppress(OSError, RefereeError):
                if not self._kept or self._kept.is_clean():
                    return self._spawn_in_kept(env, input_file, stdout)
            self._may_keep = False
        if self._prepared and self._prepared[0] == (env, stdout, input_file is not None):
            (_, new), self._prepared = self._prepared, None
        else:
            self._end_sandbox()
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

    def _spawn_in_kept(self, env: dict[str, str], input_file: bytes, stdout: Stdout) -> Process:
        if kept := self._kept:
            self.scratch.fill(input_file)
        else:
            kept = self._kept = KeptSandbox(self._keeper, self.launch.reads, self.scratch.capacity)
            self._placement.pin(kept.pid)
            self.scratch.fill(input_file, kept.scratch)
        return self._start_in(kept, env, self._new_pipes(stdout, input_file=True))

    def _start_in(self, kept: KeptSandbox, env: dict[str, str], pipes: Pipes) -> Process:
        reaped = reaped_cpu(kept.pid)
        with self._starting(pipes):
            fds, folder = dict(enumerate(pipes.theirs)), sandbox.SCRATCH
            # bubblewrap sets PWD in a new sandbox.
            env = env | {"PWD": folder}
            kept.start(self.launch.argv, env, folder, fds, self._rlimits(), confined=True)
            kept.started()
            return self._child_of(kept, reaped, pipes)

    def _end_sandbox(self) -> None:
        """End one that is prepared or kept."""
        prepared, kept, self._prepared, self._kept = self._prepared, self._kept, None, None
        if prepared:
            prepared[1].close()
            prepared[1].pipes.close()
        if kept:
            kept.hang_up()
        with contextlib.suppress(RefereeError):
            self._keeper.clear()

    def _release(self) -> None:
        self._end_sandbox()
        super()._release()


class SeriesRunner(SandboxRunner):
    """For a program that is started once, in a sandbox that others of its series have used."""

    def __init__(
        self,
        launch: Launch,
        limits: Limits,
        keepers: Keepers,
        placement: Placement,
        sandboxes: SeriesSandboxes,
    ) -> None:
        self._sandboxes = sandboxes
        self._lease: Lease | None = None
        super().__init__(launch, limits, keepers, placement)

    def _spawn(self, env: dict[str, str], input_file: bytes | None, stdout: Stdout) -> Process:
        purpose = Purpose(self.limits.series, self.launch.reads, self.scratch.capacity)
        self._lease = self._lease or self._sandboxes.take(purpose)
        if not self._lease:
            return super()._spawn(env, input_file, stdout)
        kept = self._lease.sandbox
        self.scratch.fill(input_file, kept.scratch)
        return self._start_in(kept, env, self._new_pipes(stdout, input_file=False))

    def _release(self) -> None:
        if self._lease:
            self._sandboxes.give_back(self._lease)
        super()._release()


class LinuxBackend(PosixBackend):
    _adopts_orphans = True

    def __init__(self, core: int | None) -> None:
        super().__init__()
        self._placement, self._sandboxes = Placement(core), SeriesSandboxes(self._keepers)

    def __exit__(self, *error: object) -> None:
        self._sandboxes.close()
        super().__exit__(*error)

    def runner(self, launch: Launch, limits: Limits) -> Runner:
        if limits.sandbox and limits.series:
            return SeriesRunner(launch, limits, self._keepers, self._placement, self._sandboxes)
        kind = SandboxRunner if limits.sandbox else LinuxRunner
        return kind(launch, limits, self._keepers, self._placement)
