"""Perfect tic-tac-toe: it classes every position as won, drawn or lost, by looking to the end."""

import os
import random
import sys
from functools import cache

WON, DRAWN, LOST = 1, 0, -1
VERDICTS = {WON: "blue won", DRAWN: "grey drawn", LOST: "red lost"}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def value(board: str, mark: str) -> int:
    """What the position is for `mark`, who is to move, if both sides play their best."""
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return LOST  # the opponent has just made that line
    return max(move_values(board, mark).values(), default=DRAWN)


def move_values(board: str, mark: str) -> dict[int, int]:
    """For each empty cell, what the game is for `mark` after playing there."""
    other = "O" if mark == "X" else "X"
    empty = [cell for cell in range(9) if board[cell] == "."]
    return {cell: -value(board[:cell] + mark + board[cell + 1 :], other) for cell in empty}


def best_cells(board: str, mark: str) -> list[int]:
    values = move_values(board, mark)
    return [cell for cell in values if values[cell] == max(values.values())]


def main() -> None:
    chance = random.Random(os.environ.get("ARENA_SEED"))
    while mark := sys.stdin.readline().strip():
        board = "".join(sys.stdin.readline().strip() for _ in range(3))
        choice = chance.choice(best_cells(board, mark))
        for cell, verdict in move_values(board, mark).items():
            if cell != choice:
                print("@mark", *divmod(cell, 3), VERDICTS[verdict], file=sys.stderr)
        print("@plot value", value(board, mark), file=sys.stderr)
        print(*divmod(choice, 3), flush=True)


if __name__ == "__main__":
    main()
