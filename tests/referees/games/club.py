"""Small games that use one part of the interface each, and bots for them, as source text."""

from pathlib import Path

DILEMMA = '''
from arena import SimultaneousGame

class Dilemma(SimultaneousGame):
    """The greeting is the number of rounds. Each later round sends the other's last move."""
    name = "dilemma"
    letters = "CD"
    default_options = {"rounds": 5}
    def __init__(self, setup):
        super().__init__(setup)
        if setup.options["rounds"] < 1:
            raise ValueError("play at least one round")
        self.rounds = []
    def greeting_for(self, seat):
        return f"{self.setup.options['rounds']} {seat}\\n"
    def closing_for(self, seat):
        return f"END {self.scores()[seat]}\\n"
    def position(self):
        return self.rounds[-1][1 - self.to_move] + "\\n" if self.rounds else ""
    def legal_moves(self):
        return ["C", "D"]
    def play_round(self, moves):
        self.rounds.append(moves[0] + moves[1])
        if len(self.rounds) == self.setup.options["rounds"]:
            self.movers = ()
    def scores(self):
        pay = {"CC": 3, "CD": 0, "DC": 5, "DD": 1}
        return [sum(pay[pair[::step]] for pair in self.rounds) for step in (1, -1)]
    def board(self):
        return [">" + "".join(pair[seat] for pair in self.rounds) for seat in (0, 1)]
'''

TIT_FOR_TAT = """
import sys
rounds, seat = map(int, input().split())
print("C", flush=True)
for _ in range(rounds - 1):
    print(input(), flush=True)
print("heard", input(), file=sys.stderr)
"""

SUMS = '''
from arena import ExtendedGame, UnreadableMove

class Sums(ExtendedGame):
    """Twice, each seat prints a count and that many numbers, a line each. The lower sum wins."""
    name = "sums"
    lower_is_better = True
    one_shot = True
    def __init__(self, setup):
        super().__init__(setup)
        self.sums, self.turns = [0, 0], 0
    def greeting_for(self, seat):
        return f"seat {seat}\\n"
    def position(self):
        return f"turn {self.turns}\\n"
    def reply_is_complete(self, lines):
        return len(lines) == 1 + int(lines[0])
    def legal_moves(self):
        return ["1\\n0.5", "2\\n1\\n2"]
    def play(self, move):
        count, *numbers = move.split("\\n")
        if count != str(len(numbers)) or not set(numbers) <= {"0.5", "1", "2"}:
            raise UnreadableMove("a count, then that many numbers")
        self.sums[self.to_move] += sum(map(float, numbers))
        self.turns += 1
        self.to_move = self.turns % 2 if self.turns < 4 else None
    def scores(self):
        return self.sums
    def board(self):
        return ["."]
'''

DEAD = "raise SystemExit(1)\n"


def write(**sources):
    for name, source in sources.items():
        Path(f"{name}.py").write_text(source)
