"""Searching for a small input on which a solution is wrong."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import AnyText, msg, msg_plural
from arena.referees.judge.judge import Judge
from arena.referees.judge.judging import JudgeOptions, Observer, open_judge, settle_time
from arena.referees.judge.preparing import Preparer
from arena.referees.judge.problems.files import copy_new
from arena.referees.judge.problems.opening import open_problem
from arena.referees.judge.problems.problem import Generation, Problem, Test, written_test
from arena.referees.judge.problems.sources import Source
from arena.referees.judge.results import JudgedTest
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import derive_seed

RUNS = 300
SHRINK_RUNS, SHRINK_SECONDS = 1000, 20


class StressReport(NamedTuple):
    problem: Problem
    failure: JudgedTest | None
    hints: Sequence[AnyText]


def stress(
    problem_spec: str,
    spec: str,
    workspace: Path,
    options: JudgeOptions,
    observer: Observer,
    *,
    seed: int,
    runs: int = RUNS,
    generator: Path | None = None,
) -> StressReport:
    """Find the first failure, and shrink it if the problem can. Its files lie in `workspace`."""
    problem = _with_generator(open_problem(problem_spec, workspace), generator)
    program = find_program(spec, None)
    for warning in program.warnings:
        observer.note(msg("Warning: {warning}", warning=warning))
    with open_judge(problem, workspace, options, observer) as judge:
        settle_time(judge, observer)
        solution = judge.build(program)
        if dialect := solution.built.dialect:
            observer.note(msg("{name} is built as {dialect}.", name=program.name, dialect=dialect))
        observer.note(
            msg_plural(
                "Trying up to {n:,} input on {program}, with --seed {seed}.",
                "Trying up to {n:,} inputs on {program}, with --seed {seed}.",
                runs,
                program=program.spec,
                seed=seed,
            )
        )
        observer.begin(msg("Trying inputs"), runs)

        def run(test: Test) -> JudgedTest:
            result = judge.run(solution, test)
            observer.advance()
            return result if options.jury else replace(result, jury_message="")

        for result in map(run, islice(_generated(judge, seed), runs)):
            if not result.passed:
                failure = _shrunk(problem, run, result, workspace)
                return StressReport(problem, failure, judge.hints(solution, failure))
    return StressReport(problem, None, ())


def save_input(problem: str, test: Test) -> str:
    """Into the current folder, under a name made from its content."""
    with test.input.open("rb") as file:
        name = f"{problem}-{hashlib.file_digest(file, 'sha256').hexdigest()[:8]}.in"
    copy_new({Path(name): test.input})
    return name


def _with_generator(problem: Problem, path: Path | None) -> Problem:
    """Raises InputError unless the problem can then make inputs, and check the outputs for them."""
    if problem.generator:
        if path:
            raise InputError(msg("A puzzle has its own generator, so it takes no --generator."))
        return problem
    if path:
        problem = replace(problem, generators=[Generation(Source(path.parent, path, path.name))])
    if not problem.generators:
        raise InputError(
            msg("{name} has no generator. Add one, or give --generator FILE.", name=problem.name)
        )
    if not (problem.model or problem.checker or problem.interactor):
        raise InputError(msg("{name} has no model solution.", name=problem.name))
    return problem


def _generated(judge: Judge, seed: int) -> Iterator[Test]:
    """Tests without end. Each one's files replace those of the one before."""
    problem, stem = judge.problem, judge.context.workspace / "stress"
    if problem.generator:
        for number, texts in enumerate(problem.generator(seed), 1):
            yield written_test(problem.usual_test, str(number), stem, *texts)
    random, preparer = Random(derive_seed(seed, "stress")), Preparer(judge)
    for number, generation in enumerate(cycle(problem.generators), 1):
        arguments = (*generation.arguments, str(random.randrange(10**9)))
        # A checker is told the group of the test whose command this is.
        like = next((t for t in problem.tests if t.generation == generation), problem.usual_test)
        test = replace(
            problem.usual_test,
            name=str(number),
            input=stem.with_suffix(".in"),
            answer=None,
            checker_arguments=like.checker_arguments,
        )
        preparer.generate(test, generation._replace(arguments=arguments))
        yield preparer.answer(test, stem.with_suffix(".ans"))


def _shrunk(
    problem: Problem, run: Callable[[Test], JudgedTest], failure: JudgedTest, workspace: Path
) -> JudgedTest:
    """Take each simplification that fails in the same way, until none does or time is up."""
    if not problem.shrinker:
        return failure
    text, seconds = failure.test.input.read_bytes().decode(), 0.0
    tried, candidates = {text}, problem.shrinker(text)
    while len(tried) < SHRINK_RUNS and seconds < SHRINK_SECONDS:
        if not (texts := next((pair for pair in candidates if pair[0] not in tried), None)):
            break
        tried.add(texts[0])
        stem = workspace / f"shrunk-{len(tried)}"
        result = run(written_test(failure.test, failure.test.name, stem, *texts))
        seconds += result.seconds
        if result.verdict == failure.verdict:
            failure, candidates = result, problem.shrinker(texts[0])
    return failure
