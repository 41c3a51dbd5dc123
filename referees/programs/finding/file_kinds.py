"""Telling junk, an IDE's leftovers and executables from the other files in a folder."""

import os
from pathlib import Path

from arena.errors import InputError, os_reason
from arena.messages import msg
from arena.referees.process.system import tools
from arena.referees.programs.program import is_executable

MANIFEST = "bot.toml"

_JUNK_NAMES = ("__pycache__", "__macosx", "thumbs.db", "desktop.ini")
_JUNK_STARTS = (".", "#", "~$")
_JUNK_ENDS = ("~", ".swp", ".swo", ".bak", ".orig", ".tmp", ":zone.identifier")
GENERATED_FOLDER_MARKS = ("pyvenv.cfg", "CACHEDIR.TAG")
_IDE_FOLDERS = (
    *("debug", "release", "x64", "x86", "win32", "win64", "ipch", "obj", "bin", "out"),
    *("__history", "__recovery", "backup", "cmake-build-debug", "cmake-build-release"),
)
_IDE_ENDS = (".sdf", ".ncb", ".suo", ".vc.db", ".pdb", ".ilk", ".pch", ".obj", ".dcu", ".exe")


def is_junk(name: str) -> bool:
    """Whether this is hidden, or left by an editor or a system."""
    name = name.lower()
    return name in _JUNK_NAMES or name.startswith(_JUNK_STARTS) or name.endswith(_JUNK_ENDS)


def litter_parts(name: str) -> list[str]:
    """The parts of a relative path that mark it as left by an IDE, in lower case."""
    *folders, file = name.lower().split("/")
    return [folder for folder in folders if folder in _IDE_FOLDERS] + [file] * file.endswith(
        _IDE_ENDS
    )


def is_manifest(name: str) -> bool:
    # Notepad adds .txt, and Explorer hides it.
    return name.lower() in (MANIFEST, f"{MANIFEST}.txt")


def is_generated(folder: Path) -> bool:
    """Whether this is a virtual environment, or a build tool's cache such as Cargo's `target`."""
    return any(os.path.exists(folder / mark) for mark in GENERATED_FOLDER_MARKS)


def starts_as_executable(path: Path) -> bool:
    return is_executable(first_bytes(path, 8))


def is_named_as_executable(name: str) -> bool:
    """Whether this system starts it because of its suffix, as Windows does an .exe.

    This is only a last resort, so that a folder has the same main file and hash on every system.
    """
    return bool(tools.SUFFIX) and name.lower().endswith(tools.SUFFIX)


def first_bytes(path: Path, count: int) -> bytes:
    """Nothing, unless this is an ordinary file that can be read."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(count)
    except OSError:
        return b""


def list_folder(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(
            msg("Can't read the folder {folder}: {reason}.", folder=folder, reason=os_reason(error))
        ) from error
