"""Steps at random, to any cell that it may enter."""

import os
import random
import sys

SIDE = 15
STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}


def open_moves(rows: list[str]) -> list[str]:
    row, column = divmod("".join(rows).index("3"), SIDE)
    return [
        move
        for move, (down, right) in STEPS.items()
        if 0 <= row + down < SIDE
        and 0 <= column + right < SIDE
        and rows[row + down][column + right] in ".1"
    ]


def main() -> None:
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    while all(rows := [sys.stdin.readline().strip() for _ in range(SIDE)]):
        # A bot that is walled in must still answer. Its move is ignored.
        print(random.choice(open_moves(rows) or ["L"]), flush=True)


if __name__ == "__main__":
    main()
