"""`arena judge`."""

from pathlib import Path
from typing import Any

import click

from arena.cli.common import options
from arena.referees.judge.judging import JudgeOptions, JudgeReport, judge_solutions
from arena.referees.judge.problems.opening import open_problem, open_workspace
from arena.referees.judge.verdicts import ACCEPTED
from arena.translation import tr
from arena.views.judge.documents import class_csv, judge_document
from arena.views.judge.progress import JudgeProgress
from arena.views.judge.report import print_report
from arena.views.text import console

_FOLDER = click.Path(path_type=Path)
_time = click.option(
    "--time", metavar="SPEC", help="Seconds a test, or off; the problem's by default."
)
_startup = click.option(
    "--startup",
    type=float,
    metavar="SECONDS",
    help="Extra time before the first read; by default, only the runtime's own start.",
)
_jury = click.option("--jury", is_flag=True, help="Also show what is meant only for the jury.")


def judge_options(command: options.Command) -> options.Command:
    """Add the options that `judge` and `stress` share, named as in `JudgeOptions`."""
    for option in (_jury, options.sandbox, options.debug, options.memory, _startup, _time):
        command = option(command)
    return command


@click.command("judge")
@click.argument("name", metavar="PROBLEM")
@click.argument("solutions", nargs=-1, metavar="SOLUTION...")
@click.option("--tests", type=_FOLDER, metavar="FOLDER", help="Use NAME.in and NAME.out from here.")
@click.option("--export", type=_FOLDER, metavar="FOLDER", help="Write the problem's tests here.")
@click.option("--verify", is_flag=True, help="Check the problem's own solutions instead.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Tests at once."
)
@judge_options
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print the class table for a spreadsheet.")
def command(
    name: str,
    solutions: tuple[str, ...],
    tests: Path | None,
    export: Path | None,
    verify: bool,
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
    progress = JudgeProgress(stdout_is_data=as_csv, each_test=len(solutions) == 1)
    with open_workspace() as workspace:
        if not (solutions or export or verify):
            open_problem(
                name, workspace
            )  # Its error says more, if a solution was given as PROBLEM.
            raise click.UsageError(tr("Give a SOLUTION, --verify, or --export FOLDER."))
        with progress.shown():
            report = judge_solutions(
                name,
                solutions,
                workspace,
                JudgeOptions(**asked),
                progress,
                tests=tests,
                export=export,
                verify=verify,
            )
        print_report(report, console(stderr=as_csv))
    if as_json:
        options.print_json(judge_document(report))
    if as_csv:
        click.echo(class_csv(report.judgements, report.problem), nl=False)
    click.get_current_context().exit(_exit_code(report))


def _exit_code(report: JudgeReport) -> int:
    if report.verification:
        return int(any(each.surprise for each in report.verification.solutions))
    if any(judgement.lacks_tool for judgement in report.judgements):
        return 2
    return int(any(judgement.verdict != ACCEPTED for judgement in report.judgements))
