"""The fight for territory among three or four players: alpha-beta, deepened a round at a time.

The rivals are one side, a set of heads that all step at once. A lone rival may play anything.
Several don't gang up on us, and to fear that they will gives ground away, so each is held to the
steps that serve it best, and the search expects the worst for us among those.
"""

from contextlib import suppress
from math import inf
from time import process_time

from chambers import room
from grid import HORIZON, Grid, each
from limits import Exhausted, table_capacity

CELL, EDGE = 0.3, 0.38
"""What territory is worth. Open ground has two edges to a cell, and is the easiest to fill."""
SLACK = 1
"""How many cells of its own territory one of several rivals would give up to hurt us."""

MAX_ROUNDS = 40
SETTLED = 2 * MAX_ROUNDS
"""The depth recorded for a position in which we are alone, so that it is searched no further."""

Position = tuple[int, int, int]
"""The heads of the side to move, the other side's, and the free cells."""


class Contest:
    """The search for one move. A value is our cells to come, less `spite` times the rivals'."""

    def __init__(self, grid: Grid, spite: float, deadline: float) -> None:
        self._grid, self._spite, self._deadline = grid, spite, deadline
        self._table: dict[Position, tuple[int, float, float, list[int]]] = {}
        """For each position: the depth searched, bounds on its value, and its moves, best first."""
        self._capacity = table_capacity(grid)
        self._rooms: dict[tuple[int, int], int] = {}

    def best_step(self, head: int, rivals: int, free: int, favourite: int) -> int:
        """The best cell to step to: `favourite`, unless there is time to find a better one."""
        steps = self._grid.steps(head, free)
        with suppress(Exhausted):
            for rounds in range(1, MAX_ROUNDS if len(steps) > 1 else 0):
                best, known = -inf, len(self._table)
                # The favourite goes first, so that an unfinished round can only improve on it.
                for step in sorted(steps, key=favourite.__ne__):
                    value = -self._search((rivals, step, free ^ step), 2 * rounds - 1, -inf, -best)
                    if value > best:
                        best, favourite = value, step
                if len(self._table) == known:  # every line has been seen to its end
                    break
        return favourite

    def _search(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        """The value for the side to move, which is ours when `depth` is even."""
        searched, lower, upper, moves = self._table.get(position) or (-1, -inf, inf, [])
        if searched >= depth and (lower >= beta or lower == upper):
            return lower
        if searched >= depth and upper <= alpha:
            return upper
        self._check_limits()
        movers, others, free = position
        if not (depth and (moves := moves or self._moves(movers, others, free))):
            if depth % 2:
                return -self._evaluate(others, movers, free)[0]
            value, alone = self._evaluate(movers, others, free)
            self._table[position] = SETTLED if alone else 0, value, value, []
            return value
        best, favourite = -inf, 0
        for index, moved in enumerate(moves):
            gain = self._spite * (moved & free).bit_count() if depth % 2 else 1
            after = others, moved, free & ~moved
            value = gain - self._search(after, depth - 1, gain - beta, gain - max(alpha, best))
            if value > best:
                best, favourite = value, index
                if best >= beta:
                    break
        moves.insert(0, moves.pop(favourite))
        lower, upper = best if best > alpha else -inf, best if best < beta else inf
        self._table[position] = depth, lower, upper, moves
        return best

    def _check_limits(self) -> None:
        if process_time() > self._deadline or len(self._table) > self._capacity:
            raise Exhausted

    def _moves(self, heads: int, others: int, free: int) -> list[int]:
        """Where a side's heads may stand next. Nowhere, if none of them can step."""
        if heads.bit_count() == 1:
            return self._grid.steps(heads, free)
        moves = [0]
        for head in each(heads):
            steps = self._selfish_steps(head, heads ^ head | others, free)
            moves = [m | s for m in moves for s in [s for s in steps if not s & m] or [head]]
        return [] if moves == [heads] else moves

    def _selfish_steps(self, head: int, others: int, free: int) -> list[int]:
        steps = self._grid.steps(head, free)
        if len(steps) < 2:
            return steps
        sizes = {}
        for step in steps:
            self._check_limits()
            sizes[step] = self._territories(others, step, free ^ step)[1].bit_count()
        return [step for step in steps if sizes[step] >= max(sizes.values()) - SLACK]

    def _evaluate(self, head: int, rivals: int, free: int) -> tuple[float, bool]:
        """Our value, and whether we are alone."""
        mine, theirs = self._territories(head, rivals, free)
        if self._grid.around(theirs | rivals) & mine:
            return self._worth(head, mine) - self._spite * self._worth(rivals, theirs), False
        their_room = sum(self._room(rival, theirs) for rival in each(rivals))
        return self._room(head, mine) - self._spite * their_room, True

    def _territories(self, first: int, second: int, free: int) -> tuple[int, int]:
        """The cells that each side reaches before the other, as they spread in turn."""
        stride, left, firsts = self._grid.stride, free, 0
        for _ in range(HORIZON):
            first = (first << 1 | first >> 1 | first << stride | first >> stride) & left
            left ^= first
            second = (second << 1 | second >> 1 | second << stride | second >> stride) & left
            left ^= second
            if not (first or second):
                break
            firsts |= first
        return firsts, free ^ left ^ firsts

    def _worth(self, heads: int, territory: int) -> float:
        size = territory.bit_count()
        worth = CELL * size + EDGE * self._grid.edges(territory)
        # A walk may have to choose between chambers. The bound is slow, so it is kept for those.
        if heads.bit_count() == 1 and self._grid.has_chambers(territory):
            worth *= self._room(heads, territory) / size
        return worth

    def _room(self, head: int, region: int) -> int:
        if (head, region) not in self._rooms:
            self._rooms[head, region] = room(self._grid, head, region)
        return self._rooms[head, region]
