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

from arena.messages import msg
from arena.referees.games.extended import Rules
from arena.referees.games.openspiel import fault_cost
from arena.referees.programs.program import Program
from arena.referees.records.faults import Status
from arena.referees.records.settings import Settings, derive_seed
from arena.tournaments.executors.base import Job, Played, Unplayed, Values
from arena.tournaments.lab.comparison import SAME_PAIRS, Comparison, usual_tests
from arena.tournaments.lab.journal import CheckPair, Journal, Step, Terms
from arena.tournaments.lab.pair_league import fallback_opening, pair_seats
from arena.tournaments.lab.pairs import Pair, plays_apart, read_pair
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


class Tuning:
    def __init__(
        self,
        game: Rules,
        terms: Terms,
        settings: Settings,
        bots: Sequence[Program],
        check_games: int,
    ) -> None:
        """`bots` are the one to tune, and then any opponent."""
        self.game, self.terms, self.parameters = game, terms, terms.parameters
        self.settings, self.bots, self._check_games = settings, bots, check_games
        self._apart, self._seats = plays_apart(game), pair_seats(game)
        self._forfeit = fault_cost(game, self._seats, settings.options)
        self.games_a_step = 2 * len(bots)
        self.start = {each.name: each.text(each.start) for each in self.parameters}
        self.search = Spsa(
            tuple(each.share(each.start) for each in self.parameters),
            settings.seed,
            [each.least_shift for each in self.parameters],
        )
        self.trials = self._comparison()
        """The search's own pairs. They show if the seat decides, but are no proof of a gain."""
        self.check = self._comparison()
        self.faults: list[Faulted] = []
        self._values_matter = self._some_setting_works = False

    @property
    def games(self) -> int:
        return self.search.steps * self.games_a_step

    @property
    def best(self) -> dict[str, str]:
        point = self.search.best
        return self.start if self.hopeless or point == self.search.path[0] else self._values(point)

    @property
    def unchanged(self) -> bool:
        return self.best == self.start

    @property
    def hopeless(self) -> bool:
        """Whether every setting has faulted, which leaves the search nothing to go by."""
        return self.search.steps >= TRIAL_STEPS and not self._some_setting_works

    @property
    def ignores_values(self) -> bool:
        return self.search.steps >= TRIAL_STEPS and not (self._values_matter or self.hopeless)

    @property
    def verdict(self) -> SprtResult:
        return SprtResult.NOT_STRONGER if self.unchanged else self.check.verdict

    def step_jobs(self, step: int, lag: int) -> list[Job]:
        """A step's games, around the centre as it was `lag` steps before."""
        points = self.search.trial(step, self.search.path[max(0, step - lag)])
        seed = derive_seed(self.settings.seed, "step", step)
        # Random rounding lets a centre between two whole numbers learn about both.
        first, second = (self._values(point, random.Random(seed)) for point in points)
        if len(self.bots) == 1:
            return self._pair(seed, first, self.bots[0], second)
        return [
            job for values in (first, second) for job in self._pair(seed, values, self.bots[1], {})
        ]

    def check_jobs(self, number: int, best: Values) -> list[Job]:
        seed = derive_seed(self.settings.seed, "check", self.search.steps, number)
        opening = self.terms.check_opening or self.settings.opening
        return [
            dataclasses.replace(job, settings=replace(job.settings, opening=opening))
            for job in self._pair(seed, best, self.bots[0], self.start)
        ]

    def probe_jobs(self, number: int, rival: Program) -> list[Job]:
        """A pair that shows whether games at the starting values vary."""
        seed = derive_seed(self.settings.seed, "probe", number)
        return self._pair(seed, self.start, rival, self.start if rival is self.bots[0] else {})

    def add_step(self, jobs: Sequence[Job], games: Sequence[Summary]) -> Step:
        values = dict(jobs[0].parameters[0]), dict(self._second_setting(jobs))
        self.search.advance(self._take(values, games))
        return Step(values, tuple(games), self.search.path[-1])

    def add_check(self, games: Sequence[Summary]) -> CheckPair:
        self.check.add(read_pair(self.game, games, self._forfeit))
        return CheckPair((games[0], games[1]))

    def restore(self, entry: Step | CheckPair) -> None:
        if isinstance(entry, Step):
            self.search.restore(self._take(entry.values, entry.games), entry.centre)
        elif not self.check.over:
            self.add_check(entry.games)

    def _second_setting(self, jobs: Sequence[Job]) -> Values:
        """It has the first seat in the step's second game, or in its third against an opponent."""
        return jobs[len(self.bots)].parameters[0]

    def _take(self, values: Sequence[Values], games: Sequence[Summary]) -> float:
        """Count a step's games, and return the lead of its first setting over its second."""
        # Each setting's pair, with that setting in the first seat first.
        own = [games, games[::-1]] if len(self.bots) == 1 else [games[:2], games[2:]]
        first, second = (read_pair(self.game, played, self._forfeit) for played in own)
        for setting, played in zip(values, own, strict=True):
            its_games = enumerate(played[:1] if self._apart else played)
            statuses = (summary.seats[seat].status for seat, summary in its_games)
            self.faults += [Faulted(setting, each) for each in statuses if each is not Status.OK]
        self._values_matter |= first.course != second.course
        self._some_setting_works |= not (first.faults[0] and second.faults[0])
        self.trials.add(first)
        if self.check.rounds:  # They checked a result that this step replaces.
            self.check = self._comparison()
        if excess := first.faults[0] - second.faults[0]:
            return math.copysign(math.inf, -excess)
        return self._lead(first, second)

    def _lead(self, first: Pair, second: Pair) -> float:
        wins, margin = first.halves - second.halves, first.margin - second.margin
        if self.terms.by == "wins":
            return wins
        if self.terms.by == "margin" or self._apart:
            return margin
        if self.game.adds_scores:
            return margin if self.game.lower_is_better else first.score - second.score
        # Less than any difference in wins, so that it only breaks ties.
        return wins + math.tanh(margin / 2 / self.trials.margins.typical())

    def _pair(self, seed: int, values: Values, rival: Program, rivals_values: Values) -> list[Job]:
        settings, bots = replace(self.settings, seed=seed), (self.bots[0], rival)
        if self._apart:
            return [
                Job(settings, (bot,) * self._seats, parameters=(own,) * self._seats)
                for bot, own in zip(bots, (values, rivals_values), strict=True)
            ]
        return [
            Job(settings, bots, parameters=(values, rivals_values)),
            Job(settings, bots[::-1], parameters=(rivals_values, values)),
        ]

    def _values(self, point: Point, chance: random.Random | None = None) -> dict[str, str]:
        return {
            each.name: each.text(each.value(share, chance.random() if chance else 0.5))
            for each, share in zip(self.parameters, point, strict=True)
        }

    def _comparison(self) -> Comparison:
        sprt, tie_break = usual_tests(self.game)
        if self.terms.by != "table":
            sprt, tie_break = MarginSprt() if self.terms.by == "margin" else Sprt(), None
        names = msg("tuned"), msg("start")
        return Comparison(names, sprt, self._check_games, solo=self._apart, tie_break=tie_break)


AHEAD = 8
"""How many steps may be under way at once, unless there are more cores than this. It is the same
for any fewer, so that a seed gives the same tuning on them all."""

Games = Iterator[tuple[Job, Played]]


def with_openings(tuning: Tuning, engine: Engine) -> Terms:
    """The terms, with random openings for each stage whose games would only repeat."""
    terms = tuning.terms
    if not (opening := fallback_opening(tuning.game, tuning.settings)):
        return terms

    def opening_against(rival: Program) -> int:
        pairs = _in_order(
            engine, 0, lambda at: tuning.probe_jobs(at, rival) if at < SAME_PAIRS else ()
        )
        courses = {read_pair(tuning.game, _summaries(played)).course for _, played in pairs}
        return opening if len(courses) == 1 else 0

    openings = [opening_against(rival) for rival in tuning.bots]
    settings = replace(terms.settings, opening=openings[-1])
    return replace(terms, settings=settings, check_opening=openings[0] or None)


def play_search(tuning: Tuning, steps: int, engine: Engine, journal: Journal) -> Games:
    """Play until the search has made this many steps in all, and yield each game."""

    def plan(step: int) -> Sequence[Job]:
        ahead = max(AHEAD, engine.slots)
        return (
            tuning.step_jobs(step, ahead - 1)
            if step < min(steps, tuning.search.steps + ahead)
            else ()
        )

    for jobs, played in () if tuning.hopeless else _in_order(engine, tuning.search.steps, plan):
        journal.add(tuning.add_step(jobs, _summaries(played)))
        yield from zip(jobs, played, strict=True)
        if tuning.hopeless:
            return


def play_check(tuning: Tuning, engine: Engine, journal: Journal) -> Games:
    """Compare the result with the start, and yield each game."""
    best, pairs = tuning.best, tuning.check.most_games // 2

    def plan(number: int) -> Sequence[Job]:
        return tuning.check_jobs(number, best) if number < pairs else ()

    for jobs, played in () if tuning.check.over else _in_order(engine, tuning.check.rounds, plan):
        journal.add(tuning.add_check(_summaries(played)))
        yield from zip(jobs, played, strict=True)
        if tuning.check.over:
            return


def _summaries(played: Sequence[Played]) -> list[Summary]:
    return [each.summary for each in played]


def _in_order(
    engine: Engine, number: int, plan: Callable[[int], Sequence[Job]]
) -> Iterator[tuple[Sequence[Job], list[Played]]]:
    """Yield batches of games whole and in order. `plan` gives one by number, or none for now."""
    batches: deque[Sequence[Job]] = deque()
    unstarted: deque[Job] = deque()
    ended: dict[int, Played] = {}

    def next_job() -> Job | None:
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
