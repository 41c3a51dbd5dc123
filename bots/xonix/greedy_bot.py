"""Heads for the nearest free cell, and pays the opponent no heed.

The board is one string, newlines and all, and a cell is an index into it. A step off either side
lands on a newline, and a row of padding does the same for the top and the bottom.
"""

import os
import random
import sys

SIDE = 15
STRIDE = SIDE + 1
STEPS = {"L": -1, "R": 1, "U": -STRIDE, "D": STRIDE}


def choose(board: str) -> str:
    """Search breadth first over our own cells, noting the first move of the way to each."""
    cursor = board.index("3")
    queue = [(cursor + step, move) for move, step in STEPS.items()]
    random.shuffle(queue)
    seen = set()
    for cell, first_move in queue:
        if board[cell] == ".":
            return first_move
        if board[cell] == "1" and cell not in seen:
            seen.add(cell)
            queue += [(cell + step, first_move) for step in STEPS.values()]
    return "L"  # no free cell is in reach, so any move will do


def main() -> None:
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    while board := sys.stdin.read(SIDE * STRIDE):
        print(choose(board + "#" * STRIDE), flush=True)


if __name__ == "__main__":
    main()
