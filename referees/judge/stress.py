"""Searching for a small input on which a solution is wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from random import Random

from arena.errors import InputError
from arena.messages import msg
from arena.referees.judge.grading.results import Trial
from arena.referees.judge.judge import Judge
from arena.referees.judge.preparing import Preparer
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.problems.puzzle import solved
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


def check_can_stress(problem: Problem) -> None:
    if problem.puzzle:
        return
    if not problem.generators:
        raise InputError(
            msg("{name} has no generator. Add one, or give --generator FILE.", name=problem.name)
        )
    if not (problem.model or problem.checker or problem.interactor):
        raise InputError(msg("{name} has no model solution.", name=problem.name))


def stress(judge: Judge, run: Run, seed: int, runs: int = RUNS) -> Trial | None:
    """The first failure, if there is one. A puzzle's is shrunk."""
    stem, puzzle = judge.machine.workspace / "stress", judge.problem.puzzle
    if not puzzle:
        trials = map(run, _generated(judge, seed, runs, stem))
        return next((trial for trial in trials if not trial.passed), None)
    for number, case in zip(range(1, runs + 1), inputs(puzzle, seed), strict=False):
        trial = run(solved(puzzle, str(number), case, stem))
        if not trial.passed:
            return _shrunk(puzzle, run, case, trial, stem)
    return None


def _generated(judge: Judge, seed: int, runs: int, stem: Path) -> Iterator[Test]:
    """Each test's files replace those of the one before."""
    random, preparer = Random(derive_seed(seed, "stress")), Preparer(judge)
    problem = judge.problem
    for number, generation in zip(range(1, runs + 1), cycle(problem.generators)):
        arguments = (*generation.arguments, str(random.randrange(10**9)))
        test = replace(
            problem.usual_test, name=str(number), input=stem.with_suffix(".in"), answer=None
        )
        preparer.generate(test, generation._replace(arguments=arguments))
        yield preparer.answer(test, stem.with_suffix(".ans"))


def _shrunk(puzzle: Puzzle[Case], run: Run, case: Case, failure: Trial, stem: Path) -> Trial:
    """Take each simplification that fails in the same way, until none does or time is up."""
    tried, seconds = {case}, 0.0
    candidates = puzzle.simpler(case)
    while len(tried) < SHRINK_RUNS and seconds < SHRINK_SECONDS:
        simpler = next((c for c in candidates if c not in tried and puzzle.is_fair(c)), None)
        if simpler is None:
            break
        tried.add(simpler)
        trial = run(solved(puzzle, failure.test.name, simpler, stem))
        seconds += trial.seconds
        if trial.verdict == failure.verdict:
            failure, case, candidates = trial, simpler, puzzle.simpler(simpler)
    return replace(failure, test=solved(puzzle, failure.test.name, case, stem))
