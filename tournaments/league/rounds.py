"""`rounds = "auto"`: how many rounds a league plays, and what ends them.

Nothing of this is stored. It follows from the games, so a league that is stopped and run again, or
run on more cores, ends in the same place.
"""

import math
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN
from arena.tournaments.league.store import StoredGame

BUDGET_SECONDS = 240
"""Of play on one core. The first round is played whatever it takes."""
_REFEREE_SECONDS = 0.02
"""What a game is taken to cost besides its bots' time."""
_GROWTH = 1.25
"""The table is looked at after 1, 2, 3, 4, 5, 7, 9, 12, ... rounds."""


VERSION_GAMES = 400
"""A kept version's rounds end once it has had about this many games."""


class StopReason(StrEnum):
    SETTLED = "settled"
    REPEATS = "repeats"
    BUDGET = "budget"


def next_look(rounds: int) -> int:
    """The first number of rounds past this one after which the table is looked at."""
    look = 1
    while look <= rounds:
        look = math.ceil(look * _GROWTH)
    return look


def most_rounds(games_a_round: int) -> int:
    """For a kept version."""
    return next_look(VERSION_GAMES // max(1, games_a_round) - 1)


class RoundsPlayed:
    """The stored games between a league's present bots, added up by round."""

    def __init__(
        self, games: Iterable[StoredGame], games_a_round: int, bots: Iterable[int] = ()
    ) -> None:
        """`bots` are waited for even if they are in none of the games."""
        counts, micros, self._games_a_round = Counter[int](), Counter[int](), games_a_round
        last_round = dict.fromkeys(bots, 0)
        courses: dict[object, bytes] = {}
        self.vary = False
        """Whether some bots have played two different games from the same seats."""
        for lineup, size, number, _, summary in games:
            counts[number] += 1
            micros[number] += sum(seat.micros for seat in summary.seats)
            for bot in lineup:
                last_round[bot] = max(last_round.get(bot, 0), number)
            if not self.vary:
                first = courses.setdefault((*lineup, size), summary.fingerprint)
                self.vary = first != summary.fingerprint
        self.count = next_look(min(last_round.values(), default=0) - 1)
        """The rounds that every bot has begun, and at least one."""
        rounds = range(1, self.count + 1)
        self.are_whole = all(counts[number] == games_a_round for number in rounds)
        self.seconds = sum(micros[n] / 1e6 + counts[n] * _REFEREE_SECONDS for n in rounds)

    def reason_to_stop(self, *, settled: bool, game: Rules) -> StopReason | None:
        if settled:
            return StopReason.SETTLED
        # A game with chance of its own can go the same way a few times by accident.
        if not self.vary and self.count >= (3 if game in BUILT_IN.values() else 12):
            return StopReason.REPEATS
        if self.seconds * next_look(self.count) / self.count > BUDGET_SECONDS:
            return StopReason.BUDGET
        return None

    def for_a_version(self, game: Rules) -> int:
        """The rounds that a kept version is to have, if these are its games."""
        done = not self.are_whole or self.reason_to_stop(settled=False, game=game)
        return self.count if done else min(next_look(self.count), most_rounds(self._games_a_round))
