"""From games to a table. Nothing here depends on the order of the bots or of the games."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from arena.referees.records.faults import Status
from arena.tournaments.results.score_spread import Instances, ScoreSpread
from arena.tournaments.results.summary import POINTS, Summary, outcomes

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

    @property
    def deciding_seat(self) -> int | None:
        """The seat that decides most games, if one does.

        That is a seat whose share of the games won is over halfway from an even share to all.
        """
        seats, most = len(self.wins_by_seat), max(self.wins_by_seat, default=0)
        decides = self.games >= SEAT_EVIDENCE and 2 * seats * most > (seats + 1) * self.games
        return self.wins_by_seat.index(most) if decides else None

    def row(self, name: str) -> Standing | None:
        return next((row for row in self.standings if row.name == name), None)

    @property
    def provisional(self) -> bool:
        return self.games < self.scheduled


@dataclass(slots=True)
class Totals:
    """One bot's games, added up."""

    name: str
    wins_by_seat: list[int]
    games: int = 0
    draws: int = 0
    points: float = 0
    scored: int = 0
    """The games in `score`: all of them, less a lone player's faults."""
    score: float = 0
    difference: float = 0
    """Its scores less its opponents'."""
    moves: int = 0
    micros: int = 0
    faults: Counter[str] = field(default_factory=Counter)

    @property
    def wins(self) -> int:
        return sum(self.wins_by_seat)

    @property
    def mean_score(self) -> float | None:
        return tidy(self.score / self.scored) if self.scored else None

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws


class Tally:
    """Running totals, whose size doesn't depend on the number of games."""

    def __init__(
        self, names: Sequence[str], *, seats: int, adds_scores: bool, lower_is_better: bool = False
    ) -> None:
        self.games = self.repeats = 0
        self._totals = [Totals(name, [0] * seats) for name in names]
        self._spread = ScoreSpread()
        self._instances = Instances()
        self.solo = seats == 1
        self._seats, self._adds_scores = seats, adds_scores or self.solo
        self._sign = -1 if lower_is_better else 1
        # A bot that faults stops scoring, which must not pay where a low total is good.
        self._faults_first = self.solo or (adds_scores and lower_is_better)
        # By bot and opponent: how often it finished ahead or level, in fresh games and repeats.
        self._ahead, self._level, self._ahead_again, self._level_again = (
            [[0] * len(names) for _ in names] for _ in range(4)
        )

    def add(
        self, bots: Sequence[int], summary: Summary, *, size: Hashable = None, repeat: bool = False
    ) -> None:
        """Count a game between the bots with these indexes. A repeat is kept from the ratings."""
        self.games += 1
        self.repeats += repeat and not self.solo
        ahead = self._ahead_again if repeat else self._ahead
        level = self._level_again if repeat else self._level
        seated = list(zip(bots, summary.seats, strict=True))
        results = outcomes(summary.ranks)
        scored = not (self.solo and summary.faulted)
        merits = [(bot, self._sign * seat.score) for bot, seat in seated]
        if self.solo:
            self._instances.add(size, summary.seed, bots[0], merits[0][1] if scored else None)
        elif self._adds_scores and not repeat:
            self._spread.add(size, merits)
        for number, (bot, seat) in enumerate(seated):
            outcome = results[number]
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
            totals.wins_by_seat[number] += outcome == "win"
            totals.draws += outcome == "draw"
            if scored:
                totals.scored += 1
                totals.score += seat.score
                totals.points += seat.score if self._adds_scores else POINTS[outcome]
            if seat.status is not Status.OK:
                totals.faults[seat.status.value] += 1

    def ranking(self) -> list[tuple[int, Totals]]:
        """Each bot's rank and totals, best first."""
        return [(rank, self._totals[bot]) for rank, bot in self._ranks()]

    def table(self, game: str, scheduled: int, places: Sequence[int] = ()) -> Table:
        """`places` are each bot's rank in a system that doesn't go by points, as a knockout."""
        from arena.tournaments.results.ratings import fit_ratings  # numpy is slow to import

        ratings = fit_ratings(self._ahead, self._level, self._seats)
        spread = self._instances.spread() if self.solo else self._spread
        separated = spread.separated if self._adds_scores else ratings.separated
        ranks = self._ranks()
        if places:
            ranks = sorted(((places[bot], bot) for _, bot in ranks), key=lambda rank: rank[0])
        order = [bot for _, bot in ranks]
        runs = [[self._totals[bot].name] for bot in order[:1]]
        for better, worse in pairwise(order):
            by_faults = self._faults_first and self._faults(better) != self._faults(worse)
            if places or by_faults or separated(better, worse):
                runs.append([])
            runs[-1].append(self._totals[worse].name)
        return Table(
            game=game,
            games=self.games,
            scheduled=scheduled,
            repeats=self.repeats,
            standings=[
                self._standing(rank, bot, ratings.elo[bot], ratings.errors[bot])
                for rank, bot in ranks
            ],
            crosstable=[[self._against(bot, rival) for rival in order] for bot in order],
            unseparated=[run for run in runs if len(run) > 1],
            wins_by_seat=[
                sum(each.wins_by_seat[seat] for each in self._totals)
                for seat in range(0 if self.solo else self._seats)
            ],
            solo=self.solo,
            lower_is_better=self._sign < 0,
            points_add_up=not self._faults_first,
        )

    def _standing(self, rank: int, bot: int, elo: float, error: float) -> Standing:
        standing = _standing(rank, self._totals[bot], elo, error)
        if not self.solo:
            return standing
        return replace(
            standing, wins=None, draws=None, losses=None, elo=None, elo_error=None, wins_by_seat=[]
        )

    def _faults(self, bot: int) -> int:
        return self._totals[bot].faults.total()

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
            points, mean = totals[bot].points, totals[bot].mean_score
            if self._faults_first:
                return mean is not None, -self._faults(bot), self._sign * (mean or 0)
            if self._adds_scores or not totals[bot].games:
                return tidy(points), 0, 0
            among_tied = sum(self._against(bot, rival)[0] for rival in tied[points])
            return points, among_tied, self._sign * tidy(totals[bot].difference)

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
        points=tidy(totals.points),
        elo=round(elo, 1) + 0.0,  # never -0.0
        elo_error=round(error, 1),
        faults=totals.faults.total(),
        faults_by_kind=dict(sorted(totals.faults.items())),
        seconds_per_move=round(totals.micros / totals.moves / 1e6, 6) if totals.moves else None,
        wins_by_seat=list(totals.wins_by_seat),
        mean_score=totals.mean_score,
    )


def tidy(number: float) -> float:
    """Without the rounding errors that would split a tie, and whole if it can be."""
    number = round(number, 9)
    return int(number) if number % 1 == 0 else number
