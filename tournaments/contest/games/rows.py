"""A game as a line in a list. It holds nothing private."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from arena.tournaments.results.summary import Summary
from arena.tournaments.systems.base import Size


class SeatRow(Struct, frozen=True):
    """Part of the format of contest.db, for challenges."""

    name: str
    version: int | None
    score: int | float
    rank: int
    status: str


class GameRow(NamedTuple):
    id: int
    round: int
    size: Size
    turns: int
    seats: tuple[SeatRow, ...]


def seat_rows(players: Iterable[tuple[str, int | None]], summary: Summary) -> tuple[SeatRow, ...]:
    """`players` are each seat's name and version."""
    return tuple(
        SeatRow(name, version, seat.score, seat.rank, seat.status.value)
        for (name, version), seat in zip(players, summary.seats, strict=True)
    )
