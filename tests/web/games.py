"""Games played by functions, for tests that need a record and no process."""

import random

from arena.referees.match.loop import Match
from arena.referees.records.faults import Forfeit
from arena.referees.records.record import Participant
from arena.referees.records.settings import choose_settings
from arena.referees.records.timeline import Timeline


class Scripted:
    """Plays `choose(state, chance)`, and logs `log(n)` at its nth move."""

    def __init__(self, name, choose=None, log=None, fault=None):
        self.name, self.choose, self.log, self.fault = name, choose or wander, log, fault
        self.chance, self.asked = random.Random(name), 0

    def ask(self, position):
        self.asked += 1
        if self.fault and self.asked == self.fault.turn:
            raise Forfeit(self.fault, 1.0, self.fault.stderr)
        move = self.choose(self.state, self.chance)
        return move, self.chance.uniform(0.1, 0.9), self.log(self.asked) if self.log else ""

    def describe(self):
        return Participant(name=self.name, spec=f"/bots/{self.name}.py")

    def close(self):
        pass


def wander(state, chance):
    return chance.choice(state.legal_moves())


def sweep(state, chance):
    """Fills a flood board row by row."""
    return state.legal_moves()[0]


def played(game, *players, **options):
    """A whole game's record and timeline."""
    settings = choose_settings(game, len(players), seed=7, **options)
    with Match(game, settings, players) as match:
        for player in players:
            player.state = match.state
        record = match.run()
    return record, Timeline.of(game, record)
