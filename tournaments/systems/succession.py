"""The round robin of a league that keeps a bot's versions, in which not everyone meets.

The other bots meet each other. A version meets those, and the versions 1, 2, 4, 8, ... before it:
the near ones show what a change did, and the far ones tie the ratings together. A version's games
don't depend on any later version, so a new one adds only its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from arena.tournaments.systems.base import FixedSchedule, Fixture, Size, check_games
from arena.tournaments.systems.gauntlet import Gauntlet
from arena.tournaments.systems.round_robin import RoundRobin

OTHERS = ""
"""Stands for the games that no version is in."""


class Succession(FixedSchedule):
    """`versions` are oldest first. `rounds` has a number for each, and one for `OTHERS`."""

    def __init__(
        self,
        others: Sequence[str],
        versions: Sequence[str],
        *,
        seats: int,
        rounds: Mapping[str, int],
        sizes: Sequence[Size],
        seed: int,
    ) -> None:
        self._ages = {version: age for age, version in enumerate(versions)}
        self.parts: dict[str, RoundRobin | Gauntlet] = {
            OTHERS: RoundRobin(others, seats=seats, rounds=rounds[OTHERS], sizes=sizes, seed=seed)
        }
        for age, version in enumerate(versions):
            steps = {*range(1, seats - len(others)), *(2**power for power in range(age))}
            earlier = [versions[age - step] for step in sorted(steps) if step <= age]
            bots = [version, *others, *earlier]
            self.parts[version] = Gauntlet(
                bots, seats=seats, rounds=rounds[version], sizes=sizes, seed=seed
            )
        self.games = check_games(sum(part.games for part in self.parts.values()))

    def __iter__(self) -> Iterator[Fixture]:
        return chain.from_iterable(self.parts.values())

    def includes(self, number: int, size: Size, players: Sequence[str]) -> bool:
        return self.parts[self.newest(players)].includes(number, size, players)

    def newest(self, players: Sequence[str]) -> str:
        """The version whose game this is."""
        return max(self._ages.keys() & players, key=self._ages.__getitem__, default=OTHERS)
