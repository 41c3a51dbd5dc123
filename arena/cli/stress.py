"""`arena stress`."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from arena.cli.common import judging, options
from arena.errors import InputError
from arena.referees.judge.grading.results import Trial
from arena.referees.judge.problems.opening import open_problem, open_workspace
from arena.referees.judge.problems.problem import Generation, Problem, Test
from arena.referees.judge.problems.sources import Source
from arena.referees.judge.saving import save_input
from arena.referees.judge.stress import RUNS, check_can_stress, stress
from arena.referees.programs.finding.find import find_program
from arena.translation import tr, tr_plural, worded
from arena.views.common.text import console, notice, one_line
from arena.views.reports.judge.documents import stress_document
from arena.views.reports.judge.progress import Bar
from arena.views.reports.judge.solution import expected_text, failure_report


@click.command("stress")
@click.argument("name", metavar="PROBLEM")
@click.argument("solution", metavar="SOLUTION")
@click.option(
    "--runs",
    type=click.IntRange(1, 1_000_000),
    default=RUNS,
    metavar="N",
    help="How many inputs to try; 300 by default.",
)
@click.option(
    "--generator",
    type=click.Path(path_type=Path, exists=True, resolve_path=True),
    metavar="FILE",
    help="A program that takes a seed and prints an input, in place of the problem's.",
)
@options.seed
@judging.limits
@judging.jury
@options.as_json
def command(
    name: str,
    solution: str,
    runs: int,
    generator: Path | None,
    seed: int | None,
    jury: bool,
    as_json: bool,
    **asked: Any,
) -> None:
    """Try random inputs until a solution is wrong, and save that input. A puzzle's is shrunk.

    PROBLEM is a puzzle's name, or a folder or a zip with a generator and a model solution.

    \b
    Examples:
      arena stress riding-hood solution.py --seed 7
      arena stress problems/sum solution.cpp
    """
    seed = random.randrange(10**9) if seed is None else seed
    screen, bar = console(), Bar()
    with open_workspace() as workspace:
        problem = _with_generator(open_problem(name, workspace), generator)
        check_can_stress(problem)
        program = find_program(solution, None)
        for warning in program.warnings:
            notice(tr("Warning: {warning}", warning=worded(warning)))
        with judging.open_judge(problem, workspace, bar, **asked) as judge:
            judging.settle_time(judge, bar)
            ready = judge.build(program)
            if dialect := ready.built.dialect:
                notice(
                    tr("{name} is built as {dialect}.", name=program.name, dialect=worded(dialect))
                )
            notice(
                tr_plural(
                    "Trying up to {n:,} input on {program}, with --seed {seed}.",
                    "Trying up to {n:,} inputs on {program}, with --seed {seed}.",
                    runs,
                    program=program.spec,
                    seed=seed,
                )
            )
            bar.begin(tr("Trying inputs"), runs)

            def run(test: Test) -> Trial:
                trial = bar.advance(judge.run(ready, test))
                return trial if jury else replace(trial, jury_message="")

            failure = stress(judge, run, seed, runs)

        saved = None
        if failure:
            if problem.puzzle:
                screen.print(
                    tr(
                        "It failed on input {number}, which is shrunk here.",
                        number=failure.test.name,
                    )
                )
            else:
                screen.print(tr("It failed on input {number}.", number=failure.test.name))
            screen.print(
                failure_report(failure, failure.relevant(ready.built.hints)), soft_wrap=True
            )
            saved = _save(problem, failure.test)
        else:
            screen.print(
                tr_plural(
                    "It was right on {n:,} input. arena judge tries larger ones.",
                    "It was right on {n:,} inputs. arena judge tries larger ones.",
                    runs,
                )
            )
        if as_json:
            options.print_json(stress_document(failure, saved))
    if failure:
        click.get_current_context().exit(1)


def _with_generator(problem: Problem, path: Path | None) -> Problem:
    if not path:
        return problem
    if problem.puzzle:
        raise InputError(tr("A puzzle has its own generator, so it takes no --generator."))
    return replace(problem, generators=[Generation(Source(path.parent, path, path.name))])


def _save(problem: Problem, test: Test) -> str | None:
    try:
        saved = save_input(problem.name, test)
    except InputError as error:
        notice(tr("Warning: the input is not saved. {error}", error=error))
        return None
    screen = console()
    if problem.puzzle:
        screen.print(
            tr(
                "Saved as {file}. To see why the answer is {answer}:",
                file=saved,
                answer=expected_text(test),
            )
        )
        screen.print(f"  arena solve {problem.name} {saved} --explain", soft_wrap=True)
    else:
        screen.print(one_line(tr("Saved as {file}.", file=saved)), soft_wrap=True)
    return saved
