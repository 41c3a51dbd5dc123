"""What it takes to start a program, and how it can end."""

import contextlib
import signal
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from arena.messages import Message, msg
from arena.referees.process.system import machine

SCRATCH_MB = 64
_STACK_MB_WITH_NO_LIMIT = 512


_ROOM_FOR_CHECKS = 4
COMMAND_NOT_FOUND = 127
"""The exit code of a shell that can't find a command."""


class Launch(Struct, frozen=True, kw_only=True):
    argv: tuple[str, ...]
    """Run in a scratch folder. `argv[0]` is absolute, or relative to that folder."""
    files: str = ""
    """A folder whose contents are copied into the scratch folder first."""
    more_files: str = ""
    """Another such folder, whose files take the place of any namesakes."""
    input: str = ""
    input_names: tuple[str, ...] = ()
    """The file `input` is there too, under each of these names."""
    env: tuple[tuple[str, str], ...] = ()
    """Variables to add to the environment."""
    reads: tuple[str, ...] = ()
    """What the sandbox must show besides the system's folders: a toolchain, a built binary."""
    encoding: str = "utf-8"
    """The one that it prints in, which is that of the text in its source."""
    has_checks: bool = False
    """Whether it is built with run-time checks, which take memory of their own."""


class Limits(Struct, frozen=True, kw_only=True):
    sandbox: bool
    memory_mb: int | None
    scratch_mb: int = SCRATCH_MB
    """What it may write, beyond its own files."""
    shares_disk: bool = False
    """Whether it gets less than that on a nearly full disk, so that other games can go on."""
    digest: str = ""
    """The program's. Runs that give the same one may take turns in one sandbox."""
    has_checks: bool = False
    """Whether `memory_mb` has been raised for run-time checks. The stack's limit is not."""

    def for_checks(self) -> "Limits":
        memory_mb = self.memory_mb and self.memory_mb * _ROOM_FOR_CHECKS
        return replace(self, memory_mb=memory_mb, has_checks=True)

    @property
    def stack_mb(self) -> int:
        """The stack may use all the memory, up to half of the machine's.

        Every new thread reserves as much, and the system refuses to reserve more than it has.
        """
        own_mb = (self.memory_mb or 0) // (_ROOM_FOR_CHECKS if self.has_checks else 1)
        return min(own_mb or _STACK_MB_WITH_NO_LIMIT, machine.memory_mb() // 2)


class Stdout(Enum):
    PIPE = auto()
    TERMINAL = auto()
    """C and its like then flush every line."""
    PACKETS = auto()
    """A pipe from which each read gives one write, and so shows where the program flushed."""


class Unstartable(Exception):
    """The system refuses to run the program, for a reason that lies in the program."""


class Exit(NamedTuple):
    code: int = 0
    signal: str = ""
    """The name of the signal that killed it, such as SIGSEGV, if one did."""

    @classmethod
    def of(cls, status: int) -> "Exit":
        """`status` is an exit code, or minus a signal's number, as in `subprocess`."""
        return cls(code=status) if status >= 0 else cls(signal=_signal_name(-status))

    @property
    def failed(self) -> bool:
        return bool(self.code or self.signal)

    @property
    def shell_signal(self) -> str:
        """The signal that this exit code stands for, if the program was started by a shell."""
        return _signal_name(self.code - 128) if 128 < self.code < 128 + signal.NSIG else ""

    @property
    def text(self) -> Message:
        if self.signal:
            return msg("signal {signal:s}", signal=self.signal)
        return msg("exit code {code:d}", code=self.code)


def _signal_name(number: int) -> str:
    with contextlib.suppress(ValueError):
        return signal.Signals(number).name
    return str(number)
