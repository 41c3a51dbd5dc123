"""The race to wall off the larger part: alpha-beta, deepened a round at a time.

Captures are left out. A cell that we enclose was already beyond the opponent's reach, and our own
cells are no quicker to cross than free ones, so a capture changes nothing.
"""

from contextlib import suppress
from math import inf
from time import process_time

from grid import BOARD, SIDE, STRIDE, steps

MAX_ROUNDS = 30
MAX_POSITIONS = 200_000
"""The most that the table may hold, so that a long think stays within the memory limit."""

Position = tuple[int, int, int, int]
"""The cursor of the side to move, the other cursor, and the cells of each in the same order."""


class Exhausted(Exception):
    """The time or the table has run out."""


def moves(position: Position) -> list[int]:
    """Where the cursor can be next. Pushing against a wall is a way to pass."""
    cursor, _, mine, theirs = position
    targets = steps(cursor, BOARD ^ mine ^ theirs) + steps(cursor, mine)
    return targets if len(targets) == 4 else [*targets, cursor]


def after(position: Position, target: int) -> Position:
    _, rival, mine, theirs = position
    return rival, target, theirs, mine | target


def lead(position: Position) -> int:
    """By how much the side to move would win, if each cell went to whoever can be there first."""
    us, them, mine, theirs = position
    not_theirs, not_mine, left, reached = BOARD ^ theirs, BOARD ^ mine, BOARD ^ us ^ them, us
    while us and them:
        us = (us << 1 | us >> 1 | us << STRIDE | us >> STRIDE) & left & not_theirs
        left ^= us
        reached |= us
        them = (them << 1 | them >> 1 | them << STRIDE | them >> STRIDE) & left & not_mine
        left ^= them
    # Once one side has nowhere left to spread, the rest is the other's.
    return 2 * (reached | left if us else reached).bit_count() - SIDE * SIDE


class Race:
    """The search for one move."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._table: dict[Position, tuple[int, float, float, int]] = {}
        """For each position: the depth searched, bounds on its value, and the best move."""

    def best(self, position: Position, choices: list[int]) -> tuple[int, float]:
        """The best of the choices, the earliest among equals, and the lead that it gives."""
        verdict: tuple[int, float] = choices[0], lead(position)
        with suppress(Exhausted):
            for rounds in range(1, MAX_ROUNDS if len(choices) > 1 else 0):
                best = -inf
                # The favourite goes first, so that an unfinished round can only improve on it.
                for move in sorted(choices, key=verdict[0].__ne__):
                    value = -self._search(after(position, move), 2 * rounds - 1, -inf, -best)
                    if value > best:
                        best, verdict = value, (move, value)
        return verdict

    def _search(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        """The value for the side to move."""
        searched, lower, upper, favourite = self._table.get(position, (-1, -inf, inf, 0))
        if searched >= depth and (lower >= beta or lower == upper):
            return lower
        if searched >= depth and upper <= alpha:
            return upper
        if not depth:
            value: float = lead(position)
            self._table[position] = 0, value, value, 0
            return value
        if process_time() > self._deadline or len(self._table) > MAX_POSITIONS:
            raise Exhausted
        best = -inf
        for move in sorted(moves(position), key=favourite.__ne__):
            value = -self._search(after(position, move), depth - 1, -beta, -max(alpha, best))
            if value > best:
                best, favourite = value, move
                if best >= beta:
                    break
        lower, upper = best if best > alpha else -inf, best if best < beta else inf
        self._table[position] = depth, lower, upper, favourite
        return best
