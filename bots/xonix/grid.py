"""The board's geometry, on bitboards.

A set of cells is an integer, with a bit for each character of the board's text, and a single cell
is a set of one. The newlines belong to no set, and stop a shift from wrapping into the next row.
"""

SIDE = 15
STRIDE = SIDE + 1
BOARD = sum((1 << SIDE) - 1 << row * STRIDE for row in range(SIDE))
EDGE = BOARD & ~(BOARD << 1 & BOARD >> 1 & BOARD << STRIDE & BOARD >> STRIDE)


def cells(board: str, characters: str) -> int:
    digits = {ord(c): "1" if c in characters else "0" for c in ".\n1234"}
    return int(board.translate(digits)[::-1], 2)


def around(these: int) -> int:
    return these << 1 | these >> 1 | these << STRIDE | these >> STRIDE


def steps(cursor: int, passable: int) -> list[int]:
    neighbours = cursor << 1, cursor >> 1, cursor << STRIDE, cursor >> STRIDE
    return [cell for cell in neighbours if cell & passable]


def letter(cursor: int, target: int, passable: int) -> str:
    """The move that leaves the cursor on `target`: where it stands, for a move that is ignored."""
    ahead = {"L": cursor >> 1, "R": cursor << 1, "U": cursor >> STRIDE, "D": cursor << STRIDE}
    return next(move for move, cell in ahead.items() if (cell & passable or cursor) == target)


def reach(front: int, passable: int) -> int:
    """The cells that can be walked to from `front`."""
    left = passable
    while front := around(front) & left:
        left ^= front
    return passable ^ left


def towards(cursor: int, goals: int, passable: int) -> list[int]:
    """The first steps of the shortest ways to the nearest goals, if any is in reach."""
    while goals and not goals & around(cursor):
        passable &= ~goals
        goals = around(goals) & passable
    return steps(cursor, goals)
