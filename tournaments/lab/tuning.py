"""A tuning: which games to play next, and what their results mean.

First come the steps of the search. Then the result is checked against the starting values, on
seeds that the search has not seen.
"""

import dataclasses
import math
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from arena.messages import AnyText, msg
from arena.referees.games.extended import Rules
from arena.referees.programs.finding.find import distinctly_named
from arena.referees.programs.parameters import Values, merged
from arena.referees.programs.program import Program
from arena.referees.records.faults import Status
from arena.referees.records.settings import Settings, derive_seed
from arena.tournaments.executors.base import Job, Played, Unplayed
from arena.tournaments.lab.comparison import Comparison, usual_tests
from arena.tournaments.lab.conditions import fallback_opening, full_field, matchup_of, usual_seats
from arena.tournaments.lab.journal import CheckPair, Journal, Step, Terms
from arena.tournaments.lab.matchup import Matchup
from arena.tournaments.lab.pairs import Pair
from arena.tournaments.lab.sprt import MarginSprt, Sprt, SprtResult
from arena.tournaments.lab.spsa import Point, Spsa
from arena.tournaments.league.engine import Engine
from arena.tournaments.results.summary import Summary

TRIAL_STEPS = 20
"""The first steps, after which it is plain that the bot always faults, or ignores its values."""


class Faulted(NamedTuple):
    """A game in which the tuned bot faulted."""

    values: Values
    status: Status


@dataclasses.dataclass(frozen=True)
class _PairJob(Job):
    values: tuple[Values, Values]
    """The two settings that its pair compares."""


class Tuning:
    def __init__(
        self,
        game: Rules,
        terms: Terms,
        settings: Settings,
        bots: Sequence[Program],
        check_games: int,
    ) -> None:
        """`bots` are the one to tune, and then any opponents."""
        self.game, self.terms, self.parameters = game, terms, terms.parameters
        self.settings, self._bot, self._check_games = settings, bots[0], check_games
        self.start = {each.name: each.text(each.start) for each in self.parameters}
        seats = terms.seats or usual_seats(game)
        field = full_field(game, seats, bots[1:], self._set_to(self.start))
        self._field = distinctly_named([self._bot, *field])[1:]
        self.matchup = matchup_of(game, seats, terms.boards, len(field), settings)
        self.games_a_step = self.matchup.games_a_pair
        self.search = Spsa(
            tuple(each.share(each.start) for each in self.parameters),
            settings.seed,
            [each.least_shift for each in self.parameters],
        )
        self.trials = self._comparison(self.matchup)
        """The search's own pairs. They show if the seat decides, but are no proof of a gain."""
        opponents = len(field) if terms.checks_in_field else 0
        self.check = self._comparison(dataclasses.replace(self.matchup, opponents=opponents))
        self.faults: list[Faulted] = []
        self._values_matter = self._some_setting_works = False

    @property
    def games(self) -> int:
        return self.search.steps * self.games_a_step

    @property
    def best(self) -> dict[str, str]:
        point = self.search.best
        return self.start if self.futile or point == self.search.path[0] else self._values(point)

    @property
    def unchanged(self) -> bool:
        return self.best == self.start

    @property
    def hopeless(self) -> bool:
        """Whether every setting has faulted, which leaves the search nothing to go by."""
        return self._tried and not self._some_setting_works

    @property
    def ignores_values(self) -> bool:
        return self._tried and not (self._values_matter or self.hopeless)

    @property
    def futile(self) -> bool:
        return self.hopeless or self.ignores_values

    @property
    def verdict(self) -> SprtResult:
        return SprtResult.NOT_STRONGER if self.unchanged else self.check.verdict

    @property
    def _tried(self) -> bool:
        """Whether the first steps are over, and have met every opponent on every board."""
        return self.search.steps >= max(TRIAL_STEPS, len(self.matchup.cases))

    def step_jobs(self, step: int, lag: int) -> list[_PairJob]:
        """A step's games, around the centre as it was `lag` steps before."""
        points = self.search.trial(step, self.search.path[max(0, step - lag)])
        seed = derive_seed(self.settings.seed, "step", step)
        # Random rounding lets a centre between two whole numbers learn about both.
        first, second = (self._values(point, random.Random(seed)) for point in points)
        return self._pair(self.matchup, step, replace(self.settings, seed=seed), first, second)

    def check_jobs(self, number: int, best: Values) -> list[_PairJob]:
        seed = derive_seed(self.settings.seed, "check", self.search.steps, number)
        opening = self.terms.check_opening or self.settings.opening
        settings = replace(self.settings, seed=seed, opening=opening)
        return self._pair(self.check.matchup, number, settings, best, self.start)

    def probe_jobs(self, number: int) -> list[_PairJob]:
        """Half of a pair at the starting values, whose other half would be the same."""
        settings = replace(self.settings, seed=derive_seed(self.settings.seed, "probe", number))
        jobs = self._pair(self.matchup, number, settings, self.start, self.start)
        return jobs[: len(jobs) // 2]

    def add_step(self, values: Sequence[Values], games: Sequence[Summary]) -> Step:
        self.search.advance(self._take(values, games))
        return Step((dict(values[0]), dict(values[1])), tuple(games), self.search.path[-1])

    def add_check(self, games: Sequence[Summary]) -> CheckPair:
        self.check.add(self.check.matchup.read(games))
        return CheckPair(tuple(games))

    def restore(self, entry: Step | CheckPair) -> None:
        if isinstance(entry, Step):
            self.search.restore(self._take(entry.values, entry.games), entry.centre)
        elif not self.check.over:
            self.add_check(entry.games)

    def _take(self, values: Sequence[Values], games: Sequence[Summary]) -> float:
        """Count a step's games, and return the lead of its first setting over its second."""
        pair, seatings = self.matchup.read(games), self.matchup.seatings(self.matchup.cases[0])
        for bot, setting in enumerate(values):
            statuses = [
                summary.seats[seating.index(bot)].status
                for seating, summary in zip(seatings, games, strict=True)
                if bot in (seating[:1] if self.matchup.apart else seating)
            ]
            self.faults += [Faulted(setting, each) for each in statuses if each is not Status.OK]
        self._values_matter |= not pair.played_alike
        self._some_setting_works |= not all(pair.faults)
        self.trials.add(pair)
        if self.check.taken:  # They checked a result that this step replaces.
            self.check = self._comparison(self.check.matchup)
        if excess := pair.faults[0] - pair.faults[1]:
            return math.copysign(math.inf, -excess)
        return self._lead(pair)

    def _lead(self, pair: Pair) -> float:
        wins = 2 * (pair.halves - self.games_a_step)
        if self.terms.by == "wins":
            return wins
        if self.terms.by == "margin" or self.matchup.apart or self.game.adds_scores:
            return pair.margin
        # Less than any difference in wins, so that it only breaks ties.
        return wins + math.tanh(pair.margin / self.trials.margins.typical())

    def _pair(
        self, matchup: Matchup, number: int, settings: Settings, first: Values, second: Values
    ) -> list[_PairJob]:
        case, bots = matchup.case(number), [self._set_to(first), self._set_to(second), *self._field]
        settings = replace(settings, size=case.size)
        return [
            _PairJob(settings, matchup.players([bots[bot] for bot in seating]), (first, second))
            for seating in matchup.seatings(case)
        ]

    def _set_to(self, values: Values) -> Program:
        return self._bot.with_parameters(merged(dict(self._bot.parameters), values))

    def _values(self, point: Point, chance: random.Random | None = None) -> dict[str, str]:
        return {
            each.name: each.text(each.value(share, chance.random() if chance else 0.5))
            for each, share in zip(self.parameters, point, strict=True)
        }

    def _comparison(self, matchup: Matchup) -> Comparison:
        sprt, tie_break = usual_tests(matchup)
        if self.terms.by != "table":
            sprt, tie_break = MarginSprt() if self.terms.by == "margin" else Sprt(), None
        names: list[AnyText] = [msg("tuned"), msg("start"), *(bot.name for bot in self._field)]
        return Comparison(names, matchup, sprt, self._check_games, tie_break=tie_break)


AHEAD = 8
"""How many steps may be under way at once, unless there are more cores than this. It is the same
for any fewer, so that a seed gives the same tuning on them all."""

Games = Iterator[tuple[Job, Played]]


def with_openings(tuning: Tuning, engine: Engine) -> Terms:
    """The terms, with random openings if the games would only repeat."""
    terms, matchup = tuning.terms, tuning.matchup
    if not (opening := fallback_opening(matchup, tuning.settings)):
        return terms
    pairs = matchup.pairs_to_repeat
    probes = _in_order(engine, 0, lambda at: tuning.probe_jobs(at) if at < pairs else ())
    courses = {
        (matchup.case(at), *(each.summary.fingerprint for each in played))
        for at, (_, played) in enumerate(probes)
    }
    if len(courses) > len(matchup.cases):
        return terms
    return replace(terms, settings=replace(terms.settings, opening=opening))


def play_search(tuning: Tuning, steps: int, engine: Engine, journal: Journal) -> Games:
    """Play until the search has made this many steps in all, and yield each game."""

    def plan(step: int) -> Sequence[_PairJob]:
        ahead = max(AHEAD, engine.slots)
        return (
            tuning.step_jobs(step, ahead - 1)
            if step < min(steps, tuning.search.steps + ahead)
            else ()
        )

    for jobs, played in () if tuning.futile else _in_order(engine, tuning.search.steps, plan):
        journal.add(tuning.add_step(jobs[0].values, _summaries(played)))
        yield from zip(jobs, played, strict=True)
        if tuning.futile:
            return


def play_check(tuning: Tuning, engine: Engine, journal: Journal) -> Games:
    """Compare the result with the start, and yield each game."""
    best, pairs = tuning.best, tuning.check.most_pairs

    def plan(number: int) -> Sequence[_PairJob]:
        return tuning.check_jobs(number, best) if number < pairs else ()

    for jobs, played in () if tuning.check.over else _in_order(engine, tuning.check.taken, plan):
        journal.add(tuning.add_check(_summaries(played)))
        yield from zip(jobs, played, strict=True)
        if tuning.check.over:
            return


def _summaries(played: Sequence[Played]) -> list[Summary]:
    return [each.summary for each in played]


def _in_order(
    engine: Engine, number: int, plan: Callable[[int], Sequence[_PairJob]]
) -> Iterator[tuple[Sequence[_PairJob], list[Played]]]:
    """Yield batches of games whole and in order. `plan` gives one by number, or none for now."""
    batches: deque[Sequence[_PairJob]] = deque()
    unstarted: deque[_PairJob] = deque()
    ended: dict[int, Played] = {}

    def next_job() -> _PairJob | None:
        nonlocal number
        if not unstarted and (batch := plan(number)):
            number += 1
            batches.append(batch)
            unstarted.extend(batch)
        return unstarted.popleft() if unstarted else None

    for job, outcome in engine.play(next_job):
        if isinstance(outcome, Unplayed):
            raise outcome.error()
        ended[id(job)] = outcome
        while batches and all(id(each) in ended for each in batches[0]):
            batch = batches.popleft()
            yield batch, [ended.pop(id(each)) for each in batch]
