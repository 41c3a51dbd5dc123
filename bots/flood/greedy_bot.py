"""Hugs the walls so as to waste no cell, and pays the opponents no heed.

The board is one string, newlines and all, and a cell is an index into it. A step off either side
lands on a newline, and a row of padding does the same for the top and the bottom.
"""

import os
import random
import sys
from collections.abc import Iterable

SIGHT = 30
"""It tells a pocket from open ground by counting this many cells."""


def room(board: str, start: int, steps: Iterable[int]) -> int:
    """How many free cells can be reached from `start`, up to SIGHT."""
    found = [start]
    for cell in found:
        found += [cell + s for s in steps if board[cell + s] == "." and cell + s not in found]
        if len(found) >= SIGHT:
            return SIGHT
    return len(found)


def choose(board: str, me: str, stride: int) -> str:
    """Keep out of pockets, then take the neighbour with the fewest ways on."""
    steps = {"L": -1, "R": 1, "U": -stride, "D": stride}
    head = board.index(me)

    def merit(move: str) -> tuple[int, int]:
        cell = head + steps[move]
        ways_on = sum(board[cell + step] == "." for step in steps.values())
        return room(board, cell, steps.values()), -ways_on

    moves = [move for move, step in steps.items() if board[head + step] == "."]
    random.shuffle(moves)
    return max(moves, key=merit, default="S")


def main() -> None:
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    while size := sys.stdin.readline().split():
        height, stride = int(size[0]), int(size[1]) + 1
        me = sys.stdin.readline().strip()
        board = sys.stdin.read(height * stride) + "#" * stride
        print(choose(board, me, stride), flush=True)


if __name__ == "__main__":
    main()
