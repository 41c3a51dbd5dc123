# Your lead after the reply that is worst for you.
def sure_lead(head: Cell, rivals: list[Cell], free: set[Cell]) -> int:
    leads = [
        lead(head, [reply if other == rival else other for other in rivals], free, True) - 1
        for rival in rivals
        for reply in ways_on(rival, free)
    ]
    return min(leads) if leads else lead(head, rivals, free, True)


def value(head: Cell, rivals: list[Cell], free: set[Cell]) -> int:
    return 10 * sure_lead(head, rivals, free) - len(ways_on(head, free))
