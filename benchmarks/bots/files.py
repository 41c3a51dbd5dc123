"""files.c in Python, whose start is nearly all that a move costs."""

with open("input.txt") as position:
    _, columns, me, *rows = position.read().split()
board, width = "#".join(rows) + "#", int(columns) + 1
at = board.index(me)
steps = {"L": -1, "R": 1, "U": -width, "D": width}
free = [move for move, step in steps.items() if at + step >= 0 and board[at + step :][:1] == "."]
with open("output.txt", "w") as answer:
    answer.write(free[0])
