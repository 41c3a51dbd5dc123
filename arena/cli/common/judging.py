"""What `judge` and `stress` share: the options for limits, and getting a judge ready."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

import click

from arena.cli.common import options
from arena.referees.judge.judge import Judge
from arena.referees.judge.jury.program import Machine
from arena.referees.judge.limits import choose_limits
from arena.referees.judge.preparing import Preparer, derive_time
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.process.backend import open_backend
from arena.translation import tr
from arena.views.common.text import notice
from arena.views.reports.judge.progress import Bar

_time = click.option(
    "--time", metavar="SPEC", help="Seconds a test, or off; the problem's by default."
)
_startup = click.option(
    "--startup",
    type=float,
    metavar="SECONDS",
    help="Time to load before reading; 2 by default, and 0 for Kattis and Polygon.",
)
jury = click.option("--jury", is_flag=True, help="Also show what is meant only for the jury.")


def limits(command: options.Command) -> options.Command:
    """Add the options that `open_judge` takes, under the same names."""
    for option in (options.sandbox, options.debug, options.memory, _startup, _time):
        command = option(command)
    return command


@contextmanager
def open_judge(
    problem: Problem,
    workspace: Path,
    bar: Bar,
    jobs: int = 1,
    *,
    sandbox: bool | None,
    **asked: Any,
) -> Iterator[Judge]:
    sandbox = options.use_sandbox(sandbox, default=not problem.puzzle)
    chosen = choose_limits(problem, sandbox=sandbox, **asked)
    for note in problem.notes:
        notice(note)
    with open_backend() as backend, bar.shown():
        bar.begin(tr("Building the problem's programs"))
        machine = Machine(backend, sandbox, workspace, Event())
        try:
            yield Judge(problem, chosen, machine, jobs)
        finally:
            machine.cancelled.set()


def complete_tests(judge: Judge, tests: Sequence[Test], bar: Bar) -> list[Test]:
    bar.begin(tr("Preparing the tests"), len(tests))
    return [bar.advance(test) for test in Preparer(judge).complete(tests)]


def settle_time(judge: Judge, bar: Bar) -> None:
    """Derive the time limit, if neither the package nor the user gives one."""
    if judge.limits.timing:
        notice(
            tr("The package gives no time limit, so its solutions are timed. --time skips this.")
        )
        bar.begin(tr("Timing the package's solutions"))
        seconds = max(derive_time(judge, judge.problem.own or judge.problem.tests))
        judge.limits = replace(judge.limits, seconds=seconds, timing=None)
