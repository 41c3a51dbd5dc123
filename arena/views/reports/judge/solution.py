"""The report on one solution."""

import math
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from arena.referees.judge.jury.program import read_start
from arena.referees.judge.limits import Limits
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.results import Judgement, Trial
from arena.referees.judge.verdicts import ACCEPTED
from arena.translation import tr
from arena.views.common.text import count, duration, one_line, printable

_SHOWN_LINES, _SHOWN_COLUMNS = 24, 64
_READ_BYTES = 1 << 20


def limits_line(limits: Limits) -> str:
    time = f"{limits.seconds:g} s a test and {limits.startup:g} s to start"
    if limits.checked_seconds != limits.seconds:
        time += f" ({limits.checked_seconds:g} s for a native build with checks)"
    memory = f"{limits.memory} MB" if limits.memory else "any memory"
    parts = ["any time" if limits.seconds == math.inf else time, memory]
    return "Limits: " + ", ".join(parts + ["in the sandbox"] * limits.sandbox) + "."


def trial_line(trial: Trial, name_width: int) -> Text:
    name = Text(one_line(trial.test.name))
    name.align("left", max(name_width, name.cell_len))
    verdict = coloured(trial.verdict, f"{trial.verdict:12}")
    points = "" if trial.points is None else f"{points_text(trial.points):>9}"
    used = f"{duration(trial.seconds):>10}{megabytes([trial]):>9}"
    return Text.assemble(name, "  ", verdict, used, points)


def failure_report(trial: Trial, hints: Sequence[str] = ()) -> Text:
    test = trial.test
    report = Text.assemble(coloured(trial.verdict), f": {one_line(trial.detail)}")
    # An interactor's input is what the solution had to find out.
    hidden = trial.secret and trial.dialogue is not None
    sections = [] if hidden else [("Input", _start(test.input))]
    if trial.dialogue is None:
        sections += [("Expected", expected_text(test))] * bool(test.answer)
        sections += [("Got", trial.got)]
    else:
        sections += [(tr("The dialogue, with > before the solution's lines"), trial.dialogue)]
    extras = [
        ("Its stderr", trial.log),
        (tr("For the jury"), trial.jury_message),
        (tr("The author's hint"), test.hint),
    ]
    for title, text in sections + [extra for extra in extras if extra[1].strip()]:
        body = excerpt(text) or "(nothing)"
        report.append(f"\n{title}:", "bold").append(("\n" if "\n" in body else " ") + body)
    if test.doubt:
        report.append(f"\nThe test may be wrong: {one_line(test.doubt)}", "yellow")
    for hint in hints:
        report.append(f"\n{one_line(hint)}", "yellow")
    return report


def conclusion(judgement: Judgement, problem: Problem, limits: Limits) -> Text:
    """What follows the lines of a single solution's tests."""
    name, trials = one_line(judgement.name), judgement.trials
    text = Text()
    if judgement.build_error:
        text.append(printable(judgement.build_error) + "\n")
    elif failure := judgement.failure:
        text.append(f"\nThe first failure is on {one_line(failure.test.name)}.\n", "bold")
        text.append(failure_report(failure, judgement.hints)).append("\n")
        given = _start(failure.test.input)
        if failure.dialogue is None and excerpt(given) != printable(given).rstrip():
            text.append(tr("The input is cut here. --export FOLDER writes the tests whole.") + "\n")
    elif late := [trial for trial in trials if trial.seconds > limits.checked_seconds]:
        text.append(
            f"\nIt needed the start-up allowance on {count(len(late), 'test')}."
            " A contest has none: try --startup 0.\n",
            "yellow",
        )
    if groups := group_points(judgement, problem):
        width = max(map(len, groups))
        lines = (f"{one_line(group):{width}}  {points_text(p)}\n" for group, p in groups.items())
        text.append(f"\n{tr('Points by group:')}\n", "bold").append("".join(lines))
    text.append(f"\n{name}: ").append(coloured(judgement.verdict))
    if trials:
        text.append(f", {judgement.passed} of {count(len(trials), 'test')} passed.")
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
    return f"{math.ceil(peak)} MB" if peak else "-"


def excerpt(text: str, most: int = _SHOWN_LINES) -> str:
    lines = printable(text).rstrip().split("\n")
    if len(lines) > most + 1:
        half = most // 2
        lines[half:-half] = [f"[{len(lines) - 2 * half:,} more lines]"]
    return "\n".join(
        f"{line[:_SHOWN_COLUMNS]} [{len(line) - _SHOWN_COLUMNS:,} more]"
        if len(line) > 2 * _SHOWN_COLUMNS
        else line
        for line in lines
    )


def _start(path: Path) -> str:
    text, rest = read_start(path, _READ_BYTES), path.stat().st_size - _READ_BYTES
    return text + "\n" + tr("[and {size:,} more bytes]", size=rest) if rest > 0 else text
