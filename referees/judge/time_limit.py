"""Deriving the time limit that a Kattis package leaves open, from its own solutions.

A run that is a little slower can move the limit a whole step. So the runs that decide it are
repeated, and the result is kept in the cache for as long as the solutions and tests stay the same.
"""

import hashlib
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import msg
from arena.referees.judge.judge import Judge
from arena.referees.judge.preparing import model_failure
from arena.referees.judge.problems.problem import JurySolution, Test, Timing
from arena.referees.judge.running import Solution
from arena.referees.judge.verdicts import ACCEPTED, TIMEOUT, TOO_SLOW
from arena.referees.programs.building import cache

_REPEATS = 2
_FILE = "seconds"


class _Timed(NamedTuple):
    """A solution, with the tests on which it must be in time."""

    own: JurySolution
    solution: Solution
    tests: list[Test]


def derive_time(judge: Judge, tests: Sequence[Test]) -> float:
    timing, timed = judge.limits.timing, _solutions_to_time(judge, tests)
    assert timing

    def fill(folder: Path) -> None:
        (folder / _FILE).write_text(str(_measured_limit(judge, timed, timing)), encoding="ascii")

    folder = cache.entry(f"limit-{_key(judge, timed, tests)}", fill)
    try:
        return float((folder / _FILE).read_bytes())
    except (OSError, ValueError) as error:
        raise cache.damaged(folder) from error


def _solutions_to_time(judge: Judge, tests: Sequence[Test]) -> list[_Timed]:
    timed = []
    for own in judge.problem.jury_solutions:
        rules = [rule for rule in own.rules if rule.sets_time]
        if covered := [test for test in tests if any(rule.covers(test.name) for rule in rules)]:
            try:
                timed.append(
                    _Timed(own, judge.build(own.source.program(), judge.jury_limits), covered)
                )
            except InputError:  # `--verify` reports a solution that can't be built.
                continue
    return timed


def _key(judge: Judge, timed: Sequence[_Timed], tests: Sequence[Test]) -> str:
    parts: list[object] = [judge.limits.timing, judge.limits.startup is None]
    parts += [(each.solution.built.digest, [test.name for test in each.tests]) for each in timed]
    for test in tests:
        with test.input.open("rb") as file:
            parts.append((hashlib.file_digest(file, "sha256").digest(), test.arguments))
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def _measured_limit(judge: Judge, timed: Sequence[_Timed], timing: Timing) -> float:
    def limit_for(seconds: float) -> float:
        steps = math.ceil(seconds * timing.multiplier / timing.resolution)
        return round(max(1, steps) * timing.resolution, 6)

    runs = []
    for own, solution, tests in timed:
        for result in judge.run_all(solution, tests):
            if result.verdict == TIMEOUT and own.expected == ACCEPTED:
                raise model_failure(own.source, result)
            if result.verdict not in TOO_SLOW:
                runs.append((result.seconds, solution, result.test))
    if not runs:
        raise InputError(
            msg(
                "The package gives no time limit, and none of its accepted solutions runs here."
                " Give one with --time."
            )
        )
    limit = limit_for(0)
    for seconds, solution, test in sorted(runs, key=lambda run: -run[0]):
        for _ in range(_REPEATS):
            if limit_for(seconds) > limit:
                seconds = min(seconds, judge.run(solution, test).seconds)
        limit = max(limit, limit_for(seconds))
    return limit
