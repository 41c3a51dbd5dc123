# The cells that you reach first, less those that the opponent does.
def lead(cells: str, me: int, rival: int, my_turn: bool) -> int:
    owner = {me: 1, rival: -1}
    queue = [me, rival] if my_turn else [rival, me]
    for cell in queue:
        passable = ".13" if owner[cell] == 1 else ".24"
        for step in AROUND[cell].values():
            if step not in owner and cells[step] in passable:
                owner[step] = owner[cell]
                queue.append(step)
    return sum(owner.values())


def value(cells: str, me: int) -> int:
    rival = cells.index("4")
    return 100 * lead(cells, me, rival, False) - steps_to_free(cells, me)
