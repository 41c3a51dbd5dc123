"""Playing a comparison as a league of two, whose rounds are its pairs of games."""

from collections.abc import Iterator

from arena.tournaments.compare.comparison import Comparison
from arena.tournaments.compare.pairs import read_pair
from arena.tournaments.executors.base import Executor
from arena.tournaments.league.league import League
from arena.tournaments.league.run import GameFailed, GamePlayed, play_missing


class ComparisonRun:
    """Gives a comparison the league's pairs, starting with those already stored."""

    def __init__(self, league: League, comparison: Comparison) -> None:
        self.league, self.comparison = league, comparison
        schedule = map(league.job, league.schedule)
        self._upcoming = zip(schedule, schedule, strict=True)
        self._awaited = next(self._upcoming, None)
        self._catch_up()

    def play(self, executor: Executor) -> Iterator[GamePlayed]:
        """Play until the comparison is over, and yield each game."""
        if self.comparison.over:
            return
        for event in play_missing(self.league, executor):
            if isinstance(event, GameFailed):
                # Skipping the pair would bias the test.
                raise event.failure.error()
            self._catch_up()
            yield event
            if self.comparison.over:
                return

    def _catch_up(self) -> None:
        new = self.league.config.bots[0].name
        while self._awaited and not self.comparison.over:
            jobs = sorted(self._awaited, key=lambda job: job.bots[0] != new)
            played = [summary for job in jobs if (summary := self.league.summary(job.fixture))]
            if len(played) < 2:
                return
            self.comparison.add(read_pair(self.league.game, played))
            self._awaited = next(self._upcoming, None)
