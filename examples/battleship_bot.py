"""Shoots beside its hits, and otherwise at every other cell."""

import os
import random
import sys

chance = random.Random(os.environ.get("ARENA_SEED"))

while (first := sys.stdin.readline().strip()) not in ("WON", "LOST", ""):
    rows = [first] + [input() for _ in range(6)]
    sea = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    promise = {}
    for (r, c), sign in sea.items():
        around = [sea.get(at) for at in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))]
        if sign == ".":
            promise[r, c] = ("X" in around, (r + c) % 2, chance.random())
    print(*max(promise, key=promise.__getitem__), flush=True)
print(first.lower(), file=sys.stderr)
