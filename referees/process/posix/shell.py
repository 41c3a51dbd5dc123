"""Commands as a person types them in a POSIX shell."""

from collections.abc import Mapping
from shlex import join, quote, split

__all__ = ["exporting", "join", "quote", "split"]


def exporting(variables: Mapping[str, int | str]) -> str:
    """The command that sets these environment variables."""
    return " ".join(
        ["export", *(f"{name}={quote(str(value))}" for name, value in variables.items())]
    )
