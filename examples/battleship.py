"""A game with secrets: `arena play examples/battleship.py human hunter`."""

import random
import re

from arena import Cell, Effect, ExtendedGame, IllegalMove, Setup, UnreadableMove

SIDE, LENGTHS = 7, (4, 3, 2)
SEA = [(row, column) for row in range(SIDE) for column in range(SIDE)]
LEGEND = {
    ".": Cell(),
    "a": Cell(seat=0),
    "b": Cell(seat=1),
    "A": Cell(seat=0, cursor=True, text="X"),
    "B": Cell(seat=1, cursor=True, text="X"),
}
OPEN, HIDDEN = (".oAa", ".oBb"), (".oA.", ".oB.")
"""The signs for each seat's sea, with its ships and without."""
HOUSE_BOTS = {"hunter": "battleship_bot.py"}


class Battleship(ExtendedGame):
    """Sink a fleet that you can't see, before yours is sunk.

    Each side has ships of 4, 3 and 2 cells, placed at random on a sea of 7×7. Before each shot
    your bot reads 7 rows of the enemy's sea: `.` is unknown, `o` a miss and `X` a hit. It prints a
    row and a column, each from 0 to 6, such as `0 2`. After a hit it shoots again. At the end it
    is sent one more line, `WON` or `LOST`.
    """

    name = "battleship"
    legend = LEGEND
    house_bots = HOUSE_BOTS
    starter_bots = ("battleship_bot.py",)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        chance = random.Random(setup.seed)
        self.fleets = [random_fleet(chance), random_fleet(chance)]
        self.shots: list[set[tuple[int, int]]] = [set(), set()]

    def position(self) -> str:
        return "\n".join(self.sea(1 - (self.to_move or 0), ".oX.")) + "\n"

    def legal_moves(self) -> list[str]:
        return [f"{r} {c}" for r, c in SEA if (r, c) not in self.shots[self.to_move or 0]]

    def play(self, move: str) -> Effect | None:
        if not (numbers := re.fullmatch(r"([0-6]) ([0-6])", move)):
            raise UnreadableMove("a shot is a row and a column from 0 to 6, such as 0 2")
        seat, cell = self.to_move or 0, (int(numbers[1]), int(numbers[2]))
        if cell in self.shots[seat]:
            raise IllegalMove("that cell has been shot at")
        self.shots[seat].add(cell)
        hit, sunk = cell in self.fleets[1 - seat], self.fleets[1 - seat] <= self.shots[seat]
        self.to_move = None if sunk else seat if hit else 1 - seat
        return Effect.CAPTURE if hit else None

    def closing_for(self, seat: int) -> str:
        return "WON\n" if self.ranks()[seat] == 1 else "LOST\n"

    def scores(self) -> list[int]:
        return [len(self.shots[seat] & self.fleets[1 - seat]) for seat in (0, 1)]

    def board(self) -> list[str]:
        return beside(self.sea(0, OPEN[0]), self.sea(1, OPEN[1]))

    def board_seen_by(self, seat: int) -> list[str]:
        """The enemy's sea comes first, so that its columns have the numbers to shoot at."""
        return beside(self.sea(1 - seat, HIDDEN[1 - seat]), self.sea(seat, OPEN[seat]))

    def sea(self, owner: int, signs: str) -> list[str]:
        """`signs` stand for water, a miss, a hit and a whole part of a ship."""
        fleet, shots = self.fleets[owner], self.shots[1 - owner]
        marks = dict.fromkeys(fleet, signs[3]) | {at: signs[1 + (at in fleet)] for at in shots}
        return ["".join(marks.get((r, c), signs[0]) for c in range(SIDE)) for r in range(SIDE)]


def beside(left: list[str], right: list[str]) -> list[str]:
    return [f"{one}|||{other}" for one, other in zip(left, right, strict=True)]


def random_fleet(chance: random.Random) -> set[tuple[int, int]]:
    fleet: set[tuple[int, int]] = set()
    while len(fleet) < sum(LENGTHS):  # Ships that overlap are all placed again.
        fleet = set()
        for length in LENGTHS:
            line, start = chance.randrange(SIDE), chance.randrange(SIDE - length + 1)
            ship = {(line, start + step) for step in range(length)}
            fleet |= ship if chance.random() < 0.5 else {(c, r) for r, c in ship}
    return fleet
