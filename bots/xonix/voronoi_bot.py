"""Values a move by the cells that it would reach before the opponent, and draws the values.

A set of cells is an integer, with a bit for each character of the board's text, so that four
shifts move a whole set one step. The newlines belong to no set, and keep the rows apart.
"""

import os
import random
import sys

SIDE = 15
STRIDE = SIDE + 1
STEPS = {"L": -1, "R": 1, "U": -STRIDE, "D": STRIDE}


def cells(board: str, characters: str) -> int:
    digits = {ord(c): "1" if c in characters else "0" for c in ".\n1234"}
    return int(board.translate(digits)[::-1], 2)


def around(these: int) -> int:
    return these << 1 | these >> 1 | these << STRIDE | these >> STRIDE


def territory(mine: int, theirs: int, open_to_me: int, open_to_them: int) -> int:
    """Count the cells that we reach first, as both sides spread in turn. They move next."""
    reached = 0
    while mine:
        reached |= mine
        theirs = around(theirs) & open_to_them & ~reached
        open_to_them ^= theirs
        open_to_me &= ~theirs
        mine = around(mine) & open_to_me & ~reached
    return reached.bit_count()


def distance(start: int, goals: int, passable: int) -> int:
    """The steps to the nearest goal, or more than any walk takes if none is in reach."""
    steps = 0
    while start and not start & goals:
        passable &= ~start
        start = around(start) & passable
        steps += 1
    return steps if start else SIDE * SIDE


def choose(board: str) -> str:
    cursor, opponent = board.index("3"), cells(board, "4")
    free, open_to_me, open_to_them = cells(board, "."), cells(board, ".13"), cells(board, ".2")
    steps = [(move, cursor + step) for move, step in STEPS.items()]
    random.shuffle(steps)
    targets = {move: cell for move, cell in steps if cell >= 0 and open_to_me >> cell & 1}
    if not targets:
        return "L"
    values = {m: territory(1 << c, opponent, open_to_me, open_to_them) for m, c in targets.items()}
    # Between equals it heads for a free cell, which collects what it has walled off.
    to_free = {m: distance(1 << c, free, open_to_me) for m, c in targets.items()}
    best = max(targets, key=lambda move: (values[move], -to_free[move]))

    for move, cell in targets.items():
        colour = "green" if move == best else "grey"
        print("@mark", *divmod(cell, STRIDE), colour, values[move], file=sys.stderr)
    print("@plot territory", values[best], file=sys.stderr)
    return best


def main() -> None:
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    while board := sys.stdin.read(SIDE * STRIDE):
        print(choose(board), flush=True)


if __name__ == "__main__":
    main()
