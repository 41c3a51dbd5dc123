waited = 0


def lies_in_wait(board: list[str], me: str) -> bool:
    global waited
    (r, c), rivals = find(board, me)[0], find(board, "ABCD".replace(me, ""))
    if find(board, me.lower()) or not rivals:  # once on the way, keep going
        return False
    if any(abs(r - row) + abs(c - column) <= 3 for row, column in rivals):  # don't be walled in
        return False
    waited += 1
    ahead = lead((r, c), rivals, set(find(board, ".")), True) - len(find(board, "abcd"))
    return waited <= 5 or ahead < len(board)


def choose(board: list[str], me: str) -> str:
    if lies_in_wait(board, me):
        return "S"
    r, c = find(board, me)[0]
    free, rivals = set(find(board, ".")), find(board, "ABCD".replace(me, ""))
    values = {}
    for move, (down, right) in STEPS.items():
        if (head := (r + down, c + right)) in free:
            values[move] = value(head, rivals, free - {head})
    return max(values, key=values.get)
