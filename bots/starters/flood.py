# A flood bot. It steps to the first neighbour that nobody has visited.
# Each turn brings "rows columns", your letter, then the board: . is unvisited,
# a capital is where a player stands, and a small letter is where it has been.
# The rules: arena rules flood

import sys

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}


def choose(board: list[str], me: str) -> str:
    rows, columns = len(board), len(board[0])
    row, column = divmod("".join(board).index(me), columns)
    for move, (down, right) in STEPS.items():
        r, c = row + down, column + right
        if 0 <= r < rows and 0 <= c < columns and board[r][c] == ".":
            return move
    return "S"  # stay


while size := sys.stdin.readline().split():
    me = sys.stdin.readline().strip()
    board = [sys.stdin.readline().strip() for _ in range(int(size[0]))]
    move = choose(board, me)
    print("going", move, file=sys.stderr)  # stderr is your log
    print(move, flush=True)  # stdout is for moves alone, and each must be flushed
