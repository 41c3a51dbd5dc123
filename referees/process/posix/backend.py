"""The back end for any POSIX system: a keeper starts each program, and psutil watches it."""

import errno
import re
import resource
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Self

from arena.referees.process.launch import Launch, Limits, Stdout, Unstartable
from arena.referees.process.posix.keepers import Keepers
from arena.referees.process.posix.process import Pipes, PortableProcess
from arena.referees.process.process import Process
from arena.referees.process.runner import Runner
from arena.referees.process.wall_clock import WallClock

_PROGRAMS_FAULT = (errno.ENOEXEC, errno.ENOENT, errno.EACCES, errno.EISDIR, errno.ENOTDIR)


class PosixRunner(Runner):
    def __init__(self, launch: Launch, limits: Limits, keepers: Keepers) -> None:
        self._keepers, self._keeper = keepers, keepers.take()
        super().__init__(launch, limits, self._keeper.folder)

    def check_host(self) -> None:
        super().check_host()
        self._keeper.check_alive()

    def _spawn(self, env: dict[str, str], input_file: bytes | None, stdout: Stdout) -> Process:
        pipes = self._new_pipes(stdout, input_file=input_file is not None)
        with self._starting(pipes):
            return self._spawn_with(pipes, env, input_file)

    def _new_pipes(self, stdout: Stdout, *, input_file: bool) -> Pipes:
        return Pipes(stdout, share_stdin=self.shares_stdin or input_file)

    @contextmanager
    def _starting(self, pipes: Pipes) -> Iterator[None]:
        """If the block fails, nothing of this start is left."""
        try:
            yield
        except BaseException:
            with closing(pipes):
                self._keeper.clear()
            raise
        pipes.close_theirs()

    def _spawn_with(self, pipes: Pipes, env: dict[str, str], input_file: bytes | None) -> Process:
        from arena.referees.process.posix.psutil_tree import PsutilTree  # psutil is slow to import

        tree = PsutilTree(self._start_in_scratch(pipes, env, input_file))
        clock = WallClock(tree.cpu)
        return PortableProcess(self._keeper, pipes, tree, clock, self.log, self.limits)

    def _start_in_scratch(self, pipes: Pipes, env: dict[str, str], input_file: bytes | None) -> int:
        self.scratch.fill(input_file)
        descriptors, folder = dict(enumerate(pipes.theirs)), self.scratch.seen_as
        argv, rlimits = self.launch.argv, self._rlimits()
        if not _can_set_stack():
            argv = _with_stack(rlimits.pop(resource.RLIMIT_STACK), argv, env)
        try:
            self._keeper.start(argv, env, folder, descriptors, rlimits)
            return self._keeper.started()
        except OSError as error:
            if error.errno in _PROGRAMS_FAULT:
                raise Unstartable(error.strerror) from error
            raise

    def _rlimits(self) -> dict[int, int]:
        limits = {resource.RLIMIT_STACK: self.limits.stack_mb << 20}
        if quota := self.scratch.quota:
            limits[resource.RLIMIT_FSIZE] = quota.file_bytes
        return limits

    def _release(self) -> None:
        self._keepers.give_back(self._keeper)


def _can_set_stack() -> bool:
    """On macOS, Python is linked with a stack of its own size, and so may not change the limit."""
    try:
        resource.setrlimit(resource.RLIMIT_STACK, resource.getrlimit(resource.RLIMIT_STACK))
    except (ValueError, OSError):
        return False
    return True


def _with_stack(size: int, argv: tuple[str, ...], env: dict[str, str]) -> tuple[str, ...]:
    """A command in which a shell sets the stack, to `size` bytes or else to the most allowed."""
    script = f'ulimit -S -s {size >> 10} 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"; '
    # macOS drops these from the environment of its own shell.
    for name in filter(re.compile(r"DYLD_\w+").fullmatch, env):
        script += f"export {name}={shlex.quote(env[name])}; "
    return ("/bin/sh", "-c", script + 'exec "$@"', "sh", *argv)


class PosixBackend:
    _adopts_orphans = False

    def __init__(self) -> None:
        self._keepers = Keepers(adopts_orphans=self._adopts_orphans)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._keepers.close()

    def warm(self, count: int) -> None:
        self._keepers.warm(count)

    def runner(self, launch: Launch, limits: Limits) -> Runner:
        return PosixRunner(launch, limits, self._keepers)
