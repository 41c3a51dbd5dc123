"""Files on Windows, where one that is open can't be deleted."""

import contextlib
import ctypes
import msvcrt
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from ctypes import wintypes

from arena.referees.process.windows.api import Overlapped, checked, kernel
from arena.referees.process.windows.machine import is_alive
from arena.textfiles import retry_while_in_use

PLAINLY = 0

_SHARED, _EXCLUSIVE_AT_ONCE = 0, 3
_USE_BYTE, _GATE_BYTE = 0, 1


_RUN_FOLDER = re.compile(r"arena-run-(\d{1,9})-\w{8}")


def remove(path: str) -> None:
    """Delete whatever is at `path`, once a virus scanner or a dying process has let go of it.

    A folder that stays is swept later. A file that stays raises OSError, since it could be taken
    for the next move's.
    """
    if os.path.isdir(path):
        with contextlib.suppress(OSError, RecursionError):
            retry_while_in_use(lambda: _remove_folder(path))
    elif os.path.lexists(path):
        retry_while_in_use(lambda: _remove_file(path))


def was_read(path: str) -> bool:
    """Never true, since a virus scanner's or an indexer's reading would count too."""
    return False


def lock_shared(descriptor: int) -> None:
    """The lock lasts as long as this process."""
    _lock(descriptor, _USE_BYTE, _SHARED)


@contextlib.contextmanager
def locked_alone(descriptor: int) -> Iterator[None]:
    """Make a shared lock exclusive for the block. Raises OSError if another process has one.

    The shared lock must be given up first. The gate lets only one process do so at a time.
    """
    with contextlib.ExitStack() as stack:
        _lock(descriptor, _GATE_BYTE, _EXCLUSIVE_AT_ONCE)
        stack.callback(_unlock, descriptor, _GATE_BYTE)
        _unlock(descriptor, _USE_BYTE)
        stack.callback(lock_shared, descriptor)
        _lock(descriptor, _USE_BYTE, _EXCLUSIVE_AT_ONCE)
        stack.callback(_unlock, descriptor, _USE_BYTE)
        yield


def _remove_file(path: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.chmod(path, stat.S_IWRITE)  # A read-only file can't be deleted either.
        os.unlink(path)


def _remove_folder(path: str) -> None:
    def insist(step: object, stuck: str, error: object) -> None:
        with contextlib.suppress(FileNotFoundError):
            os.chmod(stuck, stat.S_IWRITE)
            (os.rmdir if os.path.isdir(stuck) else os.unlink)(stuck)

    shutil.rmtree(path, onerror=insist)


def _lock(descriptor: int, byte: int, flags: int) -> None:
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))
    checked(kernel.LockFileEx(handle, flags, 0, 1, 0, ctypes.byref(Overlapped(offset=byte))))


def _unlock(descriptor: int, byte: int) -> None:
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))
    checked(kernel.UnlockFileEx(handle, 0, 1, 0, ctypes.byref(Overlapped(offset=byte))))


def make_run_folder() -> str:
    return tempfile.mkdtemp(prefix=f"arena-run-{os.getpid()}-")


def sweep_run_folders() -> None:
    """A killed run can't remove its programs' folders, so the next run does."""
    temporary = tempfile.gettempdir()
    with contextlib.suppress(OSError):
        for found in filter(None, map(_RUN_FOLDER.fullmatch, os.listdir(temporary))):
            if int(found[1]) != os.getpid() and not is_alive(int(found[1])):
                remove(os.path.join(temporary, found[0]))
