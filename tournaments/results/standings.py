"""From games to a table. Nothing here depends on the order of the bots or of the games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from arena.referees.records.faults import Status
from arena.tournaments.results.outcomes import outcomes
from arena.tournaments.results.summary import Summary

_POINTS = {"win": 1, "draw": 0.5, "loss": 0}


@dataclass(slots=True)
class Totals:
    """One bot's games, added up."""

    name: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    points: float = 0
    difference: int = 0
    """Its scores less its opponents'."""
    moves: int = 0
    micros: int = 0
    faults: Counter[str] = field(default_factory=Counter)

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws


@dataclass(frozen=True, kw_only=True)
class Standing:
    rank: int
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    points: float
    elo: float
    elo_error: float
    faults: int
    faults_by_kind: dict[str, int]
    seconds_per_move: float | None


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

    @property
    def provisional(self) -> bool:
        return self.games < self.scheduled


class Tally:
    """Running totals, whose size doesn't depend on the number of games."""

    def __init__(self, names: Sequence[str], *, seats: int, adds_scores: bool) -> None:
        self.games = self.repeats = 0
        self._totals = [Totals(name) for name in names]
        self._seats, self._adds_scores = seats, adds_scores
        # By bot and opponent: how often it finished ahead or level, in fresh games and repeats.
        self._ahead, self._level, self._ahead_again, self._level_again = (
            [[0] * len(names) for _ in names] for _ in range(4)
        )

    def add(self, bots: Sequence[int], summary: Summary, *, repeat: bool = False) -> None:
        """Count a game between the bots with these indexes. A repeat is kept from the ratings."""
        self.games += 1
        self.repeats += repeat
        ahead = self._ahead_again if repeat else self._ahead
        level = self._level_again if repeat else self._level
        seated = list(zip(bots, summary.seats, strict=True))
        results = outcomes(tuple([seat.rank for seat in summary.seats]))
        for (bot, seat), outcome in zip(seated, results, strict=True):
            totals = self._totals[bot]
            for rival, other in seated:
                totals.difference += seat.score - other.score
                if seat.rank < other.rank:
                    ahead[bot][rival] += 1
                elif seat.rank == other.rank and rival != bot:
                    level[bot][rival] += 1
            totals.games += 1
            totals.moves += seat.moves
            totals.micros += seat.micros
            totals.wins += outcome == "win"
            totals.draws += outcome == "draw"
            totals.points += seat.score if self._adds_scores else _POINTS[outcome]
            if seat.status is not Status.OK:
                totals.faults[seat.status.value] += 1

    def ranking(self) -> list[tuple[int, Totals]]:
        """Each bot's rank and totals, best first."""
        return [(rank, self._totals[bot]) for rank, bot in self._ranks()]

    def table(self, game: str, scheduled: int) -> Table:
        from arena.tournaments.results.ratings import fit_ratings  # numpy is slow to import

        ratings = fit_ratings(self._ahead, self._level, self._seats)
        ranks = self._ranks()
        order = [bot for _, bot in ranks]
        runs = [[self._totals[bot].name] for bot in order[:1]]
        for better, worse in pairwise(order):
            if ratings.separated(better, worse):
                runs.append([])
            runs[-1].append(self._totals[worse].name)
        return Table(
            game=game,
            games=self.games,
            scheduled=scheduled,
            repeats=self.repeats,
            standings=[
                _standing(rank, self._totals[bot], ratings.elo[bot], ratings.errors[bot])
                for rank, bot in ranks
            ],
            crosstable=[[self._against(bot, rival) for rival in order] for bot in order],
            unseparated=[run for run in runs if len(run) > 1],
        )

    def _against(self, bot: int, rival: int) -> tuple[float, int]:
        won = self._ahead[bot][rival] + self._ahead_again[bot][rival]
        lost = self._ahead[rival][bot] + self._ahead_again[rival][bot]
        drawn = self._level[bot][rival] + self._level_again[bot][rival]
        return won + drawn / 2, won + lost + drawn

    def _ranks(self) -> list[tuple[int, int]]:
        totals = self._totals
        tied: dict[float, list[int]] = {}
        for bot, each in enumerate(totals):
            tied.setdefault(each.points, []).append(bot)

        def merit(bot: int) -> tuple[float, ...]:
            points = totals[bot].points
            if self._adds_scores or not totals[bot].games:
                return (points, 0, 0)
            among_tied = sum(self._against(bot, rival)[0] for rival in tied[points])
            return points, among_tied, totals[bot].difference

        merits = [merit(bot) for bot in range(len(totals))]
        by_name = sorted(range(len(totals)), key=lambda bot: totals[bot].name)
        ranks: list[tuple[int, int]] = []
        best_first = sorted(by_name, key=merits.__getitem__, reverse=True)
        for _, equals in groupby(best_first, key=merits.__getitem__):
            rank = len(ranks) + 1
            ranks += [(rank, bot) for bot in equals]
        return ranks


def _standing(rank: int, totals: Totals, elo: float, error: float) -> Standing:
    return Standing(
        rank=rank,
        name=totals.name,
        games=totals.games,
        wins=totals.wins,
        draws=totals.draws,
        losses=totals.losses,
        points=int(totals.points) if totals.points % 1 == 0 else totals.points,
        elo=round(elo, 1) + 0.0,  # never -0.0
        elo_error=round(error, 1),
        faults=totals.faults.total(),
        faults_by_kind=dict(sorted(totals.faults.items())),
        seconds_per_move=round(totals.micros / totals.moves / 1e6, 6) if totals.moves else None,
    )
