"""Comparing two bots: a league of two whose rounds are pairs of games, and a test to stop it."""

from collections import Counter
from collections.abc import Iterator

from arena.errors import RefereeError
from arena.tournaments.compare.sprt import Sprt, Verdict, estimate
from arena.tournaments.executors.base import Executor
from arena.tournaments.league.league import League
from arena.tournaments.league.run import GameFailed, GamePlayed, play_missing
from arena.tournaments.results.outcomes import outcomes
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

    def run(self, executor: Executor) -> Iterator[GamePlayed]:
        """Play until it is over, and yield each game."""
        if self.over:
            return
        for event in play_missing(self.league, executor):
            if isinstance(event, GameFailed):
                # Skipping the pair would bias the test.
                raise RefereeError(f"A game could not be played. {event.failure.reason}")
            self._catch_up()
            yield event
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
            outcome, _ = outcomes((seats[self.new].rank, seats[self.old].rank))
            self.wins += outcome == "win"
            self.draws += outcome == "draw"
            self.losses += outcome == "loss"
            halves += {"win": 2, "draw": 1, "loss": 0}[outcome]
            self.faults.update(name for name, seat in seats.items() if seat.detail)
        course = hash(frozenset((bots, summary.fingerprint) for bots, summary in games))
        if course in self._seen:
            self.repeats += 1
            return
        self._seen.add(course)
        self.pairs[halves] += 1
        self.llr = self.sprt.llr(self.pairs)
