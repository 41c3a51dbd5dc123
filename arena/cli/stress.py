"""`arena stress`."""

import random
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options
from arena.cli.judge import judge_options
from arena.errors import InputError
from arena.referees.judge.judging import JudgeOptions
from arena.referees.judge.problems.opening import open_workspace
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.stress import RUNS, save_input, stress
from arena.translation import tr, tr_plural
from arena.views.judge.documents import stress_document
from arena.views.judge.progress import JudgeProgress
from arena.views.judge.report import expected_text, failure_report
from arena.views.text import console, notice, one_line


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
@judge_options
@options.as_json
def command(
    name: str,
    solution: str,
    runs: int,
    generator: Path | None,
    seed: int | None,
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
    screen, progress = console(), JudgeProgress()
    with open_workspace() as workspace:
        with progress.shown():
            problem, failure, hints = stress(
                name,
                solution,
                workspace,
                JudgeOptions(**asked),
                progress,
                seed=seed,
                runs=runs,
                generator=generator,
            )
        saved = None
        if failure:
            number = failure.test.name
            if problem.shrinker:
                screen.print(
                    tr("It failed on input {number}, which is shrunk here.", number=number)
                )
            else:
                screen.print(tr("It failed on input {number}.", number=number))
            screen.print(failure_report(failure, hints), soft_wrap=True)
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


def _save(problem: Problem, test: Test) -> str | None:
    try:
        saved = save_input(problem.name, test)
    except InputError as error:
        notice(tr("Warning: the input is not saved. {error}", error=error))
        return None
    screen = console()
    if problem.explainer:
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
