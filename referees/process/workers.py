"""A second process of arena's own, which ends with its owner and never sees Ctrl-C.

The owner holds a `WorkerProcess`. The worker's main function runs inside `connection_to_parent`,
and the two send each other Python objects.
"""

import sys
import time

if sys.platform == "win32":
    from arena.referees.process.windows.worker import WorkerProcess, connection_to_parent, own_core
else:
    from arena.referees.process.linux.cores import own_core
    from arena.referees.process.posix.worker import WorkerProcess, connection_to_parent

__all__ = ["WorkerProcess", "connection_to_parent", "own_core", "wait_to_be_stopped"]


def wait_to_be_stopped() -> None:
    """For a worker whose owner has hung up, so that its stop interrupts no clean-up."""
    time.sleep(3)
