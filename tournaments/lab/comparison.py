"""Comparing two bots: what the pairs of games so far add up to, and when to stop."""

import math
from collections.abc import Iterator
from dataclasses import replace

from arena.messages import AnyText
from arena.referees.games.extended import Rules
from arena.referees.games.openspiel import fault_cost, is_cooperative
from arena.tournaments.executors.base import Job, Played, Unplayed
from arena.tournaments.lab.pairs import Pair, plays_apart, read_pair
from arena.tournaments.lab.sprt import Margins, MarginSprt, Sprt, SprtResult, estimate
from arena.tournaments.league.engine import Engine
from arena.tournaments.results.summary import Z95

SEAT_SHARE = 0.8
SEAT_SIGMAS = 3.3
"""A seat decides if it wins `SEAT_SHARE` of the games, and this far beyond chance: 12 of 12 do."""
LEVEL_SHARE = 0.7
"""With this share of the pairs level on wins, wins can hardly tell two bots apart."""
SAME_PAIRS = 5
"""If this many pairs are all the same, the games only repeat."""


class Comparison:
    """Add pairs in their planned order: quick games end first, and would bias the test.

    Where wins leave the bots level, `tie_break` judges instead of `sprt`, as the difference in
    score does in a table. With `needs_variety`, games that only repeat give no verdict.
    """

    def __init__(
        self,
        names: tuple[AnyText, AnyText],
        sprt: Sprt | MarginSprt,
        most_games: int,
        *,
        solo: bool = False,
        tie_break: MarginSprt | None = None,
        needs_variety: bool = False,
    ) -> None:
        self.solo = solo
        """Whether the bots play apart. Wins then count instances, and there is no Elo."""
        self.new, self.old = names
        self.sprt, self.most_games = sprt, most_games
        self._first_test, self.tie_break, self.needs_variety = sprt, tie_break, needs_variety
        self._scores_break_ties = False
        self.pairs = [0] * 5
        """How many pairs gave NEW 0 to 4 half-points."""
        self.margins = Margins()
        self.llr = 0.0
        self.rounds = 0
        """The pairs taken so far."""
        self.wins = self.draws = self.losses = 0
        self.wins_by_seat = [0, 0]
        self.faults = [0, 0]
        """NEW's and OLD's."""
        self._courses: set[int] = set()

    @property
    def verdict(self) -> SprtResult:
        return SprtResult.UNDECIDED if self.awaits_variety else self.sprt.verdict(self.llr)

    @property
    def varied(self) -> bool:
        return len(self._courses) > 1

    @property
    def awaits_variety(self) -> bool:
        return self.needs_variety and not self.varied

    @property
    def games(self) -> int:
        return 2 * self.rounds

    @property
    def estimate(self) -> tuple[float, float] | None:
        return None if self.solo else estimate(self.pairs)

    @property
    def repeating(self) -> bool:
        return self.awaits_variety and self.rounds >= SAME_PAIRS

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
        # A repeat counts: where chance has few outcomes, how often each comes up is the result.
        self._courses.add(pair.course)
        self.pairs[pair.halves] += 1
        self.margins.add(pair.margin, pair.points)
        self._scores_break_ties |= pair.halves == 2 and pair.margin != 0
        self.sprt, self.llr = self._first_test, self._llr_after(self._first_test, self.rounds)
        if self.tie_break and self._level_on_wins():
            self.sprt, self.llr = self.tie_break, self._llr_after(self.tie_break, self.rounds)

    def games_needed(self) -> int | None:
        """When it would be decided if it went on as it has, unless that is too far off to say."""
        count = self.margins.count
        for pairs in range(count, 30 * count, 1 + count // 50):
            if self.sprt.verdict(self._llr_after(self.sprt, pairs)) is not SprtResult.UNDECIDED:
                return 2 * pairs
        return None

    def _level_on_wins(self) -> bool:
        """Whether most pairs are split, and the others don't show either bot to be better."""
        behind, level, ahead = sum(self.pairs[:2]), self.pairs[2], sum(self.pairs[3:])
        return (
            self._scores_break_ties
            and level >= LEVEL_SHARE * self.rounds
            and behind - ahead <= Z95 * math.sqrt(behind + ahead)
            and self._first_test.verdict(self.llr) is not SprtResult.STRONGER
        )

    def _llr_after(self, sprt: Sprt | MarginSprt, count: int) -> float:
        """The LLR of this many pairs that are like those so far."""
        if isinstance(sprt, MarginSprt):
            return sprt.llr(self.margins.scaled(count))
        return sprt.llr([each * count / self.rounds for each in self.pairs])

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


def usual_tests(game: Rules, **rates: float) -> tuple[Sprt | MarginSprt, MarginSprt | None]:
    """The test of what the game's table goes by, and the test that breaks its ties."""
    if game.adds_scores or plays_apart(game):
        return MarginSprt(**rates), None
    return Sprt(**rates), MarginSprt(**rates)


class ComparisonRun:
    """Gives a comparison the league's pairs, starting with those already stored."""

    def __init__(self, engine: Engine, comparison: Comparison) -> None:
        self._engine, self.league, self.comparison = engine, engine.league, comparison
        config = self.league.config
        self._forfeit = fault_cost(config.game, config.seats, config.settings.options)
        jobs = map(engine.job, self.league.schedule)
        self._upcoming = zip(jobs, jobs, strict=True)
        self._awaited = next(self._upcoming, None)
        self._catch_up()

    def play(self) -> Iterator[tuple[Job, Played]]:
        """Play until the comparison is over, and yield each game."""
        fixtures = filter(None, self.league.unplayed())
        upcoming = next(fixtures, None)

        def next_job() -> Job | None:
            nonlocal upcoming
            # If the first pairs turn out to be all the same, no later game is wanted.
            if not upcoming or (self.comparison.awaits_variety and upcoming.round > SAME_PAIRS):
                return None
            job, upcoming = self._engine.job(upcoming), next(fixtures, None)
            if is_cooperative(self.league.game):
                return replace(job, programs=job.programs[:1] * len(job.programs))
            return job

        for job, outcome in () if self.comparison.over else self._engine.play(next_job):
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
            self.comparison.add(read_pair(self.league.game, played, self._forfeit))
            self._awaited = next(self._upcoming, None)
