"""A league's table, as every report, page and document has it."""

from dataclasses import dataclass

SEAT_EVIDENCE = 4
"""The fewest games from which a table says that the seat decides."""


@dataclass(frozen=True, kw_only=True)
class Standing:
    """In a game for one there are no wins, draws, losses or ratings, so those are None."""

    rank: int
    name: str
    games: int
    wins: int | None
    draws: int | None
    losses: int | None
    points: float
    elo: float | None
    elo_error: float | None
    faults: int
    faults_by_kind: dict[str, int]
    seconds_per_move: float | None
    wins_by_seat: list[int]
    mean_score: float | None


@dataclass(frozen=True, kw_only=True)
class Table:
    game: str
    games: int
    scheduled: int
    repeats: int
    """Games that were, move for move, another game between the same bots in the same seats."""
    standings: list[Standing]
    """Best first."""
    crosstable: list[list[tuple[float, int]]]
    """The row's points against the column (1, ½ or 0 a game) and their games, in that order."""
    unseparated: list[list[str]]
    """Runs of neighbours in which no bot has been shown to be stronger than the next."""
    wins_by_seat: list[int]
    solo: bool = False
    """Whether the game is for one."""
    lower_is_better: bool = False
    points_add_up: bool = True
    """Whether more points are always better. If not, the fewest faults come first."""
    same_instances: bool = True
    """False if arena 0.1.0 played this game for one, and so gave each bot its own instances."""

    @property
    def deciding_seat(self) -> int | None:
        """The seat that decides most games, if one does.

        That is a seat whose share of the games won is over halfway from an even share to all.
        """
        seats, most = len(self.wins_by_seat), max(self.wins_by_seat, default=0)
        decides = self.games >= SEAT_EVIDENCE and 2 * seats * most > (seats + 1) * self.games
        return self.wins_by_seat.index(most) if decides else None

    @property
    def provisional(self) -> bool:
        return self.games < self.scheduled
