"""The fight for territory between two players: a narrow and deep alpha-beta search.

Two trails from opposite corners cut the board into halves, and a duel is mostly about who gets
which. Only a search that follows the main lines until the players part can see that. So positions
are valued cheaply, and a move that isn't the favourite gets a shallower search unless it surprises.
"""

from contextlib import suppress
from math import inf
from time import process_time

from chambers import room
from grid import HORIZON, Grid
from limits import Exhausted, table_capacity

DOUBT = 2
"""By how many cells the quick count of a settled position may be out. Within it, `room` decides."""
REDUCE, REDUCE_TWICE = 3, 7
"""The depths from which a later move is first searched one round less deep, and two rounds."""

MAX_DEPTH = 80
SETTLED = MAX_DEPTH
"""The depth recorded for a position in which the players have parted."""

Position = tuple[int, int, int]
"""The head of the side to move, the other's, and the free cells."""


class Duel:
    """The search for one move. A value is the mover's cells to come, less the other side's."""

    def __init__(self, grid: Grid, deadline: float) -> None:
        self._grid, self._deadline = grid, deadline
        self._table: dict[Position, tuple[int, float, float, list[int]]] = {}
        """For each position: the depth searched, bounds on its value, and its steps, best first."""
        self._capacity = table_capacity(grid)
        self._history: tuple[dict[int, int], dict[int, int]] = {}, {}
        """For each side, how well each step has done so far, by the two cells that it joins."""
        self._rooms: dict[tuple[int, int], int] = {}

    def best_step(self, head: int, rival: int, free: int, favourite: int) -> int:
        """The best cell to step to: `favourite`, unless there is time to find a better one."""
        steps = self._grid.steps(head, free)
        deepest = min(MAX_DEPTH, free.bit_count() + 6) if len(steps) > 1 else 0
        with suppress(Exhausted):
            for depth in range(1, deepest, 2):
                best = -inf
                # The favourite goes first, so that an unfinished round can only improve on it.
                for step in sorted(steps, key=favourite.__ne__):
                    value = -self._search(rival, step, free ^ step, depth, -inf, -best)
                    if value > best:
                        best, favourite = value, step
        return favourite

    def _search(
        self, head: int, rival: int, free: int, depth: int, alpha: float, beta: float
    ) -> float:
        """The value for `head`, which is to move. Outside the window, it is only a bound."""
        position = head, rival, free
        searched, lower, upper, steps = self._table.get(position) or (-inf, -inf, inf, [])
        if searched >= depth:
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper
        if process_time() > self._deadline or len(self._table) > self._capacity:
            raise Exhausted
        if depth <= 0 or searched == SETTLED:
            return self._evaluate(position, alpha, beta)
        history = self._history[depth % 2]
        if not (steps := steps or self._ordered_steps(head, rival, free, history)):
            return self._evaluate(position, alpha, beta)
        reduction = 4 if depth >= REDUCE_TWICE else 2 if depth >= REDUCE else 0
        best, floor, favourite = -inf, alpha, 0
        for index, step in enumerate(steps):
            left, value = free ^ step, inf
            if index and reduction:
                shallow = depth - 1 - reduction
                value = 1 - self._search(rival, step, left, shallow, -floor, 1 - floor)
            if value > floor:
                value = 1 - self._search(rival, step, left, depth - 1, 1 - beta, 1 - floor)
            if value > best:
                best, favourite = value, index
                if best >= beta:
                    break
                if best > floor:
                    floor = best
        if favourite:
            steps.insert(0, steps.pop(favourite))
        if best > alpha:
            link = head | steps[0]
            history[link] = history.get(link, 0) + depth
        lower, upper = best if best > alpha else -inf, best if best < beta else inf
        self._table[position] = depth, lower, upper, steps
        return best

    def _ordered_steps(
        self, head: int, rival: int, free: int, history: dict[int, int]
    ) -> list[int]:
        """First those that have done well elsewhere, and then those towards the rival."""
        steps = self._grid.steps(head, free)
        if len(steps) > 1:
            stride = self._grid.stride
            row, column = divmod(rival.bit_length() - 1, stride)

            def order(step: int) -> tuple[int, int]:
                down, across = divmod(step.bit_length() - 1, stride)
                return -history.get(head | step, 0), abs(down - row) + abs(across - column)

            steps.sort(key=order)
        return steps

    def _evaluate(self, position: Position, alpha: float, beta: float) -> float:
        """Value a position without searching, and note it in the table."""
        head, rival, free = position
        mine, theirs = self._territories(head, rival, free)
        tied = mine & theirs
        mine, theirs = mine ^ tied, theirs ^ tied
        value = self._walk(head, mine) - self._walk(rival, theirs)
        if tied or self._grid.around(theirs) & mine:
            self._table[position] = 0, value, value, []
            return value
        if not alpha - DOUBT < value < beta + DOUBT:
            self._table[position] = SETTLED, value - DOUBT, value + DOUBT, []
            return value - DOUBT if value >= beta else value + DOUBT
        value = self._room(head, mine) - self._room(rival, theirs)
        self._table[position] = SETTLED, value, value, []
        return value

    def _territories(self, first: int, second: int, free: int) -> tuple[int, int]:
        """The cells that each side reaches no later than the other."""
        stride, slant, firsts, seconds = self._grid.stride, self._grid.stride - 1, 0, 0
        for _ in range(HORIZON):
            # As `Grid.around`, in three shifts for four: this loop is most of the search's time.
            first |= first << slant
            first = (first << 1 | first >> stride) & free
            second |= second << slant
            second = (second << 1 | second >> stride) & free
            if not (reached := first | second):
                break
            free ^= reached
            firsts |= first
            seconds |= second
        return firsts, seconds

    def _walk(self, head: int, territory: int) -> int:
        """A quick bound on a walk: it takes one piece of the territory, in alternating colours."""
        grid, best = self._grid, 0
        entrances = grid.around(head) & territory
        while entrances:
            entrance = entrances & -entrances
            # Every piece has an entrance, so the last one needs no flood to find its piece.
            piece = (
                territory if entrance == entrances else grid.reach(entrance, territory) | entrance
            )
            best = max(best, grid.alternating(head, piece))
            territory ^= piece
            entrances &= territory
        return best

    def _room(self, head: int, region: int) -> int:
        if (head, region) not in self._rooms:
            self._rooms[head, region] = room(self._grid, head, region)
        return self._rooms[head, region]
