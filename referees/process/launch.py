"""What it takes to start a program."""

from msgspec import Struct

SCRATCH_MB = 64


class Launch(Struct, frozen=True, kw_only=True):
    argv: tuple[str, ...]
    """Run in a scratch folder. `argv[0]` is absolute, or relative to that folder."""
    files: str = ""
    """A folder whose contents are copied into the scratch folder first."""
    env: tuple[tuple[str, str], ...] = ()
    """Variables to add to the environment."""
    reads: tuple[str, ...] = ()
    """What the sandbox must show besides the system's folders: a toolchain, a built binary."""


class Limits(Struct, frozen=True, kw_only=True):
    sandbox: bool
    memory_mb: int | None
    scratch_mb: int = SCRATCH_MB
    """What it may write, beyond its own files."""


class Unstartable(Exception):
    """The system refuses to run the program, for a reason that lies in the program."""
