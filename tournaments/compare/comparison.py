"""Comparing two bots: a league of two whose rounds are pairs of games, and a test to stop it."""

from collections import Counter
from collections.abc import Iterator

from arena.errors import RefereeError
from arena.tournaments.compare.sprt import Sprt, Verdict, estimate
from arena.tournaments.executors.base import Executor, Unplayed
from arena.tournaments.league.league import CountedGame, League
from arena.tournaments.results.summary import Summary


class Comparison:
    """Pairs enter the test in the schedule's order: quick games finish first, and would bias it."""

    def __init__(self, league: League, new: str, sprt: Sprt) -> None:
        self.league, self.sprt, self.new = league, sprt, new
        (self.old,) = set(league.names) - {new}
        self.pairs = [0] * 5
        self.llr = 0.0
        self.repeats = 0
        """Pairs that were exact repeats. They are no new evidence, so the test leaves them out."""
        self.rounds = 0
        """The pairs taken so far, repeats included."""
        self.wins = self.draws = self.losses = 0
        self.faults: Counter[str] = Counter()
        self._seen: set[int] = set()
        schedule = map(league.job, league.schedule)
        self._upcoming = zip(schedule, schedule, strict=True)
        self._awaited = next(self._upcoming, None)
        self._catch_up()

    @property
    def verdict(self) -> Verdict:
        return self.sprt.verdict(self.llr)

    @property
    def games(self) -> int:
        return 2 * self.rounds

    @property
    def estimate(self) -> tuple[float, float] | None:
        return estimate(self.pairs)

    @property
    def repeating(self) -> bool:
        """Whether so few pairs are new that going on is pointless."""
        return self.repeats >= 20 + 4 * sum(self.pairs)

    @property
    def over(self) -> bool:
        return not self._awaited or self.verdict is not Verdict.UNDECIDED or self.repeating

    def run(self, executor: Executor) -> Iterator[tuple[CountedGame, bytes]]:
        """Play until it is over, and yield each game with its packed replay."""
        if self.over:
            return
        for job, outcome in executor.play(self.league.missing()):
            if isinstance(outcome, Unplayed):
                # To pass a pair by would bias the test.
                raise RefereeError(f"A game could not be played. {outcome.reason}")
            game = self.league.add(job, outcome)
            self._catch_up()
            yield game, outcome.replay
            if self.over:
                return

    def _catch_up(self) -> None:
        while self._awaited and not self.over:
            found = [(job, self.league.summary(job.fixture)) for job in self._awaited]
            games = [(job.bots, summary) for job, summary in found if summary]
            if len(games) < 2:
                return
            self._take(games)
            self._awaited = next(self._upcoming, None)

    def _take(self, games: list[tuple[tuple[str, ...], Summary]]) -> None:
        self.rounds += 1
        halves = 0
        for bots, summary in games:
            seats = dict(zip(bots, summary.seats, strict=True))
            lead = seats[self.old].rank - seats[self.new].rank
            self.wins += lead > 0
            self.draws += lead == 0
            self.losses += lead < 0
            halves += (lead > 0) + (lead >= 0)
            self.faults.update(name for name, seat in seats.items() if seat.detail)
        course = hash(frozenset((bots, summary.fingerprint) for bots, summary in games))
        if course in self._seen:
            self.repeats += 1
            return
        self._seen.add(course)
        self.pairs[halves] += 1
        self.llr = self.sprt.llr(self.pairs)
