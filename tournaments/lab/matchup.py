"""How two bots are measured: head to head, apart, or against a field of opponents.

A *case* is one board and one group of opponents. A *round* has a pair for each case, so every
round weighs the whole field alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from arena.referees.games.extended import Rules
from arena.referees.games.openspiel import FaultCost, is_cooperative
from arena.referees.programs.program import Program
from arena.tournaments.lab.pairs import Pair, read_apart, read_in_field, read_pair
from arena.tournaments.results.summary import Summary
from arena.tournaments.systems.base import Size

NEW, OLD = 0, 1
"""Their indexes among the bots. The opponents follow them."""
SAME_PAIRS, SAME_ROUNDS = 5, 3
"""If no case has varied after this many pairs and this many rounds, the games only repeat."""


class Case(NamedTuple):
    size: Size
    opponents: tuple[int, ...]
    """Indexes among the bots, in the order in which they follow NEW or OLD round the table."""


@dataclass(frozen=True)
class Matchup:
    game: Rules
    seats: int = 2
    sizes: tuple[Size, ...] = (None,)
    opponents: int = 0
    """How many bots the field has: none, or enough to fill the other seats."""
    forfeit: FaultCost | None = None

    @property
    def apart(self) -> bool:
        """Whether each bot plays a game of its own: alone, or in a cooperative game with copies."""
        return self.seats == 1 or is_cooperative(self.game)

    @property
    def head_to_head(self) -> bool:
        return not (self.apart or self.opponents)

    @property
    def games_a_pair(self) -> int:
        return 2 * self.seats if self.opponents else 2

    @property
    def games_a_round(self) -> int:
        return self.games_a_pair * len(self.cases)

    @property
    def pairs_to_repeat(self) -> int:
        return len(self.cases) * max(SAME_ROUNDS, -(-SAME_PAIRS // len(self.cases)))

    @cached_property
    def cases(self) -> list[Case]:
        """The opponents stand in a ring, and each run of neighbours fills the other seats."""
        count, others = self.opponents, self.seats - 1 if self.opponents else 0
        groups = [
            tuple(2 + (start + step) % count for step in range(others))
            for start in range(count if count > others else 1)
        ]
        return [Case(size, group) for group in groups for size in self.sizes]

    def case(self, pair: int) -> Case:
        """That of the pair with this number, from 0."""
        return self.cases[pair % len(self.cases)]

    def seatings(self, case: Case) -> list[tuple[int, ...]]:
        """The bots of each game of a pair, in seat order. `read` takes the games in this order."""
        if not self.opponents:
            return [(NEW, OLD)[: self.seats], (OLD, NEW)[: self.seats]]
        tables = [(bot, *case.opponents) for bot in (NEW, OLD)]
        return [table[-at:] + table[:-at] for table in tables for at in range(self.seats)]

    def players(self, seated: Sequence[Program]) -> tuple[Program, ...]:
        """Who really plays a seating: where they play apart, its first bot has every seat."""
        return (seated[0],) * self.seats if self.apart else tuple(seated)

    def read(self, played: Sequence[Summary]) -> Pair:
        if self.apart:
            return read_apart(self.game, played)
        return (read_in_field if self.opponents else read_pair)(self.game, played, self.forfeit)
