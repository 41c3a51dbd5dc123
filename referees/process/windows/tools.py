"""How compilers and executables are found, named and installed on Windows.

`posix/tools.py` explains each name.
"""

import os
from collections.abc import Sequence

from arena.messages import translatable

SYSTEM = translatable("Windows")
SUFFIX = ".exe"
PYTHONS = ("Scripts/python.exe", "python.exe")
PLACEHOLDERS = {"WindowsApps/python*.exe": "--version"}
HAS_SANITIZERS = False
PRECOMPILES_HEADERS = False
"""An old MinGW crashes on a large one."""
NEEDS_LINKER = False
# A stack's size is fixed when linking, and MinGW's own libraries may not be on a bot's path.
LINK_OPTIONS = f"-static -Wl,--stack,{256 << 20}"
# Free Pascal's other units are built against its real Windows unit, which must not be hidden.
PASCAL_UNITS = ("crt.pas",)

_STARTABLE = (".exe", ".com", ".bat", ".cmd")
_WINGET = {
    "default-jdk-headless": "EclipseAdoptium.Temurin.21.JDK",
    "fp-compiler": "FreePascal.FreePascalCompiler",
    "g++": "BrechtSanders.WinLibs.POSIX.UCRT",
    "gcc": "BrechtSanders.WinLibs.POSIX.UCRT",
    "golang-go": "GoLang.Go",
    "mono-mcs": "Mono.Mono",
    "nodejs": "OpenJS.NodeJS.LTS",
    "python3": "Python.Python.3.12",
    "rustc": "Rustlang.Rustup",
}


def install_command(packages: Sequence[str]) -> str | None:
    known = [_WINGET[package] for package in packages if package in _WINGET]
    return f"winget install {' '.join(known)}" if len(known) == len(packages) else None


def which(name: str, *, path: str | None = None) -> str | None:
    """Unlike `shutil.which`, it never takes a bot in the current folder for an installed tool."""
    folders = (
        [""] if os.path.dirname(name) else filter(None, [path] if path else os.get_exec_path())
    )
    names = [name] if name.lower().endswith(_STARTABLE) else [name + end for end in _STARTABLE]
    places = (os.path.join(folder.strip('"'), each) for folder in folders for each in names)
    return next(filter(os.path.isfile, places), None)
