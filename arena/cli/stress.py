"""`arena stress`."""

import hashlib
import random
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options, puzzle_options
from arena.errors import InputError
from arena.referees.judge.judge import Judge, Trial, choose_limits
from arena.referees.judge.stress import RUNS, stress
from arena.referees.judge.testcases import Test, write_new
from arena.referees.process.backend import open_backend
from arena.referees.programs.finding.find import find_program
from arena.referees.puzzles.catalog import find_puzzle
from arena.views.common.text import console, count, notice
from arena.views.reports.judge import failure_report


@click.command("stress")
@click.argument("name", metavar="PUZZLE")
@click.argument("solution", metavar="SOLUTION")
@click.option(
    "--runs",
    type=click.IntRange(1, 1_000_000),
    default=RUNS,
    metavar="N",
    help=f"How many inputs to try; {RUNS} by default.",
)
@options.seed
@puzzle_options.limits
@options.as_json
def command(
    name: str,
    solution: str,
    runs: int,
    seed: int | None,
    sandbox: bool | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Try random inputs until a solution is wrong, then shrink that input and save it.

    \b
    Example:
      arena stress riding-hood solution.py --seed 7
    """
    puzzle = find_puzzle(name)
    limits = choose_limits(puzzle, sandbox=options.use_sandbox(sandbox, default=False), **asked)
    seed = random.randrange(10**9) if seed is None else seed
    program = find_program(solution, None)
    for warning in program.warnings:
        notice(f"Warning: {warning}")
    screen = console()
    with open_backend() as backend:
        judge = Judge(limits, backend)
        built = judge.build(program)
        notice(f"Trying up to {count(runs, 'input')} on {program.spec}, with --seed {seed}.")
        with console(stderr=True).status("") as status:

            def run(test: Test) -> Trial:
                status.update(f"Input {test.name} of {runs}")
                return judge.run(built, test)

            failure = stress(puzzle, run, seed, runs)

    saved = None
    if failure:
        screen.print(f"It failed on input {failure.test.name}, which is shrunk here.")
        screen.print(failure_report(failure), soft_wrap=True)
        if saved := _save(puzzle.name, failure.test):
            screen.print(f"Saved as {saved}. To see why the answer is {failure.test.answer}:")
            screen.print(f"  arena solve {puzzle.name} {saved} --explain", soft_wrap=True)
    else:
        screen.print(f"It was right on {count(runs, 'input')}. arena judge tries larger ones.")
    if as_json:
        options.print_json(_document(failure, saved))
    if failure:
        click.get_current_context().exit(1)


def _save(puzzle: str, test: Test) -> str | None:
    """The file is named after its content, so that it replaces no earlier find."""
    name = f"{puzzle}-{hashlib.sha256(test.input.encode()).hexdigest()[:8]}.in"
    try:
        write_new({Path(name): test.input})
    except InputError as error:
        notice(f"Warning: the input is not saved. {error}")
        return None
    return name


def _document(failure: Trial | None, saved: str | None) -> dict[str, str | None]:
    fields = ("input", "expected", "got", "verdict", "saved")
    if not failure:
        return dict.fromkeys(fields)
    test = failure.test
    values = (test.input, test.answer, failure.got, failure.verdict, saved)
    return dict(zip(fields, values, strict=True))
