# A cell is a number: its place in the board's rows, joined into one string.
AROUND = [
    {
        move: (row + down) * SIDE + column + right
        for move, (down, right) in STEPS.items()
        if 0 <= row + down < SIDE and 0 <= column + right < SIDE
    }
    for row in range(SIDE)
    for column in range(SIDE)
]


def steps_to_free(cells: str, start: int) -> int:
    steps, queue = {start: 0}, [start]
    for cell in queue:  # the queue grows while we go through it
        if cells[cell] == ".":
            return steps[cell]
        for step in AROUND[cell].values():
            if cells[step] in ".13" and step not in steps:
                steps[step] = steps[cell] + 1
                queue.append(step)
    return 99  # no free cell is in reach


def value(cells: str, me: int) -> int:
    return -steps_to_free(cells, me)


def choose(board: list[str]) -> str:
    cells = "".join(board)
    around = AROUND[cells.index("3")]
    moves = [move for move in around if cells[around[move]] in ".1"]
    return max(moves, key=lambda move: value(cells, around[move]), default="L")
