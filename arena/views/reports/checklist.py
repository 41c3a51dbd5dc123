"""The checklist of `arena check`, and a submission's with its verdict."""

from collections.abc import Iterator, Sequence

import click

from arena.referees.match.checks.checklist import ORDER, Check
from arena.referees.match.checks.ladder import RungResult
from arena.tournaments.contest.versions import Submission
from arena.translation import tr, worded
from arena.views.notes import rung_text
from arena.views.text import one_line, printable


def checklist_lines(checks: Sequence[Check]) -> Iterator[str]:
    """Coloured for `click.echo`, which drops the colour off a terminal."""
    settled = {check.name: check for check in checks}
    width = max(len(tr(name)) for name in ORDER)
    for name in ORDER:
        if not (check := settled.get(name)):
            yield click.style(f"  --  {tr(name)}", dim=True)
            continue
        mark, colour = ("warn", "yellow") if check.warning else ("ok", "green")
        mark, colour = (mark, colour) if check.passed else ("FAIL", "red")
        summary = printable(worded(check.detail)).partition("\n")[0]
        yield f"{click.style(f'{mark:>4}', fg=colour)}  {tr(name):<{width}}  {summary}"


def rung_line(result: RungResult, names: Sequence[str]) -> str:
    mark = click.style("  ok", fg="green") if result.beaten else click.style("  no", fg="yellow")
    return f"{mark}  {one_line(result.rung):<{max(map(len, names))}}  {rung_text(result)}"


def submission_lines(submission: Submission) -> Iterator[str]:
    checks = [
        Check(item.name, item.passed, item.detail, item.warning) for item in submission.checks
    ]
    reached = {check.name for check in checks}
    lines = zip(ORDER, checklist_lines(checks), strict=True)
    yield from (line for name, line in lines if name in reached)
    if submission.detail:
        yield f"\n{printable(worded(submission.detail))}"
    yield f"\n{verdict_line(submission)}"


def verdict_line(submission: Submission) -> str:
    fields = {"version": submission.version, "name": submission.name}
    if submission.status == "accepted":
        return one_line(tr("Version {version} of {name} is accepted.", **fields))
    return one_line(tr("Version {version} of {name} is rejected.", **fields))
