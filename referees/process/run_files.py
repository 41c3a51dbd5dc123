"""Collecting the files that a run leaves."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from arena.referees.process.runner import Runner

_COPY_BYTES = 1 << 18


def left_file(runner: Runner, name: str) -> Path | None:
    """The longest ordinary file of this name, in any letter case, that a stopped program left."""
    sizes = {}
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        for path in sorted(Path(runner.scratch.path).iterdir()):
            if path.name.lower() == name.lower():
                found = path.lstat()
                if stat.S_ISREG(found.st_mode) and os.access(path, os.R_OK):
                    sizes[path] = found.st_size
    return max(sizes, key=sizes.__getitem__, default=None)


def copy_start(source: Path, target: Path, most_bytes: int) -> None:
    with source.open("rb") as reader, target.open("wb") as writer:
        while data := reader.read(min(most_bytes, _COPY_BYTES)):
            most_bytes -= writer.write(data)
