"""Searches ahead for the most territory, then plans the longest walk through it."""

import gc
import os
import random
import sys
from time import process_time

from contest import Contest
from duel import Duel
from filling import Filler, hug
from grid import Grid, cells, each

FILL_SECONDS = 0.005
"""The most that it spends on a move when nothing is contested."""
CROWD_SPITE = 0.15
"""In a duel a cell denied is as good as one taken. With more players it is worth only this."""
DOZE = 4
"""An opponent that has stayed this many turns in a row counts as a wall, until it moves."""


def thinking_seconds(duel: bool) -> float:
    """Half or more of a short allowance, and a fifth of a long one, so that a game is soon over."""
    allowance = int(os.environ.get("ARENA_MOVE_MS", "1000")) / 1000
    if duel:
        return min(max(allowance / 2, allowance - 0.03), allowance / 5 + 0.05)
    return min(allowance / 2, allowance / 5 + 0.03)


def is_duel(board: str) -> bool:
    return "c" not in board and "C" not in board


class Champion:
    def __init__(self, grid: Grid, seconds: float) -> None:
        self._grid, self._seconds = grid, seconds
        self._filler = Filler(grid)
        self._stays: dict[int, int] = {}
        """For how many turns each opponent has stood where it is."""

    def choose(self, board: str, me: str) -> str:
        # The clock is CPU time, which doesn't run while we are paused or the machine is busy.
        start, grid = process_time(), self._grid
        head, free = cells(board, me), cells(board, ".")
        region = grid.reach(head, free)
        if not region:
            return "S"
        if rivals := self._awake(cells(board, "ABCD") ^ head) & grid.around(region):
            favourite, deadline = hug(grid, head, free), start + self._seconds
            if is_duel(board):
                step = Duel(grid, deadline).best_step(head, rivals, free, favourite)
            else:
                step = Contest(grid, CROWD_SPITE, deadline).best_step(head, rivals, free, favourite)
        else:
            step = self._filler.step(head, region, start + min(self._seconds, FILL_SECONDS))
        return grid.letter(head, step)

    def _awake(self, opponents: int) -> int:
        self._stays = {head: self._stays.get(head, -1) + 1 for head in each(opponents)}
        return sum(head for head, stays in self._stays.items() if stays < DOZE)


def main() -> None:
    gc.disable()  # Nothing here makes a cycle, and a collection could overrun the clock.
    random.seed(int(os.environ.get("ARENA_SEED", "0")))
    champion = None
    while size := sys.stdin.readline().split():
        grid = Grid(int(size[0]), int(size[1]))
        me, board = sys.stdin.readline().strip(), sys.stdin.read(grid.bits)
        champion = champion or Champion(grid, thinking_seconds(is_duel(board)))
        print(champion.choose(board, me), flush=True)


if __name__ == "__main__":
    main()
