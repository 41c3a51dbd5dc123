Cell = tuple[int, int]  # a row and a column


def find(board: list[str], signs: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board) for c, sign in enumerate(row) if sign in signs]


def ways_on(cell: Cell, free: set[Cell]) -> list[Cell]:
    r, c = cell
    return [step for step in ((r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)) if step in free]


def value(head: Cell, rivals: list[Cell], free: set[Cell]) -> int:
    return -(len(ways_on(head, free)) or 9)  # a dead end is worst of all


def choose(board: list[str], me: str) -> str:
    r, c = find(board, me)[0]
    free, rivals = set(find(board, ".")), find(board, "ABCD".replace(me, ""))
    values = {}
    for move, (down, right) in STEPS.items():
        if (head := (r + down, c + right)) in free:
            values[move] = value(head, rivals, free - {head})
    return max(values, key=values.get)
