# The cells that you reach first, less those that the opponents do.
def lead(head: Cell, rivals: list[Cell], free: set[Cell], my_turn: bool) -> int:
    owner = {head: 1} | dict.fromkeys(rivals, -1)
    queue = [head, *rivals] if my_turn else [*rivals, head]
    for cell in queue:  # the queue grows while we go through it
        for step in ways_on(cell, free):
            if step not in owner:
                owner[step] = owner[cell]
                queue.append(step)
    return sum(owner.values())


def value(head: Cell, rivals: list[Cell], free: set[Cell]) -> int:
    return 10 * lead(head, rivals, free, False) - len(ways_on(head, free))
