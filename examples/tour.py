"""A game for one, with a long reply: `arena play examples/tour.py nearest --option towns=50`."""

import math
import random
from collections.abc import Sequence

from arena import Cell, ExtendedGame, IllegalMove, Setup, UnreadableMove

ROWS, COLUMNS, SCALE = 20, 30, 10
LEGEND = {".": Cell(), "#": Cell(seat=0), "o": Cell(seat=0, cursor=True, text="o")}
OPTIONS = {"towns": 20}
HOUSE_BOTS = {"nearest": "tour_bot.py"}


class Tour(ExtendedGame):
    """Find the shortest round trip through all the towns.

    Your bot reads the number of towns, then a line `x y` for each. It prints the towns' numbers,
    from 0, in the order of its trip, one to a line. The score is the length of the trip, back to
    its start, and lower is better.
    """

    name = "tour"
    seats = (1,)
    lower_is_better = True
    legend = LEGEND
    default_options = OPTIONS
    house_bots = HOUSE_BOTS
    starter_bots = ("tour_bot.py",)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if not 3 <= (count := setup.options["towns"]) <= 10_000:
            raise ValueError("towns must be from 3 to 10,000")
        draw = random.Random(setup.seed).randrange
        self.towns = [(draw(COLUMNS * SCALE), draw(ROWS * SCALE)) for _ in range(count)]
        self.roads: list[tuple[tuple[int, int], tuple[int, int]]] = []

    def position(self) -> str:
        return f"{len(self.towns)}\n" + "".join(f"{x} {y}\n" for x, y in self.towns)

    def reply_is_complete(self, lines: Sequence[str]) -> bool:
        return len(lines) == len(self.towns)

    def legal_moves(self) -> list[str]:
        chance, numbers = random.Random(self.setup.seed), list(map(str, range(len(self.towns))))
        return ["\n".join(chance.sample(numbers, len(numbers))) for _ in range(10)]

    def play(self, move: str) -> None:
        lines = move.split("\n")
        if not all(line.isdecimal() for line in lines):
            raise UnreadableMove("each line is the number of one town")
        if sorted(lines) != sorted(map(str, range(len(self.towns)))):
            raise IllegalMove("a trip has every town once")
        trip = [self.towns[int(line)] for line in lines]
        self.roads = list(zip(trip, trip[1:] + trip[:1], strict=True))
        self.to_move = None

    def scores(self) -> list[float]:
        return [round(sum(math.dist(*road) for road in self.roads), 2)]

    def board(self) -> list[str]:
        cells = [["."] * COLUMNS for _ in range(ROWS)]
        for (x, y), (to_x, to_y) in self.roads:
            for part in (step / COLUMNS for step in range(COLUMNS)):
                cells[int(y + (to_y - y) * part) // SCALE][int(x + (to_x - x) * part) // SCALE] = (
                    "#"
                )
        for x, y in self.towns:
            cells[y // SCALE][x // SCALE] = "o"
        return ["".join(row) for row in cells]
