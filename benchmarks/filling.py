"""How much of the longest possible walk flood's champion takes when it is alone.

The champion runs as a real process, and is fed one position after another. The longest walk comes
from an exhaustive search that shares no code with it.
"""

import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import click

from arena.referees.programs.house_bots import bundled_bots

SIDE = 7
VISITED = round(SIDE * SIDE / 5)
TARGET = 0.97
STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}

Cell = tuple[int, int]


def neighbours(cell: Cell, free: frozenset[Cell]) -> list[Cell]:
    beside = ((cell[0] + down, cell[1] + right) for down, right in STEPS.values())
    return [other for other in beside if other in free]


def random_board(chance: random.Random) -> tuple[Cell, frozenset[Cell]]:
    """Where the champion stands, and the free cells, of which it can reach at least one."""
    while True:
        cells = [(row, column) for row in range(SIDE) for column in range(SIDE)]
        chance.shuffle(cells)
        head, free = cells[0], frozenset(cells[1 + VISITED :])
        if neighbours(head, free):
            return head, free


def longest_walk(head: Cell, free: frozenset[Cell]) -> int:
    """The most steps that can be taken from `head`."""
    best = 0
    seen: set[tuple[Cell, frozenset[Cell]]] = set()

    def explore(cell: Cell, left: frozenset[Cell], steps: int) -> None:
        nonlocal best
        best = max(best, steps)
        if (cell, left) in seen:
            return
        seen.add((cell, left))
        bound = steps + _most_steps(cell, left)
        for step in sorted(neighbours(cell, left), key=lambda c: len(neighbours(c, left))):
            if bound > best:
                explore(step, left - {step}, steps + 1)

    explore(head, free, 0)
    return best


def _most_steps(head: Cell, free: frozenset[Cell]) -> int:
    """A walk alternates between a chessboard's colours, and only its last cell is a dead end."""
    region, unseen = [head], set(free)
    by_colour, dead_ends = [0, 0], 0
    passable = free | {head}
    for cell in region:
        ways = neighbours(cell, passable)
        region += unseen.intersection(ways)
        unseen.difference_update(ways)
        if cell != head and len(ways) == 1:
            dead_ends = 1
        elif cell != head:
            by_colour[(sum(cell) - sum(head)) % 2] += 1
    return min(2 * by_colour[0] + 1, 2 * by_colour[1]) + dead_ends


def walked(bot: Path, head: Cell, free: frozenset[Cell], seed: int, move_ms: int) -> int:
    """The steps that the bot takes from `head` before it is stuck."""
    env = {**os.environ, "ARENA_SEED": str(seed), "ARENA_MOVE_MS": str(move_ms)}
    rows = [["." if (r, c) in free else "b" for c in range(SIDE)] for r in range(SIDE)]
    steps = 0
    with subprocess.Popen(
        [sys.executable, bot], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env
    ) as process:
        assert process.stdin and process.stdout
        while neighbours(head, free):
            rows[head[0]][head[1]] = "A"
            print(f"{SIDE} {SIDE}", "A", *map("".join, rows), sep="\n", file=process.stdin)
            process.stdin.flush()
            rows[head[0]][head[1]] = "a"
            down, right = STEPS[process.stdout.readline().strip()]
            head = head[0] + down, head[1] + right
            if head not in free:
                raise click.ClickException(f"The bot stepped onto {head}, which is not free.")
            free -= {head}
            steps += 1
    return steps


@click.command()
@click.option("--boards", type=click.IntRange(2), default=200, show_default=True)
@click.option("--move-ms", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(boards: int, move_ms: int, seed: int) -> None:
    """Measure how well flood's champion fills a board on which it is alone."""
    started, chance = time.monotonic(), random.Random(seed)
    champion = bundled_bots("flood")["champion"]
    shares = []
    for number in range(boards):
        head, free = random_board(chance)
        shares.append(walked(champion, head, free, number, move_ms) / longest_walk(head, free))
    mean, error = statistics.mean(shares), 1.96 * statistics.stdev(shares) / boards**0.5
    print(
        f"champion walks {mean:.2%} ± {error:.2%} of the longest walk on {boards} boards "
        f"(target {TARGET:.0%}: {'met' if mean >= TARGET else 'missed'})"
    )
    print(f"perfect on {shares.count(1)}, at worst {min(shares):.1%}")
    print(f"took {time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
