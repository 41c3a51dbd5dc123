"""What `judge` and `stress` print."""

import math
from collections.abc import Sequence
from itertools import groupby

from rich.table import Table
from rich.text import Text

from arena.referees.judge.judge import ACCEPTED, Judgement, Limits, Trial
from arena.views.common.text import count, duration, one_line, printable

_SHOWN_LINES, _SHOWN_COLUMNS = 24, 64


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
    verdict = _verdict(trial.verdict, f"{trial.verdict:12}")
    return Text.assemble(name, "  ", verdict, f"{duration(trial.seconds):>10}{_mb([trial]):>9}")


def failure_report(trial: Trial) -> Text:
    report = Text.assemble(_verdict(trial.verdict, trial.verdict), f": {one_line(trial.detail)}")
    sections = [("Input", trial.test.input), ("Expected", trial.test.answer), ("Got", trial.got)]
    if trial.log.strip():
        sections.append(("Its stderr", trial.log))
    for title, text in sections:
        body = _excerpt(text) or "(nothing)"
        report.append(f"\n{title}:", "bold").append(("\n" if "\n" in body else " ") + body)
    if trial.test.doubt:
        report.append(f"\nThe test may be wrong: {one_line(trial.test.doubt)}", "yellow")
    return report


def conclusion(judgement: Judgement, limits: Limits) -> Text:
    """What follows the lines of a single solution's tests."""
    name, trials = one_line(judgement.name), judgement.trials
    text = Text()
    if judgement.build_error:
        text.append(printable(judgement.build_error) + "\n")
    elif failure := judgement.failure:
        text.append(f"\nThe first failure is on {one_line(failure.test.name)}.\n", "bold")
        text.append(failure_report(failure)).append("\n")
        if _excerpt(failure.test.input) != failure.test.input.rstrip():
            text.append("The input is cut here. --export FOLDER writes the built-in tests whole.\n")
    elif late := [trial for trial in trials if trial.seconds > limits.checked_seconds]:
        text.append(
            f"\nIt needed the start-up allowance on {count(len(late), 'test')}."
            " A contest has none: try --startup 0.\n",
            "yellow",
        )
    text.append(f"\n{name}: ").append(_verdict(judgement.verdict, judgement.verdict))
    if trials:
        text.append(f", {_passed(judgement)} of {count(len(trials), 'test')} passed.")
    return text


def class_table(judgements: Sequence[Judgement]) -> Table:
    """Best first. The last column numbers the tests from 1, in their order."""
    table = Table(box=None, pad_edge=False)
    for title in ("Solution", "Verdict", "Passed", "Time", "Memory", "Failed tests"):
        numeric = title in ("Passed", "Time", "Memory")
        table.add_column(title, justify="right" if numeric else "left", overflow="fold")
    for judgement in sorted(judgements, key=_passed, reverse=True):
        cells = [Text(one_line(judgement.name)), _verdict(judgement.verdict, judgement.verdict)]
        if trials := judgement.trials:
            slowest = duration(max(trial.seconds for trial in trials))
            cells += map(Text, (f"{_passed(judgement)}/{len(trials)}", slowest, _mb(trials)))
            cells.append(Text(_failed(trials)))
        table.add_row(*cells)
    return table


def class_failures(judgements: Sequence[Judgement]) -> list[str]:
    """Each solution's first failure, in brief."""
    lines = []
    for judgement in judgements:
        if judgement.build_error:
            lines.append(_excerpt(judgement.build_error, 8))
        elif trial := judgement.failure:
            got = repr(trial.got[:30]) if trial.got else "nothing"
            what = f"{trial.detail} Expected {trial.test.answer}, got {got}."
            lines.append(one_line(f"{judgement.name}, on {trial.test.name}: {what}"))
    return lines


def _verdict(verdict: str, text: str) -> Text:
    return Text.assemble((text, "green" if verdict == ACCEPTED else "bold red"))


def _failed(trials: Sequence[Trial]) -> str:
    """Such as `W3 W14-17 T39`, with each verdict's initial."""
    runs = []
    for verdict, alike in groupby(enumerate(trials, 1), lambda pair: pair[1].verdict):
        first, *rest = (number for number, _ in alike)
        if verdict != ACCEPTED:
            runs.append(f"{verdict[0].upper()}{first}" + (f"-{rest[-1]}" if rest else ""))
    return " ".join(runs)


def _passed(judgement: Judgement) -> int:
    return sum(trial.passed for trial in judgement.trials)


def _mb(trials: Sequence[Trial]) -> str:
    """A program may be gone before its memory is first read."""
    peak = max(trial.peak_mb for trial in trials)
    return f"{math.ceil(peak)} MB" if peak else "-"


def _excerpt(text: str, most: int = _SHOWN_LINES) -> str:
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
