"""A program's private working folder. What a program leaves in it can't be trusted.

In the sandbox it is a size-capped file system that each new sandbox makes anew. arena holds it by a
descriptor, which keeps it readable after the program has gone, and carries its contents over.
"""

import contextlib
import math
import os
import shutil
import stat
import time
from collections.abc import Iterator

from arena.referees.process.launch import Launch, Limits
from arena.referees.process.linux.sandbox import SCRATCH, caps_folders
from arena.referees.process.system import disk

INPUT_NAMES = ("input.txt", "INPUT.TXT", "Input.txt", "INPUT.txt", "input.TXT")
OUTPUT_NAME = "output.txt"
MAX_OUTPUT_BYTES = 1 << 20


_PAGE = 4096
_LEAST_SHARE = 64 << 10
_SHARERS = 8
"""On a nearly full disk, a bot's share is the free space divided by this."""


class Overflow(Exception):
    """The files add up to more than the folder's capacity, as sparse files and hard links can."""


class Scratch:
    def __init__(self, parent: str, launch: Launch, limits: Limits) -> None:
        self.sandbox = sandbox = limits.sandbox
        self._unfilled: Launch | None = launch
        """Its files are copied in before the first start alone."""
        self._descriptor: int | None = None
        self._path = "" if sandbox else os.path.join(parent, "scratch")
        self.seen_as = SCRATCH if sandbox else self._path
        """Its path as the program sees it."""
        self.capacity = (limits.scratch_mb << 20) + (_own_size(launch) if sandbox else 0)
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

        `mounted` is where a new sandbox's folder can be reached.
        """
        old_descriptor, old_path = self._descriptor if mounted else None, self._path
        if mounted:
            self._descriptor = os.open(mounted, os.O_RDONLY)
            self._path = f"/proc/self/fd/{self._descriptor}"
        else:
            try:
                os.chmod(self._path, 0o700)
            except FileNotFoundError:
                os.makedirs(self._path, 0o700)
        try:
            # The input goes in first, so that it fits however much the program has written.
            if input_file is not None:
                _write_input(self._path, input_file)
            if old_descriptor is not None:
                with contextlib.suppress(OSError, Overflow, RecursionError):
                    _copy(old_path, self._path, self.capacity)
        finally:
            if old_descriptor is not None:
                os.close(old_descriptor)
        if launch := self._unfilled:
            self._unfilled = None
            _copy_input(launch, self._path)
            for folder in filter(None, (launch.more_files, launch.files)):
                _copy(folder, self._path, float("inf"))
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
            with contextlib.suppress(OSError), open(path, "rb", 0, opener=_open_plainly) as file:
                if stat.S_ISREG((found := os.fstat(file.fileno())).st_mode):
                    contents.append(file.read(min(found.st_size, MAX_OUTPUT_BYTES)))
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

    def _outputs(self) -> list[str]:
        try:
            names = sorted(os.listdir(self._path))
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            return []
        return [os.path.join(self._path, name) for name in names if name.lower() == OUTPUT_NAME]


def _own_size(launch: Launch) -> int:
    """In whole MB, so that a solution's tests mostly need folders of one size."""
    size = sum(map(folder_size, filter(None, (launch.files, launch.more_files))))
    size += os.path.getsize(launch.input) if launch.input_names else 0
    return math.ceil(size / 2**20) << 20


def _copy_input(launch: Launch, folder: str) -> None:
    if launch.input_names:
        first, *others = (os.path.join(folder, name) for name in launch.input_names)
        shutil.copyfile(launch.input, first)
        os.utime(first, (0, time.time()))  # A read then shows as a new access time.
        for path in others:
            if not os.path.lexists(path):  # A file system that ignores case has it already.
                os.symlink(launch.input_names[0], path)


def _write_input(folder: str, text: bytes) -> None:
    """All the names are links to one file, which is far quicker to write again than to replace."""
    first, *others = paths = [f"{folder}{os.sep}{name}" for name in INPUT_NAMES]
    if _is_untouched(paths):
        _write(first, "r+b", text)
        return
    for path in paths:
        disk.remove(path)
    _write(first, "xb", text)
    for path in others:
        if not os.path.lexists(path):  # A file system that ignores case has it already.
            try:
                os.link(first, path)
            except OSError:  # Some file systems have no hard links.
                _write(path, "xb", text)


def _write(path: str, mode: str, text: bytes) -> None:
    with open(path, mode, opener=_open_plainly) as file:
        file.write(text)
        file.truncate()
    os.utime(path, (0, time.time()))  # A read then shows as a new access time.


def _is_untouched(paths: list[str]) -> bool:
    """Whether these are still all the names of one file that can be written."""
    try:
        first, *others = map(os.lstat, paths)
    except OSError:
        return False
    usable = stat.S_ISREG(first.st_mode) and first.st_mode & 0o600 == 0o600
    return usable and first.st_nlink == len(paths) and all(o.st_ino == first.st_ino for o in others)


def _open_plainly(path: str, flags: int) -> int:
    return os.open(path, flags | disk.PLAINLY, 0o666)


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


class Quota:
    """Holds a program to its share of the disk, where the sandbox doesn't cap its folder.

    The system refuses to let any one file grow past the share, much as a full folder would. The
    folder's total is sampled, and a program whose files come to twice the share is stopped.

    `folder` is on the disk in question. With `shared`, other games need that disk meanwhile.
    """

    def __init__(self, folder: str, promised: int, *, shared: bool) -> None:
        self._free_at_count = shutil.disk_usage(folder).free
        self._promised = promised
        share = max(_LEAST_SHARE, self._free_at_count // _SHARERS)
        self.file_bytes = min(promised, share) if shared else promised
        self.exceeded = False
        self._own_bytes: int | None = None

    def start(self, folder: str) -> None:
        """Note what the folder holds before the program first runs, which doesn't count."""
        if self._own_bytes is None:
            self._own_bytes = folder_size(folder)
            self._free_at_count = shutil.disk_usage(folder).free

    def sample(self, folder: str) -> bool:
        """Returns `exceeded`. Files are counted only when the disk has filled noticeably."""
        with contextlib.suppress(OSError):
            free = shutil.disk_usage(folder).free
            self._free_at_count = max(self._free_at_count, free)
            if self._free_at_count - free > self.file_bytes // 8:
                self._free_at_count = free
                written = folder_size(folder) - (self._own_bytes or 0)
                self.exceeded |= written > 2 * self.file_bytes
        return self.exceeded

    def held_back(self, folder: str) -> bool:
        """Whether the program ran into a share that is less than it was promised."""
        cut = self.file_bytes < self._promised
        return cut and (self.exceeded or self.file_bytes in _file_sizes(folder))


def folder_size(folder: str) -> int:
    return sum(size + _PAGE for size in _file_sizes(folder))


def _file_sizes(folder: str) -> Iterator[int]:
    with contextlib.suppress(RecursionError):
        for place, _, names in os.walk(folder):
            for name in names:
                with contextlib.suppress(OSError):
                    yield os.lstat(os.path.join(place, name)).st_size
