"""`arena solve` on each puzzle's worst case, and ordinary solutions on the judge's tests."""

import json
import statistics
import tempfile
from pathlib import Path

from arena.referees.puzzles.fatalism import FATALISM
from arena.referees.puzzles.fatalism.cases import parade
from arena.referees.puzzles.riding_hood import RIDING_HOOD
from arena.referees.puzzles.riding_hood.cases import last_corridor, pacing
from benchmarks.measuring import ARENA, report, run

RUNS = 7
SOLUTIONS = Path(__file__).parents[1] / "tests/referees/puzzles/solutions"


def measure(text: str, answer: int, *arguments: str) -> tuple[float, float]:
    """The median seconds, and the peak MB. A child's peak is never put below this process's."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        runs = [run(ARENA, "solve", *arguments, file.name) for _ in range(RUNS)]
    assert all(int(one.stdout.split()[0]) == answer for one in runs)
    return statistics.median(one.seconds for one in runs), max(one.peak_mb for one in runs)


def slowest_test(solution: Path) -> float:
    """The seconds charged for a Red Riding Hood solution's slowest built-in test."""
    judged = run(ARENA, "judge", "riding-hood", solution, "--time", 30, "--json")
    (result,) = json.loads(judged.stdout)["solutions"]
    return max(float(test["seconds"]) for test in result["tests"])


def under(name: str, figure: float, unit: str, target: float = 0) -> None:
    report(name, f"{figure:.2f} {unit}", f"under {target:g}" if target else "", figure < target)


def main() -> None:
    seconds, _ = measure(FATALISM.write(parade()), 100, "fatalism")
    under("Fatalism, worst case", seconds, "s", 0.35)

    worst = RIDING_HOOD.write(pacing(last_corridor(150), 32_000))
    seconds, peak = measure(worst, 32_002, "riding-hood")
    under("Red Riding Hood, worst case", seconds, "s", 0.5)
    under("Red Riding Hood, worst case", peak, "MB", 64)
    seconds, peak = measure(worst, 32_002, "riding-hood", "--explain")
    under("Red Riding Hood, worst case, with her route", seconds, "s")
    under("Red Riding Hood, worst case, with her route", peak, "MB", 128)

    tenfold = RIDING_HOOD.write(pacing(last_corridor(474), 320_000))
    seconds, peak = measure(tenfold, 320_002, "riding-hood")
    under("Red Riding Hood, ten times cells and moves", seconds, "s")
    under("Red Riding Hood, ten times cells and moves", peak, "MB")

    for file in ("hood_queue.cpp", "HoodTable.java", "hood_bitset.py"):
        seconds = statistics.median(slowest_test(SOLUTIONS / file) for _ in range(RUNS))
        under(f"The judge's slowest test, {file}", seconds, "s", RIDING_HOOD.seconds)


if __name__ == "__main__":
    main()
