"""A flood bot with a planted bug, which docs/author.md finds.

It steps to the free neighbour from which it has the longest straight run.
"""

import sys

STEPS = {"D": (1, 0), "L": (0, -1), "U": (-1, 0), "R": (0, 1)}


def is_free(board: list[str], row: int, column: int) -> bool:
    return row < len(board) and 0 <= column < len(board[0]) and board[row][column] == "."


def choose(board: list[str], me: str) -> str:
    row = next(number for number, line in enumerate(board) if me in line)
    column = board[row].index(me)
    runs = {}
    for move, (down, right) in STEPS.items():
        run = 0
        while run < 5 and is_free(board, row + down * (run + 1), column + right * (run + 1)):
            run += 1
        if run:
            print("@mark", row + down, column + right, "green", run, file=sys.stderr)
        runs[move] = run
    print("runs", runs, file=sys.stderr)
    print("@plot run", max(runs.values()), file=sys.stderr)
    return max(runs, key=lambda move: runs[move])


while size := sys.stdin.readline():
    me = input()
    board = [input() for _ in range(int(size.split()[0]))]
    print(choose(board, me), flush=True)
