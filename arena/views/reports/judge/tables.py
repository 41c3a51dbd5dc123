"""The tables of several solutions: a class's, or a package's own."""

from collections.abc import Sequence
from itertools import groupby

from rich.table import Table
from rich.text import Text

from arena.referees.judge.grading.results import Judgement, Trial, ranked
from arena.referees.judge.grading.verdicts import ACCEPTED
from arena.referees.judge.grading.verify import Verification
from arena.referees.judge.problems.problem import Problem
from arena.translation import tr, worded
from arena.views.common.text import one_line, time_text
from arena.views.reports.judge.solution import (
    coloured,
    excerpt,
    expected_text,
    failure_report,
    megabytes,
    points_text,
)


def class_table(judgements: Sequence[Judgement], *, minimise: bool = False) -> Table:
    """Best first. The last column numbers the tests from 1, in their order."""
    scored = any(judgement.points is not None for judgement in judgements)
    table = _table(
        [tr("Solution"), tr("Verdict")],
        [*[tr("Points")] * scored, tr("Passed"), tr("Time"), tr("Memory")],
    )
    table.add_column(tr("Failed tests"), overflow="fold")
    for judgement in ranked(judgements, minimise=minimise):
        cells = [Text(one_line(judgement.name)), coloured(judgement.verdict)]
        cells += [Text(points_text(judgement.points))] * scored
        if trials := judgement.trials:
            passed = f"{judgement.passed}/{len(trials)}"
            cells += map(Text, (passed, _slowest(trials), megabytes(trials), failed_tests(trials)))
        table.add_row(*cells)
    return table


def class_failures(judgements: Sequence[Judgement], problem: Problem) -> list[str]:
    """Each solution's first failure, in brief."""
    lines = []
    for judgement in judgements:
        if judgement.build_error:
            lines.append(_build_error(judgement))
        elif trial := judgement.failure:
            what = worded(trial.detail)
            if problem.puzzle:
                got = repr(trial.got[:30]) if trial.got else tr("nothing")
                what += " " + tr(
                    "Expected {answer}, got {got}.", answer=expected_text(trial.test), got=got
                )
            lines.append(
                one_line(
                    tr(
                        "{name}, on {test}: {what}",
                        name=judgement.name,
                        test=trial.test.name,
                        what=what,
                    )
                )
            )
            notes = [*map(worded, judgement.hints), trial.jury_message[:300]]
            lines += [f"  {one_line(note)}" for note in notes if note]
    return lines


def verification_table(verification: Verification, problem: Problem) -> Table:
    titles = [tr("Solution"), tr("Expected"), tr("Verdict")]
    table = _table(titles, [*[tr("Points")] * problem.scored, tr("Time"), ""])
    for judgement, expected, surprise in verification.solutions:
        table.add_row(
            Text(one_line(judgement.name)),
            Text(one_line(expected)),
            Text(judgement.verdict),
            *[Text(points_text(judgement.points))] * problem.scored,
            _slowest(judgement.trials) if judgement.trials else "",
            Text(tr("differs"), "bold red") if surprise else Text(tr("ok"), "green"),
        )
    return table


def verification_lines(verification: Verification) -> list[str | Text]:
    lines: list[str | Text] = [
        one_line(tr("Skipped: {reason}", reason=worded(reason)))
        for reason in verification.skipped.values()
    ]
    differing = [each for each in verification.solutions if each.surprise]
    for judgement, _, surprise in differing:
        lines.append(Text(one_line(f"{judgement.name}: {worded(surprise)}"), "bold"))
        if judgement.build_error:
            lines.append(_build_error(judgement))
        elif failure := judgement.failure:
            lines.append(one_line(tr("The first failure is on {test}.", test=failure.test.name)))
            lines.append(failure_report(failure, judgement.hints))
    summary = tr(
        "As expected: {agreeing}. Not as expected: {differing}. Skipped: {skipped}.",
        agreeing=len(verification.solutions) - len(differing),
        differing=len(differing),
        skipped=len(verification.skipped),
    )
    return [*lines, summary]


def failed_tests(trials: Sequence[Trial]) -> str:
    """Such as `W3 W14-17 T39`, with each verdict's initial."""
    runs = []
    for verdict, alike in groupby(enumerate(trials, 1), lambda pair: pair[1].verdict):
        first, *rest = (number for number, _ in alike)
        if verdict != ACCEPTED:
            runs.append(f"{verdict[0].upper()}{first}" + (f"-{rest[-1]}" if rest else ""))
    return " ".join(runs)


def _build_error(judgement: Judgement) -> str:
    """The first line may be advice, and is never cut."""
    first, _, rest = worded(judgement.build_error).partition("\n")
    return f"{one_line(first)}\n{excerpt(rest, 8)}".rstrip()


def _table(words: Sequence[str], numbers: Sequence[str]) -> Table:
    table = Table(box=None, pad_edge=False)
    for title in words:
        table.add_column(title, overflow="fold")
    for title in numbers:
        table.add_column(title, justify="right", overflow="fold")
    return table


def _slowest(trials: Sequence[Trial]) -> str:
    return time_text(max(trial.seconds for trial in trials))
