"""Steps at random, to any free neighbour."""

import os
import random
import sys

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}


def open_moves(rows: list[str], me: str) -> list[str]:
    height, width = len(rows), len(rows[0])
    row, column = divmod("".join(rows).index(me), width)
    return [
        move
        for move, (down, right) in STEPS.items()
        if 0 <= row + down < height
        and 0 <= column + right < width
        and rows[row + down][column + right] == "."
    ]


def main() -> None:
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    while size := sys.stdin.readline().split():
        me = sys.stdin.readline().strip()
        rows = [sys.stdin.readline().strip() for _ in range(int(size[0]))]
        print(random.choice(open_moves(rows, me) or ["S"]), flush=True)


if __name__ == "__main__":
    main()
