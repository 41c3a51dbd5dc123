from arena import ExtendedGame, UnreadableMove


class Cost(ExtendedGame):
    """One player prints two numbers, a line each. The lower their cost, the better."""

    name = "cost"
    seats = (1,)
    lower_is_better = True

    def __init__(self, setup):
        super().__init__(setup)
        self.cost = 0

    def position(self):
        return "go\n"

    def reply_is_complete(self, lines):
        return len(lines) == 2

    def legal_moves(self):
        return ["1\n1"]

    def play(self, move):
        if not move.replace("\n", "").isdigit():
            raise UnreadableMove("two numbers")
        self.cost = sum(map(int, move.split())) / 4 + self.setup.seed % 3
        self.to_move = None

    def scores(self):
        return [self.cost]

    def board(self):
        return ["."]
