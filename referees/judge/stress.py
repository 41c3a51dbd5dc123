"""Searching for a small input on which a solution is wrong."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from arena.referees.judge.judge import Trial
from arena.referees.judge.testcases import Test, solved
from arena.referees.puzzles.base import Case, Puzzle
from arena.referees.records.settings import derive_seed

RUNS = 300
SHRINK_RUNS, SHRINK_SECONDS = 1000, 20
_SIDES = (3, 4, 5, 5, 6, 6, 7, 8, 10, 12, 16, 24)
_RUNS_A_SIDE = 5

Run = Callable[[Test], Trial]


def inputs(puzzle: Puzzle[Case], seed: int) -> Iterator[Case]:
    """Fair cases without end, no two alike, in waves from tiny to modest."""
    random, seen = Random(derive_seed(seed, "stress")), set()
    for number in count():
        case = puzzle.draw(random, _SIDES[number // _RUNS_A_SIDE % len(_SIDES)])
        if case not in seen:
            seen.add(case)
            yield case


def stress(puzzle: Puzzle[Case], run: Run, seed: int, runs: int = RUNS) -> Trial | None:
    """The shrunk form of the first failure, if there is one."""
    for number, case in zip(range(1, runs + 1), inputs(puzzle, seed), strict=False):
        trial = run(solved(puzzle, str(number), case))
        if not trial.passed:
            return _shrunk(puzzle, run, case, trial)
    return None


def _shrunk(puzzle: Puzzle[Case], run: Run, case: Case, failure: Trial) -> Trial:
    """Take each simplification that fails in the same way, until none does or time is up."""
    tried, seconds = {case}, 0.0
    candidates = puzzle.simpler(case)
    while len(tried) < SHRINK_RUNS and seconds < SHRINK_SECONDS:
        simpler = next((c for c in candidates if c not in tried and puzzle.is_fair(c)), None)
        if simpler is None:
            break
        tried.add(simpler)
        trial = run(solved(puzzle, failure.test.name, simpler))
        seconds += trial.seconds
        if trial.verdict == failure.verdict:
            failure, candidates = trial, puzzle.simpler(simpler)
    return failure
