"""Hugs the walls so as to waste no cell, and pays the opponents no heed.

The board is one string, newlines and all, and a cell is an index into it. A step off either side
lands on a newline, and a row of padding does the same for the top and the bottom.
"""

import os
import random
import sys


def choose(board: str, me: str, stride: int) -> str:
    """Take the free neighbour with the fewest ways on, but leave a dead end for last."""
    steps = {"L": -1, "R": 1, "U": -stride, "D": stride}
    head = board.index(me)

    def ways_on(move: str) -> int:
        cell = head + steps[move]
        return sum(board[cell + step] == "." for step in steps.values()) or len(steps)

    moves = [move for move, step in steps.items() if board[head + step] == "."]
    random.shuffle(moves)
    return min(moves, key=ways_on, default="S")


def main() -> None:
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    while size := sys.stdin.readline().split():
        height, stride = int(size[0]), int(size[1]) + 1
        me = sys.stdin.readline().strip()
        board = sys.stdin.read(height * stride) + "#" * stride
        print(choose(board, me, stride), flush=True)


if __name__ == "__main__":
    main()
