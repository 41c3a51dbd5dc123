"""The report on one solution, on a class, or on a package's own solutions."""

import math
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena import textfiles
from arena.messages import AnyText
from arena.referees.judge.comparers import SHOWN_BYTES
from arena.referees.judge.judging import JudgeReport
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.results import JudgedTest, Judgement, Verification, ranked
from arena.referees.judge.running import SolutionLimits
from arena.referees.judge.verdicts import ACCEPTED
from arena.translation import tr, tr_plural, worded
from arena.views.text import one_line, printable, time_text

_SHOWN_LINES, _SHOWN_COLUMNS = 24, 64


def print_report(report: JudgeReport, screen: Console) -> None:
    problem, limits, judgements, verification = report
    if verification:
        screen.print("", _verification_table(verification, problem))
        screen.print("", *_verification_lines(verification), sep="\n", soft_wrap=True)
    elif len(judgements) == 1:
        screen.print(_conclusion(judgements[0], problem, limits), soft_wrap=True)
    elif judgements:
        screen.print("", class_table(judgements, minimise=problem.minimise))
        screen.print("", *_class_failures(judgements), sep="\n", soft_wrap=True)


def failure_report(result: JudgedTest, hints: Sequence[AnyText] = ()) -> Text:
    test = result.test
    report = Text.assemble(coloured(result.verdict), f": {one_line(result.detail)}")
    # An interactor's input is what the solution had to find out.
    hidden = result.secret and result.dialogue is not None
    sections = [] if hidden else [(tr("Input"), _start(test.input))]
    if result.dialogue is None:
        sections += [(tr("Expected"), expected_text(test))] * bool(test.answer)
        sections += [(tr("Got"), result.got)]
    else:
        sections += [(tr("The dialogue, with > before the solution's lines"), result.dialogue)]
    extras = [
        (tr("Its stderr"), result.log),
        (tr("For the jury"), result.jury_message),
        (tr("The author's hint"), test.hint),
    ]
    for title, text in sections + [extra for extra in extras if extra[1].strip()]:
        body = _excerpt(text) or tr("(nothing)")
        report.append(f"\n{title}:", "bold").append(("\n" if "\n" in body else " ") + body)
    if test.doubt:
        report.append(
            "\n" + tr("The test may be wrong: {doubt}", doubt=one_line(test.doubt)), "yellow"
        )
    for hint in hints:
        report.append(f"\n{one_line(hint)}", "yellow")
    return report


def _conclusion(judgement: Judgement, problem: Problem, limits: SolutionLimits) -> Text:
    """What follows the lines of a single solution's tests."""
    name, results = one_line(judgement.name), judgement.results
    text = Text()
    if judgement.build_error:
        text.append(printable(judgement.build_error) + "\n")
    elif failure := judgement.failure:
        heading = tr("The first failure is on {test}.", test=one_line(failure.test.name))
        text.append(f"\n{heading}\n", "bold")
        text.append(failure_report(failure, judgement.hints)).append("\n")
        given = _start(failure.test.input)
        if failure.dialogue is None and _excerpt(given) != printable(given).rstrip():
            text.append(tr("The input is cut here. --export FOLDER writes the tests whole.") + "\n")
    elif late := [result for result in results if result.seconds > limits.checked_seconds]:
        warning = tr_plural(
            "It needed the start-up allowance on {n:,} test. A contest has none.",
            "It needed the start-up allowance on {n:,} tests. A contest has none.",
            len(late),
        )
        text.append(f"\n{warning}\n", "yellow")
    if groups := group_points(judgement, problem):
        width = max(map(len, groups))
        lines = (f"{one_line(group):{width}}  {points_text(p)}\n" for group, p in groups.items())
        text.append("\n" + tr("Points by group:") + "\n", "bold").append("".join(lines))
    text.append(f"\n{name}: ").append(coloured(judgement.verdict))
    if results:
        text.append(
            ", "
            + tr_plural(
                "{passed} of {n:,} test passed.",
                "{passed} of {n:,} tests passed.",
                len(results),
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


def megabytes(results: Sequence[JudgedTest]) -> str:
    """A program may be gone before its memory is first read."""
    peak = max(result.peak_mb for result in results)
    return tr("{mb} MB", mb=math.ceil(peak)) if peak else "-"


def _excerpt(text: str, most: int = _SHOWN_LINES) -> str:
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
    with path.open("rb") as file:
        text, rest = textfiles.decode(file.read(SHOWN_BYTES)), path.stat().st_size - SHOWN_BYTES
    return text + "\n" + tr("[and {size:,} more bytes]", size=rest) if rest > 0 else text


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
        if results := judgement.results:
            passed = f"{judgement.passed}/{len(results)}"
            cells += map(
                Text, (passed, _slowest(results), megabytes(results), failed_tests(results))
            )
        table.add_row(*cells)
    return table


def _class_failures(judgements: Sequence[Judgement]) -> list[str]:
    """Each solution's first failure, in brief."""
    lines = []
    for judgement in judgements:
        if judgement.build_error:
            lines.append(_build_error(judgement))
        elif result := judgement.failure:
            what, test = worded(result.detail), result.test
            if test.comparer.short_answers:
                got = repr(result.got[:30]) if result.got else tr("nothing")
                what += " " + tr(
                    "Expected {answer}, got {got}.", answer=expected_text(test), got=got
                )
            line = tr("{name}, on {test}: {what}", name=judgement.name, test=test.name, what=what)
            lines.append(one_line(line))
            notes = [*judgement.hints, result.jury_message[:300]]
            lines += [f"  {one_line(note)}" for note in notes if note]
    return lines


def _verification_table(verification: Verification, problem: Problem) -> Table:
    titles = [tr("Solution"), tr("Expected"), tr("Verdict")]
    table = _table(titles, [*[tr("Points")] * problem.scored, tr("Time"), ""])
    for judgement, expected, surprise in verification.solutions:
        table.add_row(
            Text(one_line(judgement.name)),
            Text(one_line(expected)),
            Text(judgement.verdict),
            *[Text(points_text(judgement.points))] * problem.scored,
            _slowest(judgement.results) if judgement.results else "",
            Text(tr("differs"), "bold red") if surprise else Text(tr("ok"), "green"),
        )
    return table


def _verification_lines(verification: Verification) -> list[str | Text]:
    lines: list[str | Text] = [
        one_line(tr("Skipped: {reason}", reason=reason)) for reason in verification.skipped.values()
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


def failed_tests(results: Sequence[JudgedTest]) -> str:
    """Such as `W3 W14-17 T39`, with each verdict's initial."""
    runs = []
    for verdict, alike in groupby(enumerate(results, 1), lambda pair: pair[1].verdict):
        first, *rest = (number for number, _ in alike)
        if verdict != ACCEPTED:
            runs.append(f"{verdict[0].upper()}{first}" + (f"-{rest[-1]}" if rest else ""))
    return " ".join(runs)


def _build_error(judgement: Judgement) -> str:
    """The first line may be advice, and is never cut."""
    first, _, rest = worded(judgement.build_error).partition("\n")
    return f"{one_line(first)}\n{_excerpt(rest, 8)}".rstrip()


def _table(words: Sequence[str], numbers: Sequence[str]) -> Table:
    table = Table(box=None, pad_edge=False)
    for title in words:
        table.add_column(title, overflow="fold")
    for title in numbers:
        table.add_column(title, justify="right", overflow="fold")
    return table


def _slowest(results: Sequence[JudgedTest]) -> str:
    return time_text(max(result.seconds for result in results))
