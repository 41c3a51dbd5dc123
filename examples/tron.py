"""Simultaneous moves, a greeting and a map file: `arena play examples/tron.py roomy random`."""

from collections.abc import Mapping

from arena import Cell, FileText, Setup, SimultaneousGame

STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
TRAILS = {"a": Cell(seat=0), "b": Cell(seat=1)}
RIDERS = {"A": Cell(seat=0, cursor=True), "B": Cell(seat=1, cursor=True)}
LEGEND = {".": Cell(), **TRAILS, **RIDERS}
OPTIONS = {"map": FileText("A..........\n" + "...........\n" * 9 + "..........B\n")}
HOUSE_BOTS = {"roomy": "tron_bot.py"}


class Tron(SimultaneousGame):
    """Outlast the other light cycle. Both move at once.

    Your bot first reads one line: the numbers of rows and columns, and its letter, `A` or `B`.
    Before each round it reads the rows: `.` is free, `#` a wall, a capital a rider, and a small
    letter its trail. It prints `L`, `R`, `U` or `D`. A rider crashes unless it enters a free cell
    alone. If both crash in one round, the game is drawn.
    """

    name = "tron"
    letters = "LRUD"
    legend = LEGEND
    default_options = OPTIONS
    house_bots = HOUSE_BOTS
    starter_bots = ("tron_bot.py",)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        rows = setup.options["map"].split()
        signs = "".join(rows).replace(".", "").replace("#", "")
        if len(set(map(len, rows))) != 1 or sorted(signs) != ["A", "B"]:
            raise ValueError("a map is equal rows of . and #, with one A and one B")
        self.height, self.width = len(rows), len(rows[0])
        self.cells = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
        self.riders = [at for letter in "AB" for at in self.cells if self.cells[at] == letter]
        self.alive = [1, 1]

    def greeting_for(self, seat: int) -> str:
        return f"{self.height} {self.width} {'AB'[seat]}\n"

    def position(self) -> str:
        return "\n".join(self.board()) + "\n"

    def legal_moves(self) -> list[str]:
        ahead = {move: self.ahead(self.to_move or 0, move) for move in STEPS}
        return [move for move in STEPS if self.cells.get(ahead[move]) == "."] or list(STEPS)

    def play_round(self, moves: Mapping[int, str]) -> None:
        targets = [self.ahead(seat, moves[seat]) for seat in (0, 1)]
        for seat, target in enumerate(targets):
            if self.cells.get(target) == "." and targets.count(target) == 1:
                self.cells[self.riders[seat]], self.cells[target] = "ab"[seat], "AB"[seat]
                self.riders[seat] = target
            else:
                self.alive[seat], self.movers = 0, ()

    def scores(self) -> list[int]:
        return self.alive

    def board(self) -> list[str]:
        return ["".join(self.cells[r, c] for c in range(self.width)) for r in range(self.height)]

    def ahead(self, seat: int, move: str) -> tuple[int, int]:
        (row, column), (down, right) = self.riders[seat], STEPS[move]
        return row + down, column + right
