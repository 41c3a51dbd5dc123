# A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
# Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
# The rules: arena rules xonix

import sys

SIDE = 15
STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
visits = [[0] * SIDE for _ in range(SIDE)]


def choose(board: list[str]) -> str:
    row, column = divmod("".join(board).index("3"), SIDE)
    visits[row][column] += 1
    best, least = "L", 1000
    for move, (down, right) in STEPS.items():
        r, c = row + down, column + right
        if 0 <= r < SIDE and 0 <= c < SIDE and board[r][c] in ".1":
            cost = -1 if board[r][c] == "." else visits[r][c]
            if cost < least:
                best, least = move, cost
    return best


# One process plays the whole game.
while True:
    board = [sys.stdin.readline().strip() for _ in range(SIDE)]
    if not board[-1]:
        break
    move = choose(board)
    print("going", move, file=sys.stderr)  # stderr is your log
    print(move, flush=True)  # stdout is for moves alone, and each must be flushed
