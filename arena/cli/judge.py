"""`arena judge`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options, puzzle_options
from arena.referees.judge.judge import ACCEPTED, Judge, Judgement, Limits, Trial, choose_limits
from arena.referees.judge.testcases import Test, built_in_tests, export_tests, read_tests
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import BuildError
from arena.referees.programs.finding.find import find_programs
from arena.referees.programs.program import Program
from arena.referees.puzzles.base import Puzzle
from arena.referees.puzzles.catalog import find_puzzle
from arena.views.common.text import console, count, notice, one_line
from arena.views.reports import judge as report

_FOLDER = click.Path(path_type=Path)


@click.command("judge")
@click.argument("name", metavar="PUZZLE")
@click.argument("solutions", nargs=-1, metavar="SOLUTION...")
@click.option("--tests", type=_FOLDER, metavar="FOLDER", help="Use NAME.in and NAME.out from here.")
@click.option("--export", type=_FOLDER, metavar="FOLDER", help="Write the built-in tests here.")
@puzzle_options.limits
@options.as_json
def command(
    name: str,
    solutions: tuple[str, ...],
    tests: Path | None,
    export: Path | None,
    sandbox: bool | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Run solutions to a puzzle against its tests. Several solutions make a class table.

    \b
    Examples:
      arena judge fatalism solution.cpp
      arena judge riding-hood class/*.py --tests my-tests
      arena judge fatalism --export my-tests
    """
    puzzle = find_puzzle(name)
    if not solutions and not export:
        raise click.UsageError("Give a SOLUTION, or --export FOLDER.")
    limits = choose_limits(puzzle, sandbox=options.use_sandbox(sandbox, default=False), **asked)
    programs = find_programs(solutions, None, apart=True)
    if export:
        export_tests(written := built_in_tests(puzzle), export)
        notice(f"Wrote {count(len(written), 'test')} to {export}.")
    judgements = _judge(programs, _tests(puzzle, tests), limits) if programs else []
    if as_json:
        options.print_json({"solutions": list(map(_document, judgements))})
    if any(judgement.verdict != ACCEPTED for judgement in judgements):
        click.get_current_context().exit(1)


def _tests(puzzle: Puzzle[Any], folder: Path | None) -> list[Test]:
    tests, notes = read_tests(puzzle, folder) if folder else (built_in_tests(puzzle), [])
    for note in notes:
        notice(note)
    return tests


def _judge(programs: Sequence[Program], tests: Sequence[Test], limits: Limits) -> list[Judgement]:
    screen, alone = console(), len(programs) == 1
    width = max(len(test.name) for test in tests)
    screen.print(report.limits_line(limits))
    judgements = []
    with open_backend() as backend:
        judge = Judge(limits, backend)
        # All are built first, so that a missing compiler shows before any time is spent.
        for program, built in zip(programs, list(judge.build_all(programs)), strict=True):
            for warning in program.warnings:
                notice(f"Warning: {warning}")
            screen.print(one_line(f"Judging {program.name}: {program.spec}"), soft_wrap=True)
            if isinstance(built, BuildError):
                judgements.append(Judgement(program.name, build_error=str(built)))
                continue
            trials = []
            for test in tests:
                trials.append(judge.run(built, test))
                if alone:
                    screen.print(report.trial_line(trials[-1], width), soft_wrap=True)
            judgements.append(Judgement(program.name, trials))
    if alone:
        screen.print(report.conclusion(judgements[0], limits), soft_wrap=True)
    else:
        screen.print("", report.class_table(judgements))
        screen.print("", *report.class_failures(judgements), sep="\n", soft_wrap=True)
    return judgements


def _document(judgement: Judgement) -> dict[str, object]:
    failure = judgement.failure
    return {
        "name": judgement.name,
        "verdict": judgement.verdict,
        "detail": failure.detail if failure else judgement.build_error,
        "tests": list(map(_test_document, judgement.trials)),
    }


def _test_document(trial: Trial) -> dict[str, object]:
    return {
        "name": one_line(trial.test.name),
        "verdict": trial.verdict,
        "seconds": round(trial.seconds, 4),
        "memory_mb": round(trial.peak_mb, 1) or None,
    }
