"""The solutions to judge. One that can't be used gets a verdict, and doesn't stop the others."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import replaced
from arena.referees.judge.grading.results import Judgement, Trial, graded, kept
from arena.referees.judge.judge import Judge
from arena.referees.judge.problems.problem import Example, Problem, Test
from arena.referees.judge.running import Solution
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.finding.find import distinct_names, find_program
from arena.referees.programs.program import Program
from arena.textfiles import as_text


class Entrant(NamedTuple):
    name: str
    program: Program | InputError
    example: Example | None = None


def find_entrants(specs: Sequence[str]) -> list[Entrant]:
    """A mistyped name is still an error, and so is a lone solution that can't be used."""

    def find(spec: str, others: set[Path]) -> Entrant:
        try:
            program = find_program(spec, None, others=others)
        except InputError as error:
            if len(specs) == 1 or not os.path.lexists(spec):
                raise
            return Entrant(as_text(Path(spec).stem), error)
        return Entrant(program.name, program)

    # No solution may import another, so all their paths are found first.
    programs = [find(spec, set()).program for spec in specs]
    others = {Path(os.path.realpath(p.spec)) for p in programs if isinstance(p, Program)}
    entrants = [find(spec, others) for spec in specs]
    names = distinct_names([entrant.name for entrant in entrants])
    return [entrant._replace(name=name) for entrant, name in zip(entrants, names, strict=True)]


def own_entrants(problem: Problem) -> Iterator[Entrant]:
    for example in problem.examples:
        try:
            yield Entrant(example.source.name, example.source.program(), example)
        except InputError as error:
            yield Entrant(example.source.name, error, example)


def build_entrant(judge: Judge, entrant: Entrant) -> Solution | InputError:
    if isinstance(entrant.program, InputError):
        return entrant.program
    try:
        return judge.build(entrant.program)
    except InputError as error:
        return error


def judge_entrant(
    judge: Judge,
    name: str,
    solution: Solution | InputError,
    tests: Sequence[Test],
    watch: Callable[[Trial], Trial],
) -> Judgement:
    """`watch` sees each trial as it ends, and returns what is to be kept of it."""
    if isinstance(solution, InputError):
        lacks_tool = isinstance(solution, MissingToolchain)
        points = 0.0 if judge.problem.scored and not lacks_tool else None
        return Judgement(name, (), replaced(solution.text, as_text), lacks_tool, points=points)
    trials = kept(map(watch, judge.run_all(solution, tests)))
    built = solution.built
    hints = next((trial.relevant(built.hints) for trial in trials if not trial.passed), ())
    return graded(judge.problem, Judgement(name, trials, dialect=built.dialect, hints=hints))
