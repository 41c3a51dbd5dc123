"""Games played from scripts, for testing views without processes."""

from itertools import cycle

from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.loop import Match
from arena.referees.records.faults import Fault, Forfeit, Status
from arena.referees.records.record import Participant
from arena.referees.records.settings import choose_settings
from arena.views.screen.match_thread import MatchThread


class Script:
    """Plays its moves and then crashes. `logs` are by its own moves, from 1."""

    def __init__(self, name, moves, logs=None):
        self.name, self.moves, self.logs, self.asked = name, iter(moves), logs or {}, 0

    def ask(self, position):
        self.asked += 1
        if move := next(self.moves, None):
            return move, 0.25, self.logs.get(self.asked, "")
        raise Forfeit(Fault(status=Status.CRASH, what="It ran out of moves."), 0.0, "last words\n")

    def describe(self):
        return Participant(name=self.name)

    def close(self):
        pass


def match_of(game, *players, **settings):
    return Match(game, choose_settings(game, len(players), seed=1, **settings), players)


def index_of(match):
    match.run()
    return MatchThread(match).index


def short_xonix(logs=None):
    """Turn 4 is ignored, turn 13 captures cell 1 1, and bob crashes at turn 18."""
    logs = logs or {
        2: "thinking [red]hard\x1b[2J\n@mark 3 4 red go\n@plot eval 1.5\n",
        5: "a Needle\n@plot eval -2\n",
        8: "".join(f"line {n}\n" for n in range(100)) + "needle again\n",
    }
    return match_of(Xonix, Script("alice", "RRDDLLUUR", logs), Script("bob", "LDLLLLUU"))


def longest_flood(log=""):
    """Two players snake through a half each of 100×100."""
    logs = dict.fromkeys(range(1, 5000), log)
    top = Script("top", cycle("L" * 99 + "D" + "R" * 99 + "D"), logs)
    bottom = Script("bottom", cycle("R" * 99 + "U" + "L" * 99 + "U"), logs)
    return match_of(Flood, top, bottom, size="100x100")


def text_of(lines):
    return "\n".join("".join(segment.text for segment in line) for line in lines)
