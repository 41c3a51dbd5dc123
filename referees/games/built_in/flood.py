"""After us the flood. The board is kept as the rows of text that bots are sent."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from arena.messages import msg
from arena.referees.games.base import Cell, IllegalMove, Setup
from arena.referees.games.extended import ExtendedGame

PLAYERS = "ABCD"
STEPS = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
STAY = "S"


class Flood(ExtendedGame):
    """After us the flood: visit more cells than the others, and never the same one twice.

    Two to four players, `A` to `D`, move in that order. `A` starts top right, `B` bottom left,
    `C` top left and `D` bottom right. They are also called seats 0 to 3.

    - A turn is `L`, `R`, `U`, `D`, or `S` to stay. You may step only where nobody has ever been.
    - A step onto a visited cell or off the board puts you out, as does any other fault.
    - If you have no free neighbour when your turn comes, you are out. That is the normal end.
    - The last player left plays on. The game also ends once everyone still in has answered `S`
      since a cell was last taken.
    - Your score is the number of cells that you visited, and you keep it when you are out.
      A league adds up the scores.

    A position is `m n`, then your letter, then m lines of n characters: `.` unvisited, a capital
    where a player stands, its lower-case letter where it has been. A player that is out is all
    in lower case. Your bot may be of either kind:

    - It reads each position from stdin, prints its letter and flushes. It may loop, or exit after
      an answer and be started again. Anything else that it wants to say goes to stderr.
    - It is started for each move, reads `input.txt`, writes its letter to `output.txt` and exits.
    """

    name = "flood"
    seats = (2, 3, 4)
    size = (15, 15)
    letters = "LRUDS"
    one_shot = True
    adds_scores = True
    legend: ClassVar[Mapping[str, Cell]] = {
        ".": Cell(),
        **{letter: Cell(seat=seat, cursor=True) for seat, letter in enumerate(PLAYERS)},
        **{letter: Cell(seat=seat) for seat, letter in enumerate(PLAYERS.lower())},
    }

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._height, self._width = setup.size or self.size
        bottom, right = self._height - 1, self._width - 1
        self._rows = ["." * self._width] * self._height
        self._places = [(0, right), (bottom, 0), (0, 0), (bottom, right)][: setup.seats]
        self._scores = [1] * setup.seats
        self._playing = set(range(setup.seats))
        self._stayed: set[int] = set()
        self._turns = 0
        self.walled_in: dict[int, int] = {}
        """For each seat that was left no free neighbour, how many turns had been played."""
        for seat in self._playing:
            self._write(seat, PLAYERS[seat])
        self._seat = -1
        self._pass_turn()

    @classmethod
    def at(cls, rows: Sequence[str], seats: int, to_move: int) -> Self:
        """The game with this board. A player with no capital on it is out."""
        game = cls(Setup(seats=seats, size=(len(rows), len(rows[0]))))
        cells, letters = "".join(rows), PLAYERS[:seats]
        game._rows = list(rows)
        game._places = [divmod(cells.find(letter), game._width) for letter in letters]
        game._scores = [cells.upper().count(letter) for letter in letters]
        game._playing = {seat for seat, letter in enumerate(letters) if letter in cells}
        game.to_move = game._seat = to_move
        return game

    def position(self) -> str:
        return "\n".join([f"{self._height} {self._width}", PLAYERS[self._seat], *self._rows, ""])

    def legal_moves(self) -> Sequence[str]:
        return [move for move in STEPS if self._cell_at(move) == "."]

    def play(self, move: str) -> None:
        seat = self._seat
        if move == STAY:
            self._stayed.add(seat)
        else:
            cell = self._cell_at(move)
            if not cell:
                raise IllegalMove(msg("{move} steps off the board", move=move))
            if cell != ".":
                raise IllegalMove(msg("{move} steps onto a cell that has been visited", move=move))
            self._write(seat, PLAYERS[seat].lower())
            self._places[seat] = self._target(move)
            self._write(seat, PLAYERS[seat])
            self._scores[seat] += 1
            self._stayed.clear()
        self._turns += 1
        self._pass_turn()

    def forfeit(self) -> None:
        self._put_out(self._seat)
        self._turns += 1
        self._pass_turn()

    def scores(self) -> Sequence[int]:
        return tuple(self._scores)

    def board(self) -> Sequence[str]:
        return tuple(self._rows)

    def _pass_turn(self) -> None:
        while not self._playing <= self._stayed:
            self._seat = (self._seat + 1) % self.setup.seats
            if self._seat not in self._playing:
                continue
            if any(self._cell_at(move) == "." for move in STEPS):
                self.to_move = self._seat
                return
            self.walled_in[self._seat] = self._turns
            self._put_out(self._seat)
        for seat in list(self._playing):
            self._put_out(seat)
        self.to_move = None

    def _put_out(self, seat: int) -> None:
        self._playing.remove(seat)
        self._write(seat, PLAYERS[seat].lower())

    def _target(self, move: str) -> tuple[int, int]:
        (row, column), (down, right) = self._places[self._seat], STEPS[move]
        return row + down, column + right

    def _cell_at(self, move: str) -> str:
        """The character that a move would step onto, or nothing if it is off the board."""
        row, column = self._target(move)
        inside = 0 <= row < self._height and 0 <= column < self._width
        return self._rows[row][column] if inside else ""

    def _write(self, seat: int, letter: str) -> None:
        row, column = self._places[seat]
        text = self._rows[row]
        self._rows[row] = text[:column] + letter + text[column + 1 :]
