"""What it takes to start a program."""

from enum import Enum, auto

from msgspec import Struct

from arena.referees.process.system import machine

SCRATCH_MB = 64
_STACK_MB_WITH_NO_LIMIT = 512


class Launch(Struct, frozen=True, kw_only=True):
    argv: tuple[str, ...]
    """Run in a scratch folder. `argv[0]` is absolute, or relative to that folder."""
    files: str = ""
    """A folder whose contents are copied into the scratch folder first."""
    env: tuple[tuple[str, str], ...] = ()
    """Variables to add to the environment."""
    reads: tuple[str, ...] = ()
    """What the sandbox must show besides the system's folders: a toolchain, a built binary."""
    encoding: str = "utf-8"
    """The one that it prints in, which is that of the text in its source."""


class Limits(Struct, frozen=True, kw_only=True):
    sandbox: bool
    memory_mb: int | None
    scratch_mb: int = SCRATCH_MB
    """What it may write, beyond its own files."""
    shares_disk: bool = False
    """Whether it gets less than that on a nearly full disk, so that other games can go on."""

    @property
    def stack_mb(self) -> int:
        """The stack may use all the memory, up to half of the machine's.

        Every new thread reserves as much, and the system refuses to reserve more than it has.
        """
        return min(self.memory_mb or _STACK_MB_WITH_NO_LIMIT, machine.memory_mb() // 2)


class Stdout(Enum):
    PIPE = auto()
    TERMINAL = auto()
    """C and its like then flush every line."""
    PACKETS = auto()
    """A pipe from which each read gives one write, and so shows where the program flushed."""


class Unstartable(Exception):
    """The system refuses to run the program, for a reason that lies in the program."""
