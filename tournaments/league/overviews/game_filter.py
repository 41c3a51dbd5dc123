"""Picking out the games that somebody wants to look at."""

from typing import NamedTuple

from arena.referees.records.faults import Status
from arena.tournaments.league.league import CountedGame


class GameFilter(NamedTuple):
    bot: str | None = None
    against: str | None = None
    lost: bool = False
    """Whether `bot` must have finished behind `against`, or without one, behind anybody."""
    faults: bool = False
    """Whether `bot` must have faulted, or without one, anybody."""

    def matches(self, game: CountedGame) -> bool:
        seats = dict(zip(game.names, game.summary.seats, strict=True))
        own = [seat for name, seat in seats.items() if self.bot in (None, name)]
        rivals = [
            seat
            for name, seat in seats.items()
            if name != self.bot and self.against in (None, name)
        ]
        if not own or (self.against and not rivals):
            return False
        if self.lost and not any(rival.rank < seat.rank for seat in own for rival in rivals):
            return False
        return not self.faults or any(seat.status is not Status.OK for seat in own)
