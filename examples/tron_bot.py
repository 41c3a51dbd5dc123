"""Rides towards the most room, and is wary of a cell that the rival could enter too."""

import math
import sys

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
Place = tuple[int, int]


def room(start: Place, free: set[Place]) -> int:
    """How many free cells can be reached from `start`."""
    left, waiting = set(free), [start]
    while waiting:
        row, column = waiting.pop()
        if (row, column) in left:
            left.remove((row, column))
            waiting += [(row + down, column + right) for down, right in STEPS.values()]
    return len(free) - len(left)


height, _, me = input().split()
while all(rows := [sys.stdin.readline().strip() for _ in range(int(height))]):
    cells = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    free = {place for place, sign in cells.items() if sign == "."}
    row, column = next(place for place, sign in cells.items() if sign == me)
    rival = next(place for place, sign in cells.items() if sign.isupper() and sign != me)
    merits = {}
    for move, (down, right) in STEPS.items():
        target = row + down, column + right
        merits[move] = room(target, free) / (2 if math.dist(target, rival) == 1 else 1)
    print(max(merits, key=merits.__getitem__), flush=True)
