import sys

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
while line := sys.stdin.readline():
    rows, columns = map(int, line.split())
    me = input()
    board = [input() for _ in range(rows)]
    r, c = divmod("".join(board).index(me), columns)
    for move in "DLUR":
        row, column = r + STEPS[move][0], c + STEPS[move][1]
        if 0 <= row < rows and 0 <= column < columns and board[row][column] == ".":
            print(move, flush=True)
            break
