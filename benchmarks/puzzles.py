"""The whole `arena solve` command on each puzzle's worst case: python -m benchmarks.puzzles"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from arena.referees.puzzles.fatalism import FATALISM
from arena.referees.puzzles.fatalism.cases import parade
from arena.referees.puzzles.riding_hood import RIDING_HOOD
from arena.referees.puzzles.riding_hood.cases import last_corridor, pacing

ARENA = str(Path(sys.executable).with_name("arena"))
RUNS = 7


def measure(text: str, answer: int, *arguments: str) -> tuple[float, float]:
    """The median seconds, and the peak MB. A child's peak is never put below this process's."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    times, peaks = [], []
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        for _ in range(RUNS):
            start = time.perf_counter()
            command = [ARENA, "solve", *arguments, file.name]
            with subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
            ) as process:
                assert process.stdout and int(process.stdout.read().split()[0]) == answer
                peaks.append(os.wait4(process.pid, 0)[2].ru_maxrss)
            times.append(time.perf_counter() - start)
    return statistics.median(times), max(peaks) / (2**20 if sys.platform == "darwin" else 2**10)


def report(name: str, figure: float, unit: str, target: float | None = None) -> None:
    outcome = f"target {target:g}: {'met' if figure < target else 'missed'}" if target else ""
    print(f"{name:46}{figure:7.2f} {unit:3}{outcome}".rstrip())


def main() -> None:
    seconds, _ = measure(FATALISM.write(parade()), 100, "fatalism")
    report("Fatalism, worst case", seconds, "s", 0.25)

    worst = RIDING_HOOD.write(pacing(last_corridor(150), 32_000))
    seconds, peak = measure(worst, 32_002, "riding-hood")
    report("Red Riding Hood, worst case", seconds, "s", 0.5)
    report("Red Riding Hood, worst case", peak, "MB", 64)
    seconds, peak = measure(worst, 32_002, "riding-hood", "--explain")
    report("Red Riding Hood, worst case, with her route", seconds, "s")
    report("Red Riding Hood, worst case, with her route", peak, "MB", 128)

    tenfold = RIDING_HOOD.write(pacing(last_corridor(474), 320_000))
    seconds, peak = measure(tenfold, 320_002, "riding-hood")
    report("Red Riding Hood, ten times cells and moves", seconds, "s")
    report("Red Riding Hood, ten times cells and moves", peak, "MB")


if __name__ == "__main__":
    main()
