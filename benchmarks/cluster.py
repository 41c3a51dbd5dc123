"""The most games a second that one coordinator can hand out and store.

The scheduler and two workers share this machine with it, so the rate on the clock says little.
The ceiling comes from processor time instead: the coordinator and the scheduler are one thread
each, and whichever spends more on a game is the limit.
"""

import os
import subprocess
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import psutil

from benchmarks.loopback import Loopback
from benchmarks.measuring import ARENA, BOTS, report, run

FEW, MANY = 50, 550


def cost(dask: Loopback, games: int) -> tuple[float, float, float, float]:
    """A run's seconds on the clock, the coordinator's and the scheduler's, and its peak MB."""
    folder, bot = f"league{games}", BOTS / "trivial.c"
    options = ("--rounds", games // 2, "--no-sandbox")
    run(ARENA, "league", "new", folder, "xonix", f"a={bot}", f"b={bot}", *options)
    scheduler = psutil.Process(dask.scheduler.pid)
    before, began = sum(scheduler.cpu_times()[:2]), time.perf_counter()
    command = [ARENA, "league", "run", folder, "--cluster", dask.address]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return (
        time.perf_counter() - began,
        usage.ru_utime + usage.ru_stime,
        sum(scheduler.cpu_times()[:2]) - before,
        usage.ru_maxrss / 1024,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder), Loopback(Path(folder)) as dask:
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CACHE_HOME=f"{folder}/cache")
        dask.worker("one")
        dask.worker("two")
        dask.await_workers("one", "two")
        cost(dask, 2)  # builds the bots
        few, many = cost(dask, FEW), cost(dask, MANY)
    clock, coordinator, scheduler = ((many[at] - few[at]) / (MANY - FEW) for at in range(3))
    ceiling = 1 / max(coordinator, scheduler)
    report("Two one-core workers on this machine", f"{1 / clock:.0f} games a second")
    report("Processor time, coordinator", f"{coordinator * 1000:.1f} ms a game")
    report("Processor time, scheduler", f"{scheduler * 1000:.1f} ms a game")
    report("Ceiling", f"{ceiling:.0f} games a second", "at least 266", ceiling >= 266)
    figure = f"{few[3]:.0f} to {many[3]:.0f} MB"
    report(f"Coordinator, {FEW} to {MANY} games", figure, "flat", many[3] < 1.1 * few[3])


if __name__ == "__main__":
    main()
