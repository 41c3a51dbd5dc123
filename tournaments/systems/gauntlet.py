"""The gauntlet: the first bot plays each of the others from every seat, and is in every game.

With more than two seats, the others stand in a ring in a seeded order, and each run of neighbours
fills the remaining seats. All of them then play equally often in each seat.
"""

from collections.abc import Iterable, Iterator, Sequence

from arena.referees.records.settings import derive_seed
from arena.tournaments.systems.base import FixedSchedule, Fixture, Size, check_games, rotations


class Gauntlet(FixedSchedule):
    def __init__(
        self, bots: Iterable[str], *, seats: int, rounds: int, sizes: Sequence[Size], seed: int
    ) -> None:
        self._rounds, self._sizes = rounds, sizes
        self._groups = _groups(list(bots), seats, seed)
        self._seatings = {
            fixture.players for group in self._groups for fixture in rotations(1, [None], group)
        }
        self.games = check_games(len(self._seatings) * len(sizes) * rounds)

    def __iter__(self) -> Iterator[Fixture]:
        for number in range(1, self._rounds + 1 if self.games else 0):
            for group in self._groups:
                yield from rotations(number, self._sizes, group)

    def includes(self, number: int, size: Size, players: Sequence[str]) -> bool:
        return number <= self._rounds and size in self._sizes and tuple(players) in self._seatings


def _groups(bots: Sequence[str], seats: int, seed: int) -> list[tuple[str, ...]]:
    if len(bots) < seats:
        return []
    ring = sorted(bots[1:], key=lambda bot: (derive_seed(seed, bot), bot))
    # If there are just enough bots for one game, every run of the ring is the same group.
    starts = range(len(ring) if len(bots) > seats else 1)
    return [
        (bots[0], *(ring[(start + step) % len(ring)] for step in range(seats - 1)))
        for start in starts
    ]
