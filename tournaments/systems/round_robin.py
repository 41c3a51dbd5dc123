"""The round robin: every bot meets every other.

Each round stands the bots in a ring, in a seeded order. A *shape* is a set of places on it, such
as (0, 1, 5); turning a shape round the ring gives groups, and each group plays in every rotation
of its seats. Any set of shapes therefore gives every bot as many games in each seat as any other.
A round robin takes all the shapes there are, and a balanced design only some.

Stored games are matched against the schedule, so what it draws must never change.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from arena.referees.records.settings import derive_seed
from arena.tournaments.systems.base import FixedSchedule, Fixture, Size, check_games, rotations

FULL_ROUND = 1_000
"""With more than two seats, the most games on one board that a round of every group may have."""

Shape = tuple[int, ...]


class RoundRobin(FixedSchedule):
    """A `System` whose fixtures are made as they are asked for."""

    def __init__(
        self, bots: Iterable[str], *, seats: int, rounds: int, sizes: Sequence[Size], seed: int
    ) -> None:
        self._bots = frozenset(bots)
        self._seats, self._rounds, self._sizes, self._seed = seats, rounds, sizes, seed
        self._places: dict[int, dict[str, int]] = {}
        bots_count = len(self._bots)
        groups = math.comb(bots_count, seats)
        self.complete = seats <= 2 or groups * seats <= FULL_ROUND
        """Whether every group plays, rather than a balanced design."""
        if not self.complete:
            groups = bots_count * _design_size(bots_count, seats)
        self.games = check_games(groups * seats * len(sizes) * rounds)

    def __iter__(self) -> Iterator[Fixture]:
        for number in range(1, self._rounds + 1 if self.games else 0):
            for group in self._groups(number):
                yield from rotations(number, self._sizes, group)

    def includes(self, number: int, size: Size, players: Sequence[str]) -> bool:
        """Whether a game of these bots, from a schedule with the same seed, is in this one too."""
        if number > self._rounds or size not in self._sizes:
            return False
        if self.complete:
            return True
        if number not in self._places:
            self._places[number] = {bot: place for place, bot in enumerate(self._ring(number))}
        places = [self._places[number][bot] for bot in players]
        return _turned(places, -places[0], len(self._bots)) in self._rotations

    def _ring(self, number: int) -> list[str]:
        # Two bots' order doesn't depend on the others, and so neither does a group's seating.
        return sorted(self._bots, key=lambda bot: (derive_seed(self._seed, number, bot), bot))

    def _groups(self, number: int) -> Iterator[tuple[str, ...]]:
        ring = self._ring(number)
        for shape in self._shapes:
            # A symmetrical shape comes back to itself before it has gone right round.
            for places in dict.fromkeys(_turned(shape, by, len(ring)) for by in range(len(ring))):
                yield tuple(ring[place] for place in places)

    @cached_property
    def _shapes(self) -> list[Shape]:
        length = len(self._bots)
        if not self.complete:
            return _design(length, self._seats, self._seed)
        shapes = ((0, *rest) for rest in combinations(range(1, length), self._seats - 1))
        return [shape for shape in shapes if shape == min(_rotations(shape, length))]

    @cached_property
    def _rotations(self) -> set[Shape]:
        return {view for shape in self._shapes for view in _rotations(shape, len(self._bots))}


def _turned(places: Sequence[int], by: int, length: int) -> Shape:
    return tuple(sorted([(place + by) % length for place in places]))


def _rotations(shape: Shape, length: int) -> set[Shape]:
    """The shape turned so that each of its places in turn is place 0."""
    return {_turned(shape, -place, length) for place in shape}


def _design_size(length: int, seats: int) -> int:
    """Shapes enough for half a full round, and for each pair to share two groups on average."""
    to_meet = math.ceil(2 * (length - 1) / (seats * (seats - 1)))
    return max(FULL_ROUND // 2 // (length * seats), to_meet)


def _design(length: int, seats: int, seed: int) -> list[Shape]:
    """Shapes chosen greedily, so that all pairs meet about equally often."""
    shapes: list[Shape] = []
    taken: set[Shape] = set()
    meetings: Counter[int] = Counter()  # by the distance between two bots

    def grow(shape: Shape) -> Iterator[Shape]:
        def crowding(place: int) -> tuple[int, int]:
            met = sum(meetings[(place - other) % length] ** 2 for other in shape)
            return met, derive_seed(seed, len(shapes), place)

        if len(shape) == seats:
            yield shape
            return
        for place in sorted(set(range(length)) - set(shape), key=crowding):
            distances = [(place - other) % length for other in shape]
            distances += [length - distance for distance in distances]
            meetings.update(distances)
            yield from grow((*shape, place))
            meetings.subtract(distances)

    for _ in range(_design_size(length, seats)):
        # Leaving `grow` at a shape leaves that shape's distances counted.
        for shape in grow((0,)):
            views = _rotations(shape, length)
            if len(views) == seats and not views & taken:
                shapes.append(shape)
                taken |= views
                break
    return shapes
