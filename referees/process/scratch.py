"""A program's private working folder. What a program leaves in it can't be trusted.

In the sandbox it is a size-capped file system that each start makes anew. arena holds it by a
descriptor, which keeps it readable after the program has gone, and carries its contents over.
"""

import contextlib
import os
import shutil
import stat
import time

from arena.referees.process.launch import Limits
from arena.referees.process.linux.sandbox import SCRATCH, caps_folders
from arena.referees.process.quota import Quota, folder_size
from arena.referees.process.system import disk

INPUT_NAMES = ("input.txt", "INPUT.TXT", "Input.txt", "INPUT.txt", "input.TXT")
OUTPUT_NAME = "output.txt"
MAX_OUTPUT_BYTES = 1 << 20


class Overflow(Exception):
    """The files add up to more than the folder's capacity, as sparse files and hard links can."""


class Scratch:
    def __init__(self, parent: str, files: str, limits: Limits) -> None:
        self.sandbox = sandbox = limits.sandbox
        self._files = files
        self._descriptor: int | None = None
        self._path = "" if sandbox else os.path.join(parent, "scratch")
        self.seen_as = SCRATCH if sandbox else self._path
        """Its path as the program sees it."""
        self.capacity = (limits.scratch_mb << 20) + (folder_size(files) if files and sandbox else 0)
        self.quota: Quota | None = None
        """What holds it to its capacity, where the sandbox doesn't."""
        if not (sandbox and caps_folders()):
            self.quota = Quota(parent, self.capacity, shared=limits.shares_disk and not sandbox)

    @property
    def path(self) -> str:
        """Where arena reaches it, from a start until the runner is closed."""
        return self._path

    def fill(self, input_file: bytes | None, mounted: str = "") -> None:
        """Make it ready for a start, with `input_file` as input.txt, and no output.txt.

        `mounted` is where the new sandbox's folder can be reached.
        """
        old_descriptor, old_path = self._descriptor, self._path
        if self.sandbox:
            self._descriptor = os.open(mounted, os.O_RDONLY)
            self._path = f"/proc/self/fd/{self._descriptor}"
        else:
            os.makedirs(self._path, exist_ok=True)
            os.chmod(self._path, 0o700)
        try:
            # The input goes in first, so that it fits however much the program has written.
            if input_file is not None:
                self._write_input(input_file)
            if old_descriptor is not None:
                with contextlib.suppress(OSError, Overflow, RecursionError):
                    _copy(old_path, self._path, self.capacity)
        finally:
            if old_descriptor is not None:
                os.close(old_descriptor)
        if self._files:
            _copy(self._files, self._path, float("inf"))
            self._files = ""
        if input_file is not None:
            for path in self._outputs():
                disk.remove(path)
        if self.quota:
            self.quota.start(self._path)

    def over_quota(self) -> bool:
        return bool(self.quota and self.quota.sample(self._path))

    def input_was_read(self) -> bool:
        return any(disk.was_read(os.path.join(self._path, name)) for name in INPUT_NAMES)

    def output(self) -> bytes | None:
        """What the program wrote to output.txt, in any letter case."""
        contents = []
        for path in self._outputs():
            with contextlib.suppress(OSError), open(path, "rb", opener=_open_plainly) as file:
                if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                    contents.append(file.read(MAX_OUTPUT_BYTES))
        return max(contents, key=len, default=None)

    def save(self, target: str) -> None:
        os.makedirs(target, exist_ok=True)
        _copy(self._path, target, self.capacity if self.sandbox else float("inf"))

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
        elif not self.sandbox:
            disk.remove(self._path)

    def _write_input(self, text: bytes) -> None:
        paths = [os.path.join(self._path, name) for name in INPUT_NAMES]
        for path in paths:
            disk.remove(path)
        for path in paths:
            # Where the file system ignores case, the first name serves for all.
            with contextlib.suppress(FileExistsError), open(path, "xb") as file:
                file.write(text)
            os.utime(path, (0, time.time()))  # A read then shows as a new access time.

    def _outputs(self) -> list[str]:
        try:
            names = sorted(os.listdir(self._path))
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            return []
        return [os.path.join(self._path, name) for name in names if name.lower() == OUTPUT_NAME]


def _open_plainly(path: str, flags: int) -> int:
    return os.open(path, flags | disk.PLAINLY)


def _copy(source: str, target: str, room: float) -> float:
    """Copy files, folders and links, replacing nothing. Returns the room that is left."""
    for entry in list(os.scandir(source)):
        copy = os.path.join(target, entry.name)
        if os.path.lexists(copy):
            continue
        if entry.is_symlink():
            os.symlink(os.readlink(entry), copy)
        elif entry.is_dir():
            os.mkdir(copy)
            room = _copy(entry.path, copy, room)
        elif entry.is_file():
            found = entry.stat()
            room -= found.st_size
            if room < 0:
                raise Overflow
            shutil.copyfile(entry, copy)
            os.chmod(copy, found.st_mode & 0o755 | 0o600)
            # Build tools and Python's bytecode go by these times.
            os.utime(copy, ns=(found.st_atime_ns, found.st_mtime_ns))
    return room
