"""Plays flood by the first free direction, in the order that a file gives."""

import os
import sys
from pathlib import Path

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
order = Path(sys.argv[1]).read_text().strip()
while header := sys.stdin.readline().split():
    me, *rows = (input() for _ in range(int(header[0]) + 1))
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    row, column = next(cell for cell, mark in cells.items() if mark == me)
    free = [m for m in order if cells.get((row + STEPS[m][0], column + STEPS[m][1])) == "."]
    print(f"@mark {row} {column} green\n@plot free {len(free)}", file=sys.stderr)
    print(free[int(os.environ["ARENA_SEED"]) % len(free)], flush=True)
