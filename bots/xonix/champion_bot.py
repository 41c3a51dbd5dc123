"""Searches ahead to wall off the larger part, then collects it by going round its rim."""

import os
import sys
from time import process_time

from gambit import gambit, obvious_replies
from grid import BOARD, EDGE, SIDE, STRIDE, around, cells, letter, reach, towards
from race import Position, Race, after, lead, moves

PATIENCE = 8
"""After this many turns without a new cell, it breaks the stand-off and goes for one."""
MAX_SEARCHES = 100
"""After this many it takes what is nearest, which leaves it ample turns to collect the rest."""


def thinking_seconds() -> float:
    """Half of a short allowance, and a tenth of a long one, so that a game is soon over."""
    allowance = int(os.environ.get("ARENA_MOVE_MS", "1000")) / 1000
    return min(allowance / 2, allowance / 10 + 0.04)


class Champion:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._searches = self._idle_turns = 0
        self._foreseen: list[int] = []
        """Where the opponent's cursor would be now, after an obvious move."""
        self._predictable = True
        """Whether the opponent has made only obvious moves so far."""

    def choose(self, board: str) -> str:
        cursor, rival, mine, theirs = (cells(board, kind) for kind in ("3", "4", "13", "24"))
        free, passable = BOARD ^ mine ^ theirs, BOARD ^ theirs
        my_reach, their_reach = reach(mine, free), reach(theirs, free)
        contested = my_reach & their_reach
        # With nothing contested it goes round its rim, which encloses the rest.
        nearest = towards(cursor, contested or free & (EDGE | around(theirs)), passable)
        if not nearest:
            return "L"
        move = nearest[0]
        if contested and self._searches < MAX_SEARCHES:
            self._searches += 1
            least_possible = min((mine | my_reach).bit_count(), (theirs | their_reach).bit_count())
            decided = 2 * least_possible < SIDE * SIDE
            seconds = self._seconds / 20 if decided else self._seconds
            move = self._contest((cursor, rival, mine, theirs), nearest, seconds)
        self._idle_turns = 0 if move & free else self._idle_turns + 1
        return letter(cursor, move, passable)

    def _contest(self, position: Position, nearest: list[int], seconds: float) -> int:
        # The clock is CPU time, which doesn't run while we are paused or the machine is busy.
        start = process_time()
        if self._foreseen and position[1] not in self._foreseen:
            self._predictable = False
        choices = nearest
        if self._idle_turns < PATIENCE:
            choices = nearest + [move for move in moves(position) if move not in nearest]
        if self._predictable and lead(position) < 0:
            move, value = Race(start + seconds / 3).best(position, choices)
            if value < 0:
                move = gambit(position, start + seconds) or move
        else:
            move, _ = Race(start + seconds).best(position, choices)
        replies, _ = obvious_replies(after(position, move))
        self._foreseen = [rival for _, rival, _, _ in replies]
        return move


def main() -> None:
    champion = Champion(thinking_seconds())
    while board := sys.stdin.read(SIDE * STRIDE):
        print(champion.choose(board), flush=True)


if __name__ == "__main__":
    main()
