# A start on Red Riding Hood. It reads the input, and its answer is still wrong.
# A dot is a free cell, and any other is blocked. The wolf's route may be empty.
# The statement: arena rules riding-hood

import sys

rows, columns = map(int, input().split())
forest = [input() for _ in range(rows)]
wolf_row, wolf_column = (
    int(word) - 1 for word in input().split()
)  # row and column, counted from 0
route = sys.stdin.readline().strip()

# Work out the answer here.
steps = 0
print(steps)
