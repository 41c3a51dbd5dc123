"""What Windows tells about itself and its processes."""

import functools

from arena.messages import AnyText, msg


@functools.cache
def memory_mb() -> int:
    import psutil  # It is slow to import.

    return psutil.virtual_memory().total >> 20


def is_alive(pid: int) -> bool:
    """`os.kill(pid, 0)` would send it Ctrl-C."""
    import psutil

    return pid > 0 and psutil.pid_exists(pid)


def debugger_obstacle() -> AnyText | None:
    return None


def portable_notice() -> AnyText:
    return msg(
        "Note: on Windows, bots are timed by the wall clock, and a missing flush shows only as a"
        " timeout."
    )
