"""An upper bound on the longest walk through a region, which is seldom far from the truth.

Articulation points cut a region into a tree of chambers. A walk that leaves a chamber cannot come
back, so it follows one branch of that tree. Within a chamber it steps on black and white cells in
turn, so it cannot use a surplus of either colour.
"""

from grid import Grid

MAX_CELLS = 400
"""A larger region would take too long to cut up, and counts as one chamber."""

UNSEEN = ord("1")


def room(grid: Grid, head: int, region: int) -> int:
    """No walk from `head` takes more of `region`, the cells in its reach, than this."""
    if region.bit_count() > MAX_CELLS:
        return grid.alternating(head, region)
    # The padding serves both the row below the board and, by negative indices, the row above.
    order = list(f"{region:0{grid.bits + grid.stride}b}"[::-1].encode())
    return _visit(head.bit_length() - 1, UNSEEN + 1, order, grid.stride)[3]


def _visit(cell: int, depth: int, order: list[int], stride: int) -> tuple[int, int, int, int, int]:
    """Tarjan's depth-first search. `order` has the depth of each cell seen; a wall is lowest.

    Returns the least depth that this subtree touches, and then, for the part of it that is in the
    parent's chamber: the cells of this cell's colour and of the other, and the longest walk on
    into further chambers from a cell of this colour and from one of the other.
    """
    order[cell] = low = depth
    same, other, on_from_same, on_from_other = 1, 0, 0, 0
    for neighbour in (cell - 1, cell + 1, cell - stride, cell + stride):
        seen = order[neighbour]
        if seen == UNSEEN:
            touches, odd, even, on_odd, on_even = _visit(neighbour, depth + 1, order, stride)
            if touches >= depth:  # a whole chamber, to which this cell is the only door
                leaving_odd = 2 * min(odd - 1, even) + 1 + on_odd
                leaving_even = 2 * min(odd, even) + on_even
                on_from_same = max(on_from_same, leaving_odd, leaving_even)
                continue
            same += even
            other += odd
            if on_even > on_from_same:
                on_from_same = on_even
            if on_odd > on_from_other:
                on_from_other = on_odd
            if touches < low:
                low = touches
        elif UNSEEN < seen < low:
            low = seen
    return low, same, other, on_from_same, on_from_other
