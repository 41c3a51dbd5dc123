"""`arena judge`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from arena.cli.common import judging, options
from arena.errors import InputError
from arena.referees.judge.entrants import (
    Entrant,
    build_entrant,
    find_entrants,
    judge_entrant,
    own_entrants,
)
from arena.referees.judge.grading.results import Judgement, Trial
from arena.referees.judge.grading.verdicts import ACCEPTED
from arena.referees.judge.grading.verify import verification
from arena.referees.judge.judge import Judge
from arena.referees.judge.problems.listing import no_tests
from arena.referees.judge.problems.opening import open_problem, open_workspace
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.problems.puzzle import built_in_tests
from arena.referees.judge.saving import export_tests
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.finding.entries import likenesses
from arena.referees.programs.program import Program
from arena.translation import tr, tr_plural, worded
from arena.views.common.text import console, notice, one_line
from arena.views.reports.judge import documents, solution, tables
from arena.views.reports.judge.progress import Bar

_FOLDER = click.Path(path_type=Path)


@click.command("judge")
@click.argument("name", metavar="PROBLEM")
@click.argument("solutions", nargs=-1, metavar="SOLUTION...")
@click.option("--tests", type=_FOLDER, metavar="FOLDER", help="Use NAME.in and NAME.out from here.")
@click.option("--export", type=_FOLDER, metavar="FOLDER", help="Write the problem's tests here.")
@click.option("--verify", is_flag=True, help="Check the problem's own solutions instead.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Tests at once."
)
@judging.limits
@judging.jury
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print the class table for a spreadsheet.")
def command(
    name: str,
    solutions: tuple[str, ...],
    tests: Path | None,
    export: Path | None,
    verify: bool,
    jobs: int,
    jury: bool,
    as_json: bool,
    as_csv: bool,
    **asked: Any,
) -> None:
    """Run solutions against a problem's tests. Several solutions make a class table.

    PROBLEM is a puzzle's name, or a folder or a zip: plain tests, a Kattis package or a
    Polygon package.

    \b
    Examples:
      arena judge fatalism solution.cpp
      arena judge problems/sum class/*.py -j 4 --csv > marks.csv
      arena judge package.zip --verify
      arena judge fatalism --export my-tests
    """
    options.refuse_two_formats(as_json, as_csv)
    if verify and (solutions or tests):
        raise click.UsageError(tr("--verify takes no SOLUTION and no --tests."))
    bar, jury = Bar(stdout_is_data=as_csv), jury or verify
    with open_workspace() as workspace:
        problem = open_problem(name, workspace, tests if solutions else None)
        if not (solutions or export or verify):
            raise click.UsageError(tr("Give a SOLUTION, --verify, or --export FOLDER."))
        if problem.puzzle and (export or not tests):
            own = built_in_tests(problem.puzzle, workspace)
            problem = replace(problem, tests=problem.tests or own, own=own)
        if not problem.tests:
            raise no_tests(Path(name))
        entrants = _own(problem) if verify else find_entrants(solutions)
        if not verify:
            for remark in likenesses(
                [e.program for e in entrants if isinstance(e.program, Program)]
            ):
                notice(worded(remark))
        with judging.open_judge(problem, workspace, bar, jobs, **asked) as judge:
            ready = judging.complete_tests(judge, problem.tests, bar)
            if export:
                written = judging.complete_tests(judge, problem.own, bar) if problem.own else ready
                export_tests(written, export)
                notice(
                    tr_plural(
                        "Wrote {n:,} test to {folder}.",
                        "Wrote {n:,} tests to {folder}.",
                        len(written),
                        folder=export,
                    )
                )
            judgements = _judge(judge, entrants, ready, bar, jury) if entrants else []
        code = _report(judge, judgements, verify=verify, as_json=as_json, as_csv=as_csv)
    click.get_current_context().exit(code)


def _own(problem: Problem) -> list[Entrant]:
    if not problem.examples:
        raise InputError(tr("{name} has no solutions of its own to verify.", name=problem.name))
    return list(own_entrants(problem))


def _judge(
    judge: Judge, entrants: Sequence[Entrant], tests: Sequence[Test], bar: Bar, jury: bool
) -> list[Judgement]:
    alone = len(entrants) == 1 and not entrants[0].example
    width = max(len(test.name) for test in tests)

    def watch(trial: Trial) -> Trial:
        if alone:
            bar.print(solution.trial_line(trial, width))
        return bar.advance(trial if jury else replace(trial, jury_message="", secret=True))

    judging.settle_time(judge, bar)
    bar.print(solution.limits_line(judge.limits))
    # All are built first, so that a missing compiler shows before any time is spent.
    bar.begin(tr("Building the solutions"), len(entrants))
    builds = [bar.advance(build_entrant(judge, entrant)) for entrant in entrants]
    if alone and isinstance(builds[0], MissingToolchain):
        raise builds[0]
    bar.begin(tr("Judging"), len(tests) * sum(not isinstance(b, InputError) for b in builds))
    judgements = []
    for (name, program, _), built in zip(entrants, builds, strict=True):
        if not isinstance(program, InputError):
            for warning in program.warnings:
                notice(tr("Warning: {warning}", warning=worded(warning)))
            bar.print(one_line(tr("Judging {name}: {program}", name=name, program=program.spec)))
        if not isinstance(built, InputError) and (dialect := built.built.dialect):
            bar.print(
                one_line(tr("{name} is built as {dialect}.", name=name, dialect=worded(dialect)))
            )
        judgements.append(judge_entrant(judge, name, built, tests, watch))
    return judgements


def _report(
    judge: Judge,
    judgements: Sequence[Judgement],
    *,
    verify: bool,
    as_json: bool,
    as_csv: bool,
) -> int:
    """Returns the exit code."""
    problem, screen = judge.problem, console(stderr=as_csv)
    if verify:
        checked = verification(problem, judgements)
        judgements = [each.judgement for each in checked.solutions]
        screen.print("", tables.verification_table(checked, problem))
        screen.print("", *tables.verification_lines(checked), sep="\n", soft_wrap=True)
        document = documents.verification_document(checked, judge.limits)
        code = int(any(each.surprise for each in checked.solutions))
    else:
        if len(judgements) == 1:
            screen.print(solution.conclusion(judgements[0], problem, judge.limits), soft_wrap=True)
        elif judgements:
            screen.print("", tables.class_table(judgements, minimise=problem.minimise))
            screen.print("", *tables.class_failures(judgements, problem), sep="\n", soft_wrap=True)
        document = documents.judge_document(judgements, judge.limits)
        failed = any(judgement.verdict != ACCEPTED for judgement in judgements)
        code = 2 if any(judgement.lacks_tool for judgement in judgements) else int(failed)
    if as_json:
        options.print_json(document)
    if as_csv:
        click.echo(documents.class_csv(judgements, problem), nl=False)
    return code
