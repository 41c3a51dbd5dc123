"""A third game, with whole-line moves, that arena knows nothing about."""

from typing import ClassVar

from arena import Cell, Game, IllegalMove, UnreadableMove


class Claim(Game):
    """Take turns to claim a cell of a 2×3 board, as ROW COLUMN. A cell is worth its column + 1."""

    name = "claim"
    legend: ClassVar = {".": Cell(), "a": Cell(seat=0, text="a"), "b": Cell(seat=1, text="b")}

    def __init__(self, setup):
        super().__init__(setup)
        self.cells = {(row, column): "." for row in range(2) for column in range(3)}

    def position(self):
        return "\n".join(self.board()) + "\n"

    def legal_moves(self):
        return [f"{row} {column}" for (row, column), mark in self.cells.items() if mark == "."]

    def play(self, move):
        try:
            row, column = map(int, move.split())
        except ValueError:
            raise UnreadableMove("a move is ROW COLUMN") from None
        if self.cells.get((row, column)) != ".":
            raise IllegalMove("that cell is not free")
        self.cells[row, column] = "ab"[self.to_move]
        self.to_move = 1 - self.to_move if self.legal_moves() else None

    def scores(self):
        return [sum(at[1] + 1 for at, mark in self.cells.items() if mark == me) for me in "ab"]

    def board(self):
        return ["".join(self.cells[row, column] for column in range(3)) for row in range(2)]
