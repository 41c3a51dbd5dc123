"""Comparing two bots: what the pairs of games so far add up to, and when to stop."""

import math
from collections.abc import Iterator

from arena.messages import AnyText
from arena.tournaments.executors.base import Job, Played, Unplayed
from arena.tournaments.lab.pairs import Pair, read_pair
from arena.tournaments.lab.sprt import Margins, MarginSprt, Sprt, SprtResult, estimate
from arena.tournaments.league.engine import Engine

SEAT_SHARE = 0.8
SEAT_SIGMAS = 3.3
"""A seat decides if it wins `SEAT_SHARE` of the games, and this far beyond chance: 12 of 12 do."""


class Comparison:
    """Add pairs in their planned order: quick games end first, and would bias the test."""

    def __init__(
        self,
        names: tuple[AnyText, AnyText],
        sprt: Sprt | MarginSprt,
        most_games: int,
        *,
        solo: bool = False,
    ) -> None:
        self.solo = solo
        """Whether the game is for one. Wins then count instances, and there is no Elo."""
        self.new, self.old = names
        self.sprt, self.most_games = sprt, most_games
        self.pairs = [0] * 5
        """How many pairs gave NEW 0 to 4 half-points."""
        self.margins = Margins()
        self.llr = 0.0
        self.repeats = 0
        """Pairs that were exact repeats. They are no new evidence, so the test leaves them out."""
        self.rounds = 0
        """The pairs taken so far, repeats included."""
        self.wins = self.draws = self.losses = 0
        self.wins_by_seat = [0, 0]
        self.faults = [0, 0]
        """NEW's and OLD's."""
        self._seen: set[int] = set()

    @property
    def verdict(self) -> SprtResult:
        return self.sprt.verdict(self.llr)

    @property
    def games(self) -> int:
        return 2 * self.rounds

    @property
    def estimate(self) -> tuple[float, float] | None:
        return None if self.solo else estimate(self.pairs)

    @property
    def repeating(self) -> bool:
        """Whether so few pairs are new that going on is pointless."""
        return self.repeats >= 20 + 4 * sum(self.pairs)

    @property
    def deciding_seat(self) -> int | None:
        """The seat that wins nearly every game, whoever sits there."""
        fewer, more = sorted(self.wins_by_seat)
        lopsided = more - fewer > SEAT_SIGMAS * math.sqrt(more + fewer)
        return (
            self.wins_by_seat.index(more) if lopsided and more >= SEAT_SHARE * self.games else None
        )

    @property
    def over(self) -> bool:
        full = self.games + 2 > self.most_games
        return full or self.verdict is not SprtResult.UNDECIDED or self.repeating

    def add(self, pair: Pair) -> None:
        self.rounds += 1
        self.wins += pair.outcomes.count("win")
        self.draws += pair.outcomes.count("draw")
        self.losses += pair.outcomes.count("loss")
        for seat in pair.winning_seats:
            self.wins_by_seat[seat] += 1
        for side, faults in enumerate(pair.faults):
            self.faults[side] += faults
        if pair.course in self._seen:
            self.repeats += 1
            return
        self._seen.add(pair.course)
        self.pairs[pair.halves] += 1
        self.margins.add(pair.margin, pair.points)
        self.llr = self._llr_after(self.margins.count)

    def games_needed(self) -> int | None:
        """When it would be decided if it went on as it has, unless that is too far off to say."""
        count = self.margins.count
        for pairs in range(count, 30 * count, 1 + count // 50):
            if self.sprt.verdict(self._llr_after(pairs)) is not SprtResult.UNDECIDED:
                return 2 * math.ceil(self.rounds * pairs / count)
        return None

    def _llr_after(self, count: int) -> float:
        """The LLR of this many pairs that are like those so far."""
        if isinstance(self.sprt, MarginSprt):
            return self.sprt.llr(self.margins.scaled(count))
        return self.sprt.llr([each * count / self.margins.count for each in self.pairs])

    def document(self) -> dict[str, object]:
        """For --json."""
        elo, error = self.estimate or (None, None)
        return {
            "verdict": self.verdict,
            "by": "margin" if isinstance(self.sprt, MarginSprt) else "wins",
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "elo": elo,
            "elo_error": error,
            "margin": self.margins.mean if self.margins.count else None,
            "margin_error": self.margins.error,
            "wins_by_seat": [] if self.solo else self.wins_by_seat,
            "llr": self.llr,
            "pairs": self.pairs,
        }


class ComparisonRun:
    """Gives a comparison the league's pairs, starting with those already stored."""

    def __init__(self, engine: Engine, comparison: Comparison) -> None:
        self._engine, self.league, self.comparison = engine, engine.league, comparison
        jobs = map(engine.job, self.league.schedule)
        self._upcoming = zip(jobs, jobs, strict=True)
        self._awaited = next(self._upcoming, None)
        self._catch_up()

    def play(self) -> Iterator[tuple[Job, Played]]:
        """Play until the comparison is over, and yield each game."""
        for job, outcome in () if self.comparison.over else self._engine.play_missing():
            if isinstance(outcome, Unplayed):
                raise outcome.error()  # Skipping the pair would bias the test.
            self._catch_up()
            yield job, outcome
            if self.comparison.over:
                return

    def _catch_up(self) -> None:
        new = self.league.config.bots[0].name
        while self._awaited and not self.comparison.over:
            jobs = sorted(self._awaited, key=lambda job: job.names[0] != new)
            played = [summary for job in jobs if (summary := self.league.summary(job.fixture))]
            if len(played) < 2:
                return
            self.comparison.add(read_pair(self.league.game, played))
            self._awaited = next(self._upcoming, None)
