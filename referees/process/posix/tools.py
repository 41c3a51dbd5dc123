"""How compilers and executables are found, named and installed on a POSIX system."""

import sys
from collections.abc import Sequence
from shutil import which

from arena.messages import translatable

__all__ = ["which"]

SYSTEM = translatable("Debian or Ubuntu")
"""Where `install_command` works."""
SUFFIX = ""
"""What the name of an executable must end in."""
PYTHONS = ("bin/python3",)
"""Where an environment may have its interpreter."""
PLACEHOLDERS = {"/usr/bin/java": "-version", "/usr/bin/javac": "-version"}
"""Patterns for tools that may only say how to get the real one, and an option that then fails.
macOS has these two even without a JDK."""
if sys.platform != "darwin":
    PLACEHOLDERS = {}
HAS_SANITIZERS = True
PRECOMPILES_HEADERS = sys.platform == "linux"
"""macOS's g++ is clang, which would not look for one."""
NEEDS_LINKER = True
"""Whether Free Pascal and Rust call a linker that is installed apart from them."""
LINK_OPTIONS = "-pthread"
"""For gcc."""
PASCAL_UNITS = ("crt.pas", "windows.pas")
"""The units that arena supplies."""


def install_command(packages: Sequence[str]) -> str | None:
    """`packages` are Debian's."""
    return f"sudo apt install {' '.join(packages)}"
