"""What it takes to start a program."""

from msgspec import Struct


class Launch(Struct, frozen=True, kw_only=True):
    argv: tuple[str, ...]
    """Run in a scratch folder. `argv[0]` is absolute, or relative to that folder."""
    files: str = ""
    """A folder whose contents are copied into the scratch folder first."""
    env: tuple[tuple[str, str], ...] = ()
    """Variables to add to the environment."""
    reads: tuple[str, ...] = ()
    """What the sandbox must show besides the system's folders: a toolchain, a built binary."""
