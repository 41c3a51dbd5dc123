"""Comparing two bots: what the pairs of games so far add up to, and when to stop."""

import dataclasses
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from arena.messages import AnyText
from arena.referees.records.settings import derive_seed
from arena.tournaments.executors.base import Job, Played, Unplayed
from arena.tournaments.lab.matchup import Case, Matchup
from arena.tournaments.lab.pairs import Pair
from arena.tournaments.lab.sprt import Margins, MarginSprt, Sprt, SprtResult, estimate
from arena.tournaments.league.engine import Engine, LeagueJob
from arena.tournaments.results.summary import Z95
from arena.tournaments.systems.base import Fixture

SEAT_SHARE = 0.8
SEAT_SIGMAS = 3.3
"""A seat decides if it wins `SEAT_SHARE` of the games, and this far beyond chance: 12 of 12 do."""
LEVEL_SHARE = 0.7
"""With this share of the pairs level on wins, wins can hardly tell two bots apart."""


@dataclass
class Score:
    """Some pairs, added up as NEW sees them."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    margins: Margins = field(default_factory=Margins)

    def add(self, pair: Pair) -> None:
        self.wins += pair.outcomes.count("win")
        self.draws += pair.outcomes.count("draw")
        self.losses += pair.outcomes.count("loss")
        self.margins.add(pair.margin, pair.points)

    def document(self) -> dict[str, object]:
        return {
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "margin": self.margins.mean if self.margins.count else None,
            "margin_error": self.margins.error,
        }


class Comparison:
    """Add pairs in their planned order: quick games end first, and would bias the test.

    `names` are NEW's, OLD's and the opponents'. There is a verdict only after a whole round. Where
    wins leave the bots level, `tie_break` judges instead of `sprt`, as the difference in score does
    in a table. With `needs_variety`, games that only repeat give no verdict.
    """

    def __init__(
        self,
        names: Sequence[AnyText],
        matchup: Matchup,
        sprt: Sprt | MarginSprt,
        most_games: int,
        *,
        tie_break: MarginSprt | None = None,
        needs_variety: bool = False,
    ) -> None:
        self.names, self.matchup, self.sprt = names, matchup, sprt
        self.new, self.old = names[:2]
        self.most_games = max(1, most_games // matchup.games_a_round) * matchup.games_a_round
        self._first_test, self.tie_break, self.needs_variety = sprt, tie_break, needs_variety
        self._scores_break_ties = False
        self._level = matchup.games_a_pair
        """The `halves` of a pair in which neither bot is ahead on wins."""
        self.pairs = [0] * (2 * self._level + 1)
        """How many pairs had each number of `halves`."""
        self.score = Score()
        self.margins = self.score.margins
        self.by_opponent: dict[str, Score] = defaultdict(Score)
        self.by_board: dict[str, Score] = defaultdict(Score)
        self.llr = 0.0
        self.wins_by_seat = [0, 0]
        self.faults = [0, 0]
        """NEW's and OLD's."""
        self.varied = False
        """Whether some case has had two different pairs."""
        self._courses: dict[Case, object] = {}

    @property
    def verdict(self) -> SprtResult:
        if self.awaits_variety or self.taken % len(self.matchup.cases):
            return SprtResult.UNDECIDED
        return self.sprt.verdict(self.llr)

    @property
    def awaits_variety(self) -> bool:
        return self.needs_variety and not self.varied

    @property
    def taken(self) -> int:
        """The pairs so far."""
        return self.margins.count

    @property
    def rounds(self) -> int:
        return self.taken // len(self.matchup.cases)

    @property
    def games(self) -> int:
        return self.matchup.games_a_pair * self.taken

    @property
    def most_pairs(self) -> int:
        return self.most_games // self.matchup.games_a_pair

    @property
    def estimate(self) -> tuple[float, float] | None:
        return estimate(self.pairs) if self.matchup.head_to_head else None

    @property
    def repeating(self) -> bool:
        return self.awaits_variety and self.taken >= self.matchup.pairs_to_repeat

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
        full = self.games >= self.most_games
        return full or self.verdict is not SprtResult.UNDECIDED or self.repeating

    def add(self, pair: Pair) -> None:
        case = self.matchup.case(self.taken)
        self.score.add(pair)
        for bot in case.opponents:
            self.by_opponent[str(self.names[bot])].add(pair)
        if case.size:
            self.by_board["{}x{}".format(*case.size)].add(pair)
        for seat in pair.winning_seats:
            self.wins_by_seat[seat] += 1
        for side, faults in enumerate(pair.faults):
            self.faults[side] += faults
        # A repeat counts: where chance has few outcomes, how often each comes up is the result.
        self.varied |= self._courses.setdefault(case, pair.course) != pair.course
        self.pairs[pair.halves] += 1
        self._scores_break_ties |= pair.halves == self._level and pair.margin != 0
        self.sprt, self.llr = self._first_test, self._llr_after(self._first_test, self.taken)
        if self.tie_break and self._level_on_wins():
            self.sprt, self.llr = self.tie_break, self._llr_after(self.tie_break, self.taken)

    def games_needed(self) -> int | None:
        """When it would be decided if it went on as it has, unless that is too far off to say."""
        for pairs in range(self.taken, 30 * self.taken, 1 + self.taken // 50):
            if self.sprt.verdict(self._llr_after(self.sprt, pairs)) is not SprtResult.UNDECIDED:
                return self.matchup.games_a_pair * pairs
        return None

    def _level_on_wins(self) -> bool:
        """Whether most pairs are split, and the others don't show either bot to be better."""
        at = self._level
        behind, level, ahead = sum(self.pairs[:at]), self.pairs[at], sum(self.pairs[at + 1 :])
        return (
            self._scores_break_ties
            and level >= LEVEL_SHARE * self.taken
            and behind - ahead <= Z95 * math.sqrt(behind + ahead)
            and self._first_test.verdict(self.llr) is not SprtResult.STRONGER
        )

    def _llr_after(self, sprt: Sprt | MarginSprt, count: int) -> float:
        """The LLR of this many pairs that are like those so far."""
        if isinstance(sprt, MarginSprt):
            return sprt.llr(self.margins.scaled(count))
        return sprt.llr([each * count / self.taken for each in self.pairs])

    def document(self) -> dict[str, object]:
        """For --json."""
        elo, error = self.estimate or (None, None)
        return {
            "verdict": self.verdict,
            "by": "margin" if isinstance(self.sprt, MarginSprt) else "wins",
            "games": self.games,
            **self.score.document(),
            "elo": elo,
            "elo_error": error,
            "wins_by_seat": self.wins_by_seat if self.matchup.head_to_head else [],
            "llr": self.llr,
            "pairs": self.pairs,
            "by_opponent": [{"name": k, **v.document()} for k, v in self.by_opponent.items()],
            "by_board": [{"size": k, **v.document()} for k, v in self.by_board.items()],
        }


def usual_tests(matchup: Matchup, **rates: float) -> tuple[Sprt | MarginSprt, MarginSprt | None]:
    """The test of what the game's table goes by, and the test that breaks its ties."""
    if matchup.game.adds_scores or matchup.apart:
        return MarginSprt(**rates), None
    return Sprt(**rates), MarginSprt(**rates)


class ComparisonRun:
    """Gives a comparison its pairs from the engine's league, starting with those already stored."""

    def __init__(self, engine: Engine, comparison: Comparison) -> None:
        self._engine, self.league, self.comparison = engine, engine.league, comparison
        self._matchup = comparison.matchup
        self._catch_up()

    def play(self) -> Iterator[tuple[Job, Played]]:
        """Play until the comparison is over, and yield each game."""
        comparison = self.comparison
        missing = (
            (pair, fixture)
            for pair in range(comparison.taken, comparison.most_pairs)
            for fixture in self._fixtures(pair)
            if not self.league.summary(fixture)
        )
        upcoming = next(missing, None)

        def next_job() -> Job | None:
            nonlocal upcoming
            # If the first pairs turn out to be all the same, no later game is wanted.
            if not upcoming or (
                comparison.awaits_variety and upcoming[0] >= self._matchup.pairs_to_repeat
            ):
                return None
            job, upcoming = self._job(*upcoming), next(missing, None)
            return job

        for job, outcome in () if comparison.over else self._engine.play(next_job):
            if isinstance(outcome, Unplayed):
                raise outcome.error()  # Skipping the pair would bias the test.
            self._catch_up()
            yield job, outcome
            if comparison.over:
                return

    def _fixtures(self, pair: int) -> list[Fixture]:
        case, bots = self._matchup.case(pair), self.league.entrants
        number = 1 + pair // len(self._matchup.cases)
        return [
            Fixture(number, case.size, tuple(bots[bot].label for bot in seating))
            for seating in self._matchup.seatings(case)
        ]

    def _job(self, pair: int, fixture: Fixture) -> LeagueJob:
        job, case = self._engine.job(fixture), self._matchup.case(pair)
        settings = job.settings
        if case.opponents:  # NEW and OLD share a seed, which no other opponents or board have.
            group = [self.league.entrants[bot].label for bot in case.opponents]
            seed = derive_seed(self.league.config.settings.seed, fixture.round, case.size, *group)
            settings = replace(settings, seed=seed)
        programs = self._matchup.players(job.programs)
        return dataclasses.replace(job, settings=settings, programs=programs)

    def _catch_up(self) -> None:
        while not self.comparison.over:
            fixtures = self._fixtures(self.comparison.taken)
            played = [summary for each in fixtures if (summary := self.league.summary(each))]
            if len(played) < len(fixtures):
                return
            self.comparison.add(self._matchup.read(played))
