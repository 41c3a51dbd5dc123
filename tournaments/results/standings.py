"""From games to a table. Nothing here depends on the order of the bots or of the games."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, groupby
from typing import TYPE_CHECKING

from arena.referees.games.openspiel import FaultCost
from arena.referees.records.faults import Status
from arena.tournaments.results.separation import Samples
from arena.tournaments.results.summary import POINTS, Summary, outcomes, with_forfeits

if TYPE_CHECKING:
    from arena.tournaments.results.ratings import Ratings

SEAT_EVIDENCE = 4
"""The fewest games from which a table says that the seat decides."""
MOST_GROUPS = 5000
"""With more possible groups of bots than this, they seldom meet twice, and aren't told apart."""


Ranks = list[tuple[int, int]]
"""Each bot's rank and index, best first."""


@dataclass(frozen=True, kw_only=True)
class Standing:
    """In a game for one there are no wins, draws, losses or ratings, so those are None."""

    rank: int
    """Among all the rows."""
    name: str
    house: bool
    place: int | None
    """Among the entrants. A house bot has none."""
    best_place: int | None
    worst_place: int | None
    """The range of places that more games could still give it.

    A house bot has none, unless all the rows are house bots.
    """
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
    note: str = ""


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
    settled: bool
    """Whether the games show every place. With fewer than two entrants, every row's rank.

    It may be asked after every round: two equal bots are then separated in about one league of 20.
    """
    wins_by_seat: list[int]
    solo: bool = False
    """Whether the game is for one."""
    lower_is_better: bool = False
    points_add_up: bool = True
    """Whether more points are always better. If not, the fewest faults come first."""
    adds_scores: bool = False
    """Whether the points are the game's scores, rather than 1, ½ or 0 a game."""
    challenged: str | None = None
    """In a gauntlet, the bot that is in every game."""
    of_problem: bool = False
    """Whether each row is an entrant's best solution, and the games are versions judged."""
    by_rating: bool = False
    """Whether the rating gives the order, because the bots have met different rivals."""

    @property
    def deciding_seat(self) -> int | None:
        """The seat that decides most games, if one does.

        That is a seat whose share of the games won is over halfway from an even share to all.
        """
        seats, most = len(self.wins_by_seat), max(self.wins_by_seat, default=0)
        decides = self.games >= SEAT_EVIDENCE and 2 * seats * most > (seats + 1) * self.games
        return self.wins_by_seat.index(most) if decides else None

    @property
    def house_only(self) -> bool:
        return all(row.house for row in self.standings)

    def shown_place(self, row: Standing) -> int | None:
        """A table of house bots alone shows their ranks."""
        return row.rank if self.house_only else row.place

    @property
    def has_open_places(self) -> bool:
        return self.games > 0 and any(row.best_place != row.worst_place for row in self.standings)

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
    house: bool = False
    games: int = 0
    repeats: int = 0
    draws: int = 0
    points: float = 0
    scored: int = 0
    """The games in `score`: all of them, less a lone player's faults."""
    score: float = 0
    squares: float = 0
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
    """Running totals. `house` names the bots that take no place.

    In a gauntlet, `challenged` is the index of the bot that is in every game. `by_rating` is as
    for `Table`.
    """

    def __init__(
        self,
        names: Sequence[str],
        *,
        seats: int,
        adds_scores: bool,
        lower_is_better: bool = False,
        house: Collection[str] = (),
        challenged: int | None = None,
        forfeit: FaultCost | None = None,
        by_rating: bool = False,
        notes: Mapping[str, str] = {},
    ) -> None:
        self._by_rating, self._notes = by_rating, notes
        # By bot and rivals: the games, and the bot's merit in them all.
        self._meetings: dict[tuple[int, frozenset[int]], list[float]] = defaultdict(lambda: [0, 0])
        self.games = self.repeats = 0
        self._totals = [Totals(name, [0] * seats, name in house) for name in names]
        self.solo = seats == 1
        self._seats, self._adds_scores = seats, adds_scores or self.solo
        self._forfeit = forfeit
        self._sign = -1 if lower_is_better else 1
        self._challenged = None if self.solo else challenged
        # A bot that faults stops scoring, which must not pay where a low total is good.
        self._faults_first = self.solo or (adds_scores and lower_is_better)
        # By bot and opponent: how often it finished ahead or level, and how many were repeats.
        self._ahead, self._level, self._repeated = (
            [[0] * len(names) for _ in names] for _ in range(3)
        )
        self._samples, self._clean_games = Samples(), Samples()
        self._duels: dict[int, Samples] = defaultdict(Samples)  # by the challenger
        self._few_groups = math.comb(len(names), seats) <= MOST_GROUPS
        # By board, seed and group: the games and merits so far of a sample that isn't whole.
        self._open: dict[Hashable, tuple[int, dict[int, float]]] = {}
        # In a game for one, by board and seed: each bot's merit, or None for a fault.
        self._instances: dict[tuple[Hashable, int], dict[int, float | None]] = defaultdict(dict)

    def add(
        self, bots: Sequence[int], summary: Summary, *, size: Hashable = None, repeat: bool = False
    ) -> None:
        """Count a game between the bots with these indexes. A repeat makes no rating surer."""
        self.games += 1
        self.repeats += repeat and not self.solo
        if self._forfeit:
            summary = with_forfeits(summary, self._forfeit)
        seated = list(zip(bots, summary.seats, strict=True))
        results = outcomes(summary.ranks)
        scored = not (self.solo and summary.faulted)
        merits = {}
        for number, (bot, seat) in enumerate(seated):
            outcome = results[number]
            totals = self._totals[bot]
            for rival, other in seated:
                if rival != bot:
                    totals.difference += seat.score - other.score
                    if seat.rank < other.rank:
                        self._ahead[bot][rival] += 1
                    elif seat.rank == other.rank:
                        self._level[bot][rival] += 1
                    if repeat:
                        self._repeated[bot][rival] += 1
            totals.games += 1
            totals.repeats += repeat
            totals.moves += seat.moves
            totals.micros += seat.micros
            totals.wins_by_seat[number] += outcome == "win"
            totals.draws += outcome == "draw"
            merits[bot] = self._sign * seat.score if self._adds_scores else POINTS[outcome]
            if scored:
                totals.scored += 1
                totals.score += seat.score
                totals.squares += seat.score * seat.score
                totals.points += seat.score if self._adds_scores else POINTS[outcome]
            if seat.status is not Status.OK:
                totals.faults[seat.status.value] += 1
        for bot, merit in merits.items() if self._by_rating else ():
            meeting = self._meetings[bot, frozenset(bots) - {bot}]
            meeting[0] += 1
            meeting[1] += merit
        if self._faults_first:
            clean = {bot: seat.status is Status.OK for bot, seat in seated}
            self._clean_games.add(size, None, clean)
        if self.solo:
            self._instances[size, summary.seed][bots[0]] = merits[bots[0]] if scored else None
        else:
            self._sample(size, summary.seed, merits)

    def ranking(self) -> list[tuple[int | None, Totals]]:
        """Each bot's place and totals, best first. House bots have places only if all are such."""
        ranks = self._ranks()
        places = _places(self._entrants(ranks) or ranks)
        return [(places.get(bot), self._totals[bot]) for _, bot in ranks]

    def table(self, game: str, scheduled: int, places: Sequence[int] = ()) -> Table:
        """`places` are each bot's rank in a system that doesn't go by points, as a knockout."""
        ranks = self._ranks()
        if places:
            ranks = sorted(((places[bot], bot) for _, bot in ranks), key=lambda rank: rank[0])
        order, entrants = [bot for _, bot in ranks], self._entrants(ranks)
        own_places, ratings = _places(entrants), self._ratings(order)
        if places:
            ranges, settled = {bot: (place, place) for bot, place in own_places.items()}, True
        else:
            separated = ratings.separated if self._by_rating else self._separation()
            ranges = _ranges(entrants or ranks, separated)
            asked = ranges if len(entrants) != 1 else _ranges(ranks, separated)
            settled = all(best == worst for best, worst in asked.values())
        return Table(
            game=game,
            games=self.games,
            scheduled=scheduled,
            repeats=self.repeats,
            standings=[
                self._standing(rank, bot, own_places.get(bot), ranges.get(bot), ratings)
                for rank, bot in ranks
            ],
            crosstable=[[self._against(bot, rival) for rival in order] for bot in order],
            settled=settled,
            wins_by_seat=[
                sum(each.wins_by_seat[seat] for each in self._totals)
                for seat in range(0 if self.solo else self._seats)
            ],
            solo=self.solo,
            lower_is_better=self._sign < 0,
            points_add_up=not self._faults_first,
            adds_scores=self._adds_scores,
            challenged=None if self._challenged is None else self._totals[self._challenged].name,
            by_rating=self._by_rating,
        )

    def _sample(self, size: Hashable, seed: int, merits: dict[int, float]) -> None:
        """Gather a group's games on one seed, and count them as one sample once all are in."""
        group = frozenset(merits)
        key, games, sample = (size, seed, group), 1, merits
        if earlier := self._open.pop(key, None):
            games += earlier[0]
            for bot, merit in earlier[1].items():
                sample[bot] += merit
        if games < self._seats:
            self._open[key] = games, sample
            return
        self._samples.add(size, group if self._few_groups else None, sample)
        if (first := self._challenged) in sample:
            for bot in sample.keys() - {first}:
                self._duels[bot].add(size, group, {bot: sample[bot], first: sample[first]})

    def _separation(self) -> Callable[[int, int], bool]:
        """Gives whether a bot is shown to be better than one that stands below it."""
        samples = Samples() if self.solo else self._samples
        for (size, _), merits in self._instances.items():
            if scored := {bot: merit for bot, merit in merits.items() if merit is not None}:
                samples.add(size, None, scored)
        points, clean = samples.separation(solo=self.solo), self._clean_games.separation()
        duels = {bot: duel.separation() for bot, duel in self._duels.items()}

        def separated(bot: int, rival: int) -> bool:
            if self._challenged in (bot, rival):
                duel = duels.get(rival if bot == self._challenged else bot)
                return duel is not None and duel(bot, rival)
            return points(bot, rival) or clean(bot, rival)

        return separated

    def _ratings(self, order: Sequence[int]) -> "Ratings":
        from arena.tournaments.results import ratings  # numpy is slow to import

        totals = self._totals
        if not self._adds_scores or (self._faults_first and any(each.faults for each in totals)):
            wins, draws = map(self._without_repeats, (self._ahead, self._level))
            return ratings.fit_ratings(wins, draws, self._seats)
        scored = max(1, sum(each.scored for each in totals))
        average = sum(each.score for each in totals) / scored
        variance = sum(each.squares for each in totals) / scored - average * average
        means = [self._sign * (each.mean_score or 0) for each in totals]
        if (first := self._challenged) is not None:
            # Its rivals differ from theirs, so it gets the score of an even game, kept in order.
            at = order.index(first)
            floor = max((means[bot] for bot in order[at + 1 :]), default=-math.inf)
            ceiling = min((means[bot] for bot in order[:at]), default=math.inf)
            means[first] = min(max(self._sign * average, floor), ceiling)
        games: list[float] = [each.games - each.repeats for each in totals]
        if self._by_rating:
            fresh = 1 - self.repeats / max(1, self.games)
            means, worth = ratings.means_against_all(self._meetings, len(totals))
            games = [fresh * each for each in worth]
        return ratings.score_ratings(means, games, math.sqrt(max(0, variance)))

    def _without_repeats(self, results: list[list[int]]) -> list[list[float]]:
        """Repeats count in each pair's shares of wins and draws, but not in its number of games."""
        return [
            [
                count * (1 - self._repeated[bot][rival] / self._against(bot, rival)[1])
                if count
                else 0
                for rival, count in enumerate(row)
            ]
            for bot, row in enumerate(results)
        ]

    def _entrants(self, ranks: Ranks) -> Ranks:
        return [(rank, bot) for rank, bot in ranks if not self._totals[bot].house]

    def _standing(
        self,
        rank: int,
        bot: int,
        place: int | None,
        places: tuple[int, int] | None,
        ratings: "Ratings",
    ) -> Standing:
        totals = self._totals[bot]
        standing = Standing(
            rank=rank,
            name=totals.name,
            house=totals.house,
            place=place,
            best_place=places[0] if places else None,
            worst_place=places[1] if places else None,
            games=totals.games,
            wins=totals.wins,
            draws=totals.draws,
            losses=totals.losses,
            points=tidy(totals.points),
            elo=round(ratings.elo[bot], 1) + 0.0,  # never -0.0
            elo_error=round(ratings.errors[bot], 1),
            faults=totals.faults.total(),
            faults_by_kind=dict(sorted(totals.faults.items())),
            seconds_per_move=round(totals.micros / totals.moves / 1e6, 6) if totals.moves else None,
            wins_by_seat=list(totals.wins_by_seat),
            mean_score=totals.mean_score,
            note=self._notes.get(totals.name, ""),
        )
        if not self.solo:
            return standing
        return replace(
            standing, wins=None, draws=None, losses=None, elo=None, elo_error=None, wins_by_seat=[]
        )

    def _faults(self, bot: int) -> int:
        return self._totals[bot].faults.total()

    def _against(self, bot: int, rival: int) -> tuple[float, int]:
        won, lost, drawn = self._ahead[bot][rival], self._ahead[rival][bot], self._level[bot][rival]
        return won + drawn / 2, won + lost + drawn

    def _ranks(self) -> Ranks:
        totals = self._totals
        tied: dict[float, list[int]] = {}
        for bot, each in enumerate(totals):
            tied.setdefault(each.points, []).append(bot)

        elos = self._ratings(()).elo if self._by_rating else []

        def merit(bot: int) -> tuple[float, ...]:
            if elos:
                return totals[bot].games > 0, round(elos[bot], 1)
            points, mean = totals[bot].points, totals[bot].mean_score
            if self._faults_first:
                return mean is not None, -self._faults(bot), self._sign * (mean or 0)
            if self._adds_scores or not totals[bot].games:
                return tidy(points), 0, 0
            among_tied = sum(self._against(bot, rival)[0] for rival in tied[points])
            return points, among_tied, self._sign * tidy(totals[bot].difference)

        merits = [merit(bot) for bot in range(len(totals))]
        by_name = sorted(range(len(totals)), key=lambda bot: totals[bot].name)
        best_first = sorted(by_name, key=merits.__getitem__, reverse=True)
        others = [bot for bot in best_first if bot != self._challenged]
        tiers = [list(equals) for _, equals in groupby(others, key=merits.__getitem__)]
        if self._challenged is not None:
            self._insert_challenged(self._challenged, tiers)
        ranks: Ranks = []
        for tier in tiers:
            rank = len(ranks) + 1
            ranks += [(rank, bot) for bot in tier]
        return ranks

    def _insert_challenged(self, first: int, tiers: list[list[int]]) -> None:
        """Its points are from more games and other rivals, so it goes below those that beat it."""

        def lead(bot: int) -> tuple[float, ...]:
            ahead = self._duels[bot].lead(bot, first)
            if self._adds_scores:
                return ahead, 0
            return ahead, self._sign * tidy(self._totals[bot].difference) * (self._seats == 2)

        leads = [max(map(lead, tier)) for tier in tiers]
        above = sum(each > (0, 0) for each in leads)
        if leads[above : above + 1] == [(0, 0)]:
            tiers[above] = sorted([first, *tiers[above]], key=lambda bot: self._totals[bot].name)
        else:
            tiers.insert(above, [first])


def _places(ranks: Ranks) -> dict[int, int]:
    """The places of some of a table's bots among themselves."""
    numbers = [rank for rank, _ in ranks]
    return {bot: 1 + numbers.index(rank) for rank, bot in ranks}


def _ranges(ranks: Ranks, separated: Callable[[int, int], bool]) -> dict[int, tuple[int, int]]:
    """Each bot's best and worst place: behind those shown to be better, ahead of the worse."""
    shown = [
        (bot, rival)
        for (rank, bot), (lower, rival) in combinations(ranks, 2)
        if rank < lower and separated(bot, rival)
    ]
    worse, better = Counter(bot for bot, _ in shown), Counter(rival for _, rival in shown)
    return {bot: (1 + better[bot], len(ranks) - worse[bot]) for _, bot in ranks}


def tidy(number: float) -> float:
    """Without the rounding errors that would split a tie, and whole if it can be."""
    number = round(number, 9)
    return int(number) if number % 1 == 0 else number
