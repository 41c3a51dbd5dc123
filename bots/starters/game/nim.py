"""A game for arena. It works as it is: change it a step at a time, and check it as you go.

arena play FILE_NAME random random
python -c "import arena; arena.check_game('FILE_NAME')"
"""

from arena import Cell, ExtendedGame, IllegalMove, Setup, UnreadableMove

LEGEND = {"o": Cell(text="o"), "a": Cell(seat=0), "b": Cell(seat=1)}
OPTIONS = {"stones": 21}


class NewGame(ExtendedGame):
    """Take the last stone.

    The players take 1, 2 or 3 stones in turn. Before each turn your bot reads one line, with the
    number of stones left. It prints how many it takes, and flushes.
    """

    name = "GAME_NAME"
    seats = (2,)
    legend = LEGEND
    default_options = OPTIONS

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)  # Draw any chance from random.Random(setup.seed).
        self.left: int = setup.options["stones"]
        if not 1 <= self.left <= 100:
            raise ValueError("stones must be from 1 to 100")
        self.taken = ""
        self.winner: int | None = None

    def position(self) -> str:
        """What the seat to move is sent."""
        return f"{self.left}\n"

    def legal_moves(self) -> list[str]:
        """What `random` and random openings choose from."""
        return ["1", "2", "3"][: self.left]

    def play(self, move: str) -> None:
        """`move` is whatever the bot printed, so check it before you change anything."""
        if move not in ("1", "2", "3"):
            raise UnreadableMove("a move is 1, 2 or 3")
        if int(move) > self.left:
            raise IllegalMove("there are not that many stones")
        seat = self.to_move or 0
        self.left -= int(move)
        self.taken += "ab"[seat] * int(move)
        self.winner, self.to_move = (None, 1 - seat) if self.left else (seat, None)

    def scores(self) -> list[int]:
        return [int(self.winner == seat) for seat in (0, 1)]

    def board(self) -> list[str]:
        """What a spectator sees: rows of equal length, drawn by the legend."""
        return [self.taken + "o" * self.left]
