import random

from arena import FileText, SimultaneousGame

OPTIONS = {"prizes": FileText("1\n"), "bonus": 0, "share": 1.0, "open": False, "word": "go"}


class Bids(SimultaneousGame):
    """Each round both bid a digit for a prize, and the higher bid takes it."""

    name = "bids"
    letters = "123"
    default_options = OPTIONS

    def __init__(self, setup):
        super().__init__(setup)
        self.prizes = [int(line) for line in setup.options["prizes"].split()]
        random.Random(setup.seed).shuffle(self.prizes)
        self.bids, self.points = ["|", "|"], [0, 0]

    def greeting_for(self, seat):
        return f"{self.setup.options['word']} {seat}\n"

    def closing_for(self, seat):
        return "end\n"

    def position(self):
        return f"{self.prizes[0]}\n"

    def legal_moves(self):
        return ["1", "2", "3"]

    def play_round(self, moves):
        options = self.setup.options
        prize = self.prizes.pop(0) * options["share"] + options["bonus"]
        for seat, bid in moves.items():
            self.bids[seat] += bid
            self.points[seat] += prize * (bid > moves[1 - seat])
        if not self.prizes:
            self.movers = ()

    def scores(self):
        return self.points

    def board(self):
        return self.bids

    def board_seen_by(self, seat):
        return self.bids if self.setup.options["open"] else [self.bids[seat]]
