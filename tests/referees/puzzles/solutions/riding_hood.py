"""Red Riding Hood by a plain search over (cell, time): right, but too slow for the largest tests.

An argument names a mistake to make.
"""

import sys

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
MISTAKES = (
    "she-may-wait",
    "she-stands-where-he-steps",
    "she-steps-onto-him",
    "she-moves-first",
    "she-never-revisits",
    "he-is-never-killed",
    "he-vanishes-at-the-end",
)


def answer(text, mistake=None):
    words = text.split()
    rows, columns = int(words[0]), int(words[1])
    free = {(r, c) for r in range(rows) for c in range(columns) if words[2 + r][c] == "."}
    wolf = int(words[2 + rows]) - 1, int(words[3 + rows]) - 1
    route = "".join(words[4 + rows :])
    goal = rows - 1, columns - 1
    if mistake == "she-moves-first":
        route = " " + route
    steps = [*STEPS.values(), *[(0, 0)] * (mistake == "she-may-wait")]

    places, visited = {(0, 0)}, {(0, 0)}
    for time in range(len(route) + 2 * len(free) + 2):
        if goal in places:
            return time
        if wolf and wolf != goal and time < len(route):
            down, right = STEPS.get(route[time], (0, 0))
            wolf = wolf[0] + down, wolf[1] + right
        if wolf == goal and mistake != "he-is-never-killed":
            wolf = None
        if time >= len(route) and mistake == "he-vanishes-at-the-end":
            wolf = None
        if mistake != "she-stands-where-he-steps":
            places.discard(wolf)
        places = {(r + down, c + right) for r, c in places for down, right in steps} & free
        if mistake != "she-steps-onto-him":
            places.discard(wolf)
        if mistake == "she-never-revisits":
            places -= visited
            visited |= places
    return -1


if __name__ == "__main__":
    print(answer(sys.stdin.read(), *sys.argv[1:]))
