"""A tournament system decides who plays whom: a round robin, a gauntlet or a knockout."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol, Self

from arena.errors import InputError
from arena.messages import msg
from arena.referees.records.settings import derive_seed
from arena.tournaments.results.summary import Summary

MAX_GAMES = 1_000_000

Size = tuple[int, int] | None


class SystemName(StrEnum):
    """As `--system` and league.toml spell them."""

    ROUND_ROBIN = "round-robin"
    GAUNTLET = "gauntlet"
    KNOCKOUT = "knockout"


class Fixture(NamedTuple):
    """One game that a system asks for."""

    round: int
    """From 1."""
    size: Size
    players: tuple[str, ...]
    """The bots' labels, in seat order."""

    def seed(self, league_seed: int, *, same_opening: bool = False) -> int:
        """Every seating of a group gets one seed, and with `same_opening` so does every group."""
        group = () if same_opening else sorted(self.players)
        return derive_seed(league_seed, self.round, *group)


Results = Callable[[Fixture], Summary | None]
"""Looks up how a fixture went, at the time of the call. Gives None if it has not been played."""


class System(Protocol):
    @property
    def games(self) -> int:
        """How many games the whole tournament has, as far as is known."""

    def __iter__(self) -> Iterator[Fixture]:
        """The fixtures that are known."""

    def after(self, results: Results) -> "System":
        """The system as the results so far leave it."""

    def unplayed(self, results: Results) -> Iterator[Fixture | None]:
        """Each fixture that has no result yet, once.

        It yields None while the next fixture depends on a game that is still being played.
        """

    def includes(self, number: int, size: Size, players: Sequence[str]) -> bool:
        """Whether a stored game from round `number`, between current entrants, counts."""


class FixedSchedule(Iterable[Fixture]):
    """A system whose fixtures don't depend on any result."""

    def after(self, results: Results) -> Self:
        return self

    def unplayed(self, results: Results) -> Iterator[Fixture]:
        return (fixture for fixture in self if not results(fixture))


def rotations(number: int, sizes: Sequence[Size], group: tuple[str, ...]) -> Iterator[Fixture]:
    """A group's games in one round: on each board, each bot takes each seat."""
    for size in sizes:
        for first in range(len(group)):
            yield Fixture(number, size, group[first:] + group[:first])


def check_games(games: int) -> int:
    if games > MAX_GAMES:
        raise InputError(
            msg(
                "This league would have {games:,} games, and the limit is {max_games:,}. Use"
                " fewer rounds, sizes or bots.",
                games=games,
                max_games=MAX_GAMES,
            )
        )
    return games
