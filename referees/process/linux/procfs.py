"""Reading Linux's /proc."""

import os
import sys


def has_proc() -> bool:
    """Whether Linux's /proc is there. With ARENA_PORTABLE=1, arena acts as if it weren't."""
    # Wine shows its host's /proc to a Windows program.
    wanted = sys.platform == "linux" and os.environ.get("ARENA_PORTABLE") != "1"
    return wanted and os.path.exists("/proc/thread-self/children")


def read_proc(path: str) -> bytes:
    """A small file under /proc. Empty if its process has gone, which can happen at any time."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 65536)
        finally:
            os.close(descriptor)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return b""


def list_proc(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return []


def stat_fields(folder: str) -> list[bytes]:
    """A process's or thread's `stat`, from its state on: the name before may hold anything."""
    return read_proc(f"{folder}/stat").rpartition(b")")[2].split()
