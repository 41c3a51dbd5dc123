"""Fatalism, straight from the statement. An argument names a mistake to make."""

import sys

STEPS = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}
MISTAKES = (
    "beams-stop-at-a-robot",
    "beams-pass-walls",
    "hits-one-by-one",
    "collided-still-fire",
    "no-collisions",
    "width-for-height",
)


def answer(text, mistake=None):
    words = text.split()
    width, height = int(words[0]), int(words[1])
    grid, rest = words[3 : 3 + height], words[3 + height :]
    robots = [
        (int(rest[i]) - 1, int(rest[i + 1]) - 1, *STEPS[rest[i + 2]])
        for i in range(0, len(rest), 3)
    ]
    walls = {(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell == "X"}
    if mistake == "width-for-height":
        width, height = height, width

    def inside(x, y):
        return 0 <= x < width and 0 <= y < height

    seconds = 0
    while robots:
        seconds += 1
        moved = [(x + dx, y + dy, dx, dy) for x, y, dx, dy in robots]
        moved = [robot for robot in moved if inside(*robot[:2]) and robot[:2] not in walls]
        places = [robot[:2] for robot in moved]
        robots = [r for r in moved if places.count(r[:2]) == 1 or mistake == "no-collisions"]
        standing, hit = {robot[:2] for robot in robots}, set()
        for x, y, dx, dy in moved if mistake == "collided-still-fire" else robots:
            if mistake == "hits-one-by-one" and (x, y) in hit:
                continue
            x, y = x + dx, y + dy
            while inside(x, y) and ((x, y) not in walls or mistake == "beams-pass-walls"):
                hit.add((x, y))
                if mistake == "beams-stop-at-a-robot" and (x, y) in standing:
                    break
                x, y = x + dx, y + dy
        robots = [robot for robot in robots if robot[:2] not in hit]
    return seconds


if __name__ == "__main__":
    print(answer(sys.stdin.read(), *sys.argv[1:]))
