"""A tournament system decides who plays whom. The round robin is one."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from arena.referees.records.settings import derive_seed
from arena.tournaments.results.summary import Summary

Size = tuple[int, int] | None


class Fixture(NamedTuple):
    """One game that a system asks for."""

    round: int
    """From 1."""
    size: Size
    players: tuple[str, ...]
    """The bots' labels, in seat order."""

    def seed(self, league_seed: int) -> int:
        """The seed ignores the order of the seats, so every seating gets the same opening."""
        return derive_seed(league_seed, self.round, *sorted(self.players))


Results = Callable[[Fixture], Summary | None]
"""Looks up how a fixture went, at the time of the call. Gives None if it has not been played."""


class System(Protocol):
    @property
    def games(self) -> int:
        """How many games the whole tournament has, as far as is known."""

    def unplayed(self, results: Results) -> Iterator[Fixture | None]:
        """Each fixture that has no result yet, once.

        It yields None while the next fixture depends on a game that is still being played.
        """

    def includes(self, number: int, size: Size, players: Sequence[str]) -> bool:
        """Whether a stored game from round `number`, between current entrants, counts."""
