from arena import Game


class Guess(Game):
    """Each seat says a number. The nearer to 70, the more it scores."""

    name = "guess"

    def __init__(self, setup):
        super().__init__(setup)
        self.points = [0, 0]

    def position(self):
        return "go\n"

    def legal_moves(self):
        return ["1"]

    def play(self, move):
        self.points[self.to_move] = self.setup.seed % 1000 + 100 - abs(int(move) - 70)
        self.to_move = 1 if self.to_move == 0 else None

    def scores(self):
        return self.points

    def board(self):
        return ["."]
