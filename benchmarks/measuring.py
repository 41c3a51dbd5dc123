"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

ARENA = str(Path(sys.executable).with_name("arena"))
BOTS = Path(__file__).with_name("bots")


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    """Of the largest process that it waited for, itself included."""
    stdout: str


def run(*command: object) -> Run:
    """Time a whole command, as a user who has run it before would find it."""
    env = {name: text for name, text in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    words = list(map(str, command))
    began = time.perf_counter()
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env, text=True
    ) as process:
        stdout = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if status:
        raise SystemExit(f"Failed: {' '.join(words)}")
    return Run(seconds, usage.ru_maxrss / 1024, stdout)


def medians(measures: Mapping[str, Callable[[], float]], repeats: int) -> dict[str, float]:
    """Take the measures in turn, again and again, so that a slow spell hits them all alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(repeats)]
    return {name: statistics.median(values[name] for values in rounds) for name in measures}


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"  (target {target}: {'met' if met else 'MISSED'})" if target else ""
    print(f"{name:<44}{figure}{verdict}", flush=True)


def at_most(name: str, figure: str, ratio: float, of: str, target: float | None) -> None:
    bound = f"at most {target:.3g}×" if target else ""
    report(name, f"{figure}, {ratio:.2f}× {of}", bound, not target or ratio <= target)


def on_one_core(floor: Callable[[], float]) -> float:
    """A floor that may use two cores mostly measures how long it takes to wake the other."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        return floor()
    finally:
        os.sched_setaffinity(0, cores)
