"""The report on one solution."""

import math
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from arena.messages import AnyText
from arena.referees.judge.grading.results import Judgement, Trial
from arena.referees.judge.grading.verdicts import ACCEPTED
from arena.referees.judge.jury.program import shown_start
from arena.referees.judge.limits import Limits
from arena.referees.judge.problems.problem import Problem, Test
from arena.translation import tr, tr_plural, worded
from arena.views.common.text import one_line, printable, time_text

_SHOWN_LINES, _SHOWN_COLUMNS = 24, 64
_READ_BYTES = 1 << 20


def limits_line(limits: Limits) -> str:
    time = tr(
        "{seconds:g} s a test and {startup:g} s to start",
        seconds=limits.seconds,
        startup=limits.startup,
    )
    if limits.checked_seconds != limits.seconds:
        time += " " + tr(
            "({seconds:g} s for a native build with checks)", seconds=limits.checked_seconds
        )
    parts = [
        tr("any time") if limits.seconds == math.inf else time,
        tr("{mb} MB", mb=limits.memory) if limits.memory else tr("any memory"),
        *[tr("in the sandbox")] * limits.sandbox,
    ]
    return tr("Limits: {limits}.", limits=", ".join(parts))


def trial_line(trial: Trial, name_width: int) -> Text:
    name = Text(one_line(trial.test.name))
    name.align("left", max(name_width, name.cell_len))
    verdict = coloured(trial.verdict, f"{trial.verdict:12}")
    points = "" if trial.points is None else f"{points_text(trial.points):>9}"
    used = f"{time_text(trial.seconds):>10}{megabytes([trial]):>9}"
    return Text.assemble(name, "  ", verdict, used, points)


def failure_report(trial: Trial, hints: Sequence[AnyText] = ()) -> Text:
    test = trial.test
    report = Text.assemble(coloured(trial.verdict), f": {one_line(trial.detail)}")
    # An interactor's input is what the solution had to find out.
    hidden = trial.secret and trial.dialogue is not None
    sections = [] if hidden else [(tr("Input"), _start(test.input))]
    if trial.dialogue is None:
        sections += [(tr("Expected"), expected_text(test))] * bool(test.answer)
        sections += [(tr("Got"), trial.got)]
    else:
        sections += [(tr("The dialogue, with > before the solution's lines"), trial.dialogue)]
    extras = [
        (tr("Its stderr"), trial.log),
        (tr("For the jury"), trial.jury_message),
        (tr("The author's hint"), test.hint),
    ]
    for title, text in sections + [extra for extra in extras if extra[1].strip()]:
        body = excerpt(text) or tr("(nothing)")
        report.append(f"\n{title}:", "bold").append(("\n" if "\n" in body else " ") + body)
    if test.doubt:
        report.append(
            "\n" + tr("The test may be wrong: {doubt}", doubt=one_line(test.doubt)), "yellow"
        )
    for hint in hints:
        report.append(f"\n{one_line(worded(hint))}", "yellow")
    return report


def conclusion(judgement: Judgement, problem: Problem, limits: Limits) -> Text:
    """What follows the lines of a single solution's tests."""
    name, trials = one_line(judgement.name), judgement.trials
    text = Text()
    if judgement.build_error:
        text.append(printable(worded(judgement.build_error)) + "\n")
    elif failure := judgement.failure:
        heading = tr("The first failure is on {test}.", test=one_line(failure.test.name))
        text.append(f"\n{heading}\n", "bold")
        text.append(failure_report(failure, judgement.hints)).append("\n")
        given = _start(failure.test.input)
        if failure.dialogue is None and excerpt(given) != printable(given).rstrip():
            text.append(tr("The input is cut here. --export FOLDER writes the tests whole.") + "\n")
    elif late := [trial for trial in trials if trial.seconds > limits.checked_seconds]:
        warning = tr_plural(
            "It needed the start-up allowance on {n:,} test. A contest has none: try --startup 0.",
            "It needed the start-up allowance on {n:,} tests. A contest has none: try --startup 0.",
            len(late),
        )
        text.append(f"\n{warning}\n", "yellow")
    if groups := group_points(judgement, problem):
        width = max(map(len, groups))
        lines = (f"{one_line(group):{width}}  {points_text(p)}\n" for group, p in groups.items())
        text.append("\n" + tr("Points by group:") + "\n", "bold").append("".join(lines))
    text.append(f"\n{name}: ").append(coloured(judgement.verdict))
    if trials:
        text.append(
            ", "
            + tr_plural(
                "{passed} of {n:,} test passed.",
                "{passed} of {n:,} tests passed.",
                len(trials),
                passed=judgement.passed,
            )
        )
    if judgement.points is not None:
        points, most = points_text(judgement.points), problem.groups and problem.groups.most
        if most and not problem.minimise:
            text.append(
                " " + tr("Points: {points} of {most}.", points=points, most=points_text(most))
            )
        else:
            text.append(" " + tr("Points: {points}.", points=points))
    return text


def group_points(judgement: Judgement, problem: Problem) -> dict[str, float]:
    """The points for each group that holds tests, if there are several."""
    if not problem.scored or not problem.groups or not judgement.groups:
        return {}
    inner = [g.name for g in problem.groups.groups() if any(isinstance(m, str) for m in g.members)]
    inner = [name for name in inner if name != "sample"]
    return {name: judgement.groups[name].points for name in inner} if len(inner) > 1 else {}


def expected_text(test: Test) -> str:
    return _start(test.answer).strip() if test.answer else ""


def points_text(points: float | None) -> str:
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def coloured(verdict: str, text: str = "") -> Text:
    return Text.assemble((text or verdict, "green" if verdict == ACCEPTED else "bold red"))


def megabytes(trials: Sequence[Trial]) -> str:
    """A program may be gone before its memory is first read."""
    peak = max(trial.peak_mb for trial in trials)
    return tr("{mb} MB", mb=math.ceil(peak)) if peak else "-"


def excerpt(text: str, most: int = _SHOWN_LINES) -> str:
    lines = printable(text).rstrip().split("\n")
    if len(lines) > most + 1:
        half = most // 2
        lines[half:-half] = [
            tr_plural("[{n:,} more line]", "[{n:,} more lines]", len(lines) - 2 * half)
        ]
    return "\n".join(
        line[:_SHOWN_COLUMNS] + " " + tr("[{n:,} more]", n=len(line) - _SHOWN_COLUMNS)
        if len(line) > 2 * _SHOWN_COLUMNS
        else line
        for line in lines
    )


def _start(path: Path) -> str:
    text, rest = shown_start(path, _READ_BYTES), path.stat().st_size - _READ_BYTES
    return text + "\n" + tr("[and {size:,} more bytes]", size=rest) if rest > 0 else text
