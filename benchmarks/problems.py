"""`arena judge` on ten times the tests, and on one very large test.

Run as `python -m benchmarks.problems [TESTS [MEGABYTES]]`.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import ARENA, Run, report, run

COPY = """
#include <unistd.h>
int main(void) {
    static char buffer[65536];
    for (long size; (size = read(0, buffer, sizeof buffer)) > 0;) write(1, buffer, size);
}
"""
LINE = b"123456789 987654321\n"


def judge(solution: Path, tests: int, megabytes: int = 0) -> Run:
    """The solution copies its input, which is also the answer."""
    with tempfile.TemporaryDirectory() as name:
        for number in range(tests):
            for suffix in ("in", "ans"):
                with Path(name, f"{number}.{suffix}").open("wb") as file:
                    file.write(LINE)
                    for _ in range(megabytes):
                        file.write(LINE * (2**20 // len(LINE)))
        return run(ARENA, "judge", name, solution, "--time", 60)


def main(tests: int = 200, megabytes: int = 100) -> None:
    with tempfile.TemporaryDirectory() as name:
        solution = Path(name, "copy.c")
        solution.write_text(COPY)
        judge(solution, 1)  # This builds it, so that the compiler is not measured.
        few, many = judge(solution, tests), judge(solution, 10 * tests)
        large = judge(solution, 1, megabytes)
    report(f"{tests:,} tests", f"{few.seconds:.2f} s, {few.peak_mb:.0f} MB")
    report(f"{10 * tests:,} tests", f"{many.seconds:.2f} s, {many.peak_mb:.0f} MB")
    longer, larger = many.seconds / few.seconds, many.peak_mb / few.peak_mb
    report("Ten times the tests, time", f"{longer:.1f} times", "at most 11", longer <= 11)
    report("Ten times the tests, memory", f"{larger:.2f} times", "under 1.2", larger < 1.2)
    figure = f"{large.seconds:.2f} s, {large.peak_mb:.0f} MB"
    report(f"One test of {megabytes} MB", figure, "flat memory", large.peak_mb < 1.2 * few.peak_mb)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
