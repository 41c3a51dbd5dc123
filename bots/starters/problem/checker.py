"""Run as: checker INPUT OUTPUT ANSWER. Exit with 0 to accept, 1 to reject, 3 if the test is bad."""

import sys
from pathlib import Path

given, output, answer = (Path(name).read_bytes().split() for name in sys.argv[1:4])
n = int(given[0])

# A solution may print anything, and that must not crash the checker.
try:
    a, b = map(int, output)
except ValueError:
    sys.exit("Expected two whole numbers.")  # This prints to stderr, and exits with 1.
if min(a, b) < 1:
    sys.exit("Both numbers must be positive.")
if a + b != n:
    sys.exit(f"The sum is not {n}.")
