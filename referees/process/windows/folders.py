"""Programs' private folders. A killed run can't remove its own, so the next run does."""

import contextlib
import os
import re
import tempfile

from arena.referees.process.windows.disk import remove
from arena.referees.process.windows.machine import is_alive

_NAME = re.compile(r"arena-run-(\d{1,9})-\w{8}")


def make() -> str:
    return tempfile.mkdtemp(prefix=f"arena-run-{os.getpid()}-")


def sweep() -> None:
    """Remove the folders of processes that have ended."""
    temporary = tempfile.gettempdir()
    with contextlib.suppress(OSError):
        for found in filter(None, map(_NAME.fullmatch, os.listdir(temporary))):
            if int(found[1]) != os.getpid() and not is_alive(int(found[1])):
                remove(os.path.join(temporary, found[0]))
