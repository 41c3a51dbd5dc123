def value(cells: str, me: int) -> int:
    ahead = sure_lead(cells, me)
    if ahead < 0 and 2 * cells.count(".") > SIDE * SIDE:  # behind, with half the board still free
        row, column = divmod(me, SIDE)
        return 100 * ahead - (row - 7) ** 2 - (column - 7) ** 2
    return 100 * ahead - steps_to_free(cells, me)
