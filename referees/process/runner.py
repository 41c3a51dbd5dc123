"""Starting one program, again and again if need be, with one scratch folder and one log."""

import errno
import functools
import os
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Self

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.launch import Launch, Limits, Stdout
from arena.referees.process.linux.sandbox import SCRATCH
from arena.referees.process.log import Log
from arena.referees.process.process import Process
from arena.referees.process.scratch import Scratch
from arena.referees.process.shortages import Shortages, full_disk

# Every thread is charged, so libraries must not start one for each core.
_FEW_THREADS = (
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
_DROPPED = re.compile(
    r"""
    # These would hide a missing flush, colour a move, or name the wrong folder.
      _STDBUF_.* | FORCE_COLOR | PWD
    # A bot's parameters are given with it, so that its record has them all.
    | ARENA_PARAM_.*
    # These would change its decimal point and its encoding.
    | LC_.* | LANGUAGE | PYTHONIOENCODING
    # The rest tune a runtime, or add work to its start, so a program's time would depend on where
    # arena was started. Those that say where its libraries are stay.
    | MALLOC_.* | Malloc.* | GLIBC_TUNABLES | GLIBCXX_.* | (LD|DYLD)_(?!.*LIBRARY_PATH).*
    | PYTHON(?!PATH|HOME|USERBASE|NOUSERSITE|UTF8).* | PYPY_.* | COVERAGE_.*
    | NODE_(?!PATH).* | UV_THREADPOOL_SIZE | OPENSSL_.* | SSL_CERT_.*
    | _JAVA_OPTIONS | JAVA_TOOL_OPTIONS | JDK_JAVA_OPTIONS | JAVA_OPTS
    | GOGC | GODEBUG | GOMAXPROCS | GOMEMLIMIT | MONO_(?!PATH|GAC).* | RUST_MIN_STACK
    | (G?OMP|KMP|MKL|OPENBLAS)_.* | BASH_ENV
    """,
    re.VERBOSE,
)
_SANDBOX = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": SCRATCH}
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


class Runner(ABC):
    """`folder` is a private one, which the back end removes even if arena is killed."""

    def __init__(self, launch: Launch, limits: Limits, folder: str) -> None:
        self.launch, self.limits = launch, limits.for_checks() if launch.has_checks else limits
        try:
            self.scratch = Scratch(folder, launch, limits)
        except OSError as error:
            self._release()
            raise RefereeError(
                msg("Can't read a program's files: {reason}", reason=error)
            ) from error
        self.log = Log(self.scratch.seen_as, launch.encoding)
        self._folder, self._shortages = folder, Shortages()
        # A program that is killed can't remove its temporary files, so they go in its own folder.
        temporary = [] if limits.sandbox else [("TMPDIR", self.scratch.seen_as)]
        self._env = environment((*temporary, *launch.env), sandbox=limits.sandbox)
        self._variables: dict[str, str] = {}
        self._process: Process | None = None
        self.shares_stdin = False
        """Set this for `Process.unread` to go on counting once stdin has been closed."""
        self._closed = False
        self._peak_mb = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def peak_mb(self) -> float:
        """The most memory that any start has used."""
        return max(self._peak_mb, self._process.measure_memory() if self._process else 0.0)

    def prepare(  # noqa: B027 - only the sandbox has anything to prepare
        self, variables: Iterable[tuple[str, str]], *, input_file: bool, terminal: bool
    ) -> None:
        """Begin what is slow in a first `start` like this one, without waiting. It never fails."""

    def start(
        self,
        variables: Iterable[tuple[str, str]] = (),
        *,
        input_file: bytes | None = None,
        terminal: bool = False,
    ) -> Process:
        """Start the program afresh. `terminal` puts its stdout on a pseudo-terminal.

        Raises Unstartable if the program is to blame, and RefereeError if the machine is.
        """
        self._variables = dict(variables)
        return self.start_again(input_file, Stdout.TERMINAL if terminal else Stdout.PIPE)

    def start_again(self, input_file: bytes | None, stdout: Stdout = Stdout.PIPE) -> Process:
        """As `start`, with the same variables as last time."""
        self.stop()
        for needed in (self.launch.argv[0], *self.launch.reads):
            if os.path.isabs(needed) and not os.path.exists(needed):
                raise RefereeError(
                    msg("Can't start a program: {needed} has disappeared.", needed=needed)
                )
        try:
            self._process = self._spawn(self._env | self._variables, input_file, stdout)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT) and not self.limits.sandbox:
                raise full_disk() from error
            raise RefereeError(msg("Can't start a program: {reason}", reason=error)) from error
        self._process.over_quota = self.scratch.over_quota
        return self._process

    def check_host(self) -> None:
        """Stop the program, and raise RefereeError if the machine lacked something that it needed.

        Call it before blaming the program.
        """
        self.stop()
        if self.scratch.quota and self.scratch.quota.held_back(self.scratch.path):
            raise full_disk()
        self._shortages.check(None if self.limits.sandbox else self._folder)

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
                self._release()

    @abstractmethod
    def _spawn(self, env: dict[str, str], input_file: bytes | None, stdout: Stdout) -> Process:
        """Fill the scratch folder, and start the program in it."""

    @abstractmethod
    def _release(self) -> None:
        """Give `folder` back to the back end."""


def environment(added: Iterable[tuple[str, str]], *, sandbox: bool) -> dict[str, str]:
    variables = _SANDBOX if sandbox else {n: os.environ[n] for n in os.environ if _is_inherited(n)}
    fixed = {"LANG": _LOCALE, "NO_COLOR": "1", **dict.fromkeys(_FEW_THREADS, "1")}
    return variables | fixed | dict(added)


@functools.cache
def _is_inherited(variable: str) -> bool:
    return not _DROPPED.fullmatch(variable)
