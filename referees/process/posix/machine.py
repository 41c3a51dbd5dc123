"""What a POSIX system tells about itself and its processes."""

import contextlib
import functools
import os
from pathlib import Path

from arena.messages import AnyText, msg


@functools.cache
def memory_mb() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20


def is_alive(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return pid > 0


def debugger_obstacle() -> AnyText | None:
    """What would keep a debugger from attaching to a program, as a note for the user."""
    with contextlib.suppress(OSError):
        if Path("/proc/sys/kernel/yama/ptrace_scope").read_text().strip() != "0":
            return msg("This system restricts ptrace: put sudo before gdb, or use --input-to.")
    return None


def portable_notice() -> AnyText:
    """What can't be enforced here, if there is no fair clock."""
    return msg(
        "Note: this system has no /proc, so bots are timed by the wall clock, a missing flush shows"
        " only as a timeout, and a child that detaches itself may outlive its game."
    )
