# Your lead after the opponent's best reply.
def sure_lead(cells: str, me: int) -> int:
    rival = cells.index("4")
    replies = [step for step in AROUND[rival].values() if cells[step] in ".2" and step != me]
    return min(lead(cells, me, reply, True) for reply in replies or [rival])


def value(cells: str, me: int) -> int:
    return 100 * sure_lead(cells, me) - steps_to_free(cells, me)
