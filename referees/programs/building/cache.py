"""The cache of snapshots and builds: folders that appear whole, by a rename, and never change.

Two runs may make the same entry at once, and the slower one throws its copy away. Every process
that uses the cache holds a shared lock on it, and old entries go only when nobody else does, so
a league never loses a bot's files to the `arena play` next to it.
"""

import contextlib
import itertools
import os
import shutil
import threading
from collections.abc import Callable
from pathlib import Path

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.system import disk
from arena.textfiles import retry_while_in_use
from arena.user_dirs import cache_folder

MAX_ENTRIES = 500
MAX_BYTES = 2**30
MAX_CLAIMS = 5000
"""How many of its latest entries a process protects from pruning: enough for any league."""
PRUNE_EVERY = 100

SHARED = "shared-"
"""Begins the name of an entry that serves many programs, and is charged to none."""
_UNFINISHED = "unfinished-"
_guard = threading.Lock()
_locks: dict[tuple[int, Path], int] = {}
_in_use: dict[Path, None] = {}
_made = itertools.count()


def entry(name: str, fill: Callable[[Path], None]) -> Path:
    """The entry with this name. If there is none, `fill` is given an empty folder to make it."""
    root = _root()
    folder = root / name
    try:
        lock = _claim(folder)
        try:
            os.utime(folder)
        except FileNotFoundError:
            _make(folder, fill)
            if next(_made) % PRUNE_EVERY == 0:
                _prune_if_alone(root, lock)
    except OSError as error:
        raise RefereeError(
            msg(
                "Can't write to the build cache {root}: {reason}. XDG_CACHE_HOME moves it.",
                root=root,
                reason=error.strerror or error,
            )
        ) from error
    return folder


def damaged(folder: Path | str) -> RefereeError:
    return RefereeError(msg("{folder} in the cache is damaged: delete it.", folder=folder))


def bytes_in_use() -> int:
    """The size of the entries that this process has made or used."""
    return sum(_size(folder) for folder in list(_in_use) if not folder.name.startswith(SHARED))


def trim() -> None:
    """Prune now. A server must, since its children make the entries and its lock stops them."""
    with contextlib.suppress(OSError):
        _prune_if_alone(_root(), _claim(_root() / "lock"))


def _root() -> Path:
    return cache_folder().absolute() / "programs-1"


def _claim(folder: Path) -> int:
    """Keep a folder from being pruned under this process. Returns the cache's lock."""
    holder = (os.getpid(), folder.parent)  # a forked process inherits no locks
    with _guard:
        _in_use[folder] = _in_use.pop(folder, None)
        if len(_in_use) > MAX_CLAIMS:
            del _in_use[next(iter(_in_use))]
        if holder not in _locks or not os.fstat(_locks[holder]).st_nlink:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _locks[holder] = os.open(folder.parent / "lock", os.O_RDWR | os.O_CREAT, 0o600)
            with contextlib.suppress(OSError):  # where there are no locks, nothing is pruned
                disk.lock_shared(_locks[holder])
        return _locks[holder]


def _make(folder: Path, fill: Callable[[Path], None]) -> None:
    draft = _draft(folder)
    _claim(draft)
    draft.mkdir()
    try:
        fill(draft)
        try:
            retry_while_in_use(lambda: draft.rename(folder))
        except OSError:
            if not folder.is_dir():
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with _guard:
            _in_use.pop(draft, None)


def _draft(folder: Path) -> Path:
    return folder.with_name(_UNFINISHED + os.urandom(8).hex())


def _prune_if_alone(root: Path, lock: int) -> None:
    with _guard, contextlib.suppress(OSError), disk.locked_alone(lock):
        _prune(root)


def _prune(root: Path) -> None:
    """Keep the most recently used entries that fit, besides those that this process uses."""
    idle = [path for path in root.iterdir() if path not in _in_use and path.name != "lock"]
    idle.sort(key=lambda path: path.stat().st_mtime_ns, reverse=True)
    total = 0
    for number, folder in enumerate(idle):
        total += _size(folder)
        if number >= MAX_ENTRIES or total > MAX_BYTES or folder.name.startswith(_UNFINISHED):
            # Renamed first, so that an interruption can't leave half an entry.
            shutil.rmtree(folder.rename(_draft(folder)), ignore_errors=True)


def _size(folder: Path) -> int:
    return sum(
        os.lstat(os.path.join(parent, name)).st_size
        for parent, _, names in os.walk(folder)
        for name in names
    )
