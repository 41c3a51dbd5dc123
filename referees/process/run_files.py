"""Giving a run its input files, and collecting the files that it leaves."""

import os
import shutil
import stat
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from arena.referees.process.launch import Launch
from arena.referees.process.runner import Runner

_COPY_BYTES = 1 << 18


def with_files(
    launch: Launch, stage: Path, added: Path | None, input: Path, names: Sequence[str]
) -> Launch:
    """The launch with the files of the folder `added`, and with `input` under each of `names`.

    They are gathered in the new folder `stage`.
    """
    if not added and not names:
        return launch
    stage.mkdir()
    for folder in [folder for folder in (launch.files, str(added or "")) if folder]:
        shutil.copytree(folder, stage, dirs_exist_ok=True)
        stage.chmod(0o700)
    for name in names:
        (stage / name).unlink(missing_ok=True)
    if names:
        first = shutil.copyfile(input, stage / names[0])
        os.utime(first, (0, time.time()))  # A read then shows as a new access time.
        for name in names[1:]:
            # Where the file system ignores case, the first name serves for all.
            if not (stage / name).exists():
                (stage / name).symlink_to(names[0])
    return replace(launch, files=str(stage))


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
