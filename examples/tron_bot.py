"""Rides towards the most room."""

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
    rooms = {move: room((row + r, column + c), free) for move, (r, c) in STEPS.items()}
    print(max(rooms, key=rooms.__getitem__), flush=True)
