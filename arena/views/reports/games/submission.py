"""A submission's checklist and verdict."""

from collections.abc import Iterator

from arena.referees.match.checks.checklist import ORDER, Check
from arena.tournaments.submissions.submission import Submission
from arena.translation import tr, worded
from arena.views.common.text import one_line, printable
from arena.views.reports.games.checklist import checklist_lines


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
