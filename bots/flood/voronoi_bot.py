"""Values a move by the cells that it would reach before any opponent, and draws the values.

A set of cells is an integer, with a bit for each character of the board's text, so that four
shifts move a whole set one step. The newlines are never free, and keep the rows apart.
"""

import os
import random
import sys

HORIZON = 100
"""It looks no more steps ahead than this, which keeps it quick on the largest boards."""


def cells(board: str, characters: str) -> int:
    digits = {ord(c): "1" if c in characters else "0" for c in ".\nABCDabcd"}
    return int(board.translate(digits)[::-1], 2)


def around(these: int, stride: int) -> int:
    return these << 1 | these >> 1 | these << stride | these >> stride


def territory(mine: int, theirs: int, free: int, stride: int) -> int:
    """Count the cells that we reach first, as both sides spread in turn. They move next."""
    count = 1
    for _ in range(HORIZON):
        theirs = around(theirs, stride) & free
        mine = around(mine, stride) & free & ~theirs
        if not mine:
            break
        free ^= mine | theirs
        count += mine.bit_count()
    return count


def choose(board: str, me: str, stride: int) -> str:
    head = board.index(me)
    free, opponents = cells(board, "."), cells(board, "ABCD") ^ 1 << head
    steps = [("L", head - 1), ("R", head + 1), ("U", head - stride), ("D", head + stride)]
    random.shuffle(steps)
    targets = {move: cell for move, cell in steps if cell >= 0 and free >> cell & 1}
    if not targets:
        return "S"
    values = {m: territory(1 << c, opponents, free ^ 1 << c, stride) for m, c in targets.items()}
    # Between equals it hugs the walls, which fills the space well once it is alone.
    ways_on = {m: (around(1 << c, stride) & free).bit_count() for m, c in targets.items()}
    best = max(targets, key=lambda move: (values[move], -ways_on[move]))

    for move, cell in targets.items():
        colour = "green" if move == best else "grey"
        print("@mark", *divmod(cell, stride), colour, values[move], file=sys.stderr)
    print("@plot territory", values[best], file=sys.stderr)
    return best


def main() -> None:
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    while size := sys.stdin.readline().split():
        height, stride = int(size[0]), int(size[1]) + 1
        me = sys.stdin.readline().strip()
        print(choose(sys.stdin.read(height * stride), me, stride), flush=True)


if __name__ == "__main__":
    main()
