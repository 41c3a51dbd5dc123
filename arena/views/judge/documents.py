"""The results for programs: JSON documents, and the class table as CSV."""

import csv
import io
from collections.abc import Sequence

from arena import textfiles
from arena.referees.judge.judging import JudgeReport
from arena.referees.judge.problems.problem import Problem
from arena.referees.judge.results import JudgedTest, Judgement, ranked
from arena.translation import ENGLISH, speaking
from arena.views.judge.report import expected_text, failed_tests, group_points, points_text
from arena.views.reports.spreadsheet import text_cell
from arena.views.text import one_line

Document = dict[str, object]


def judge_document(report: JudgeReport) -> Document:
    limits = {"seconds": report.limits.seconds, "memory_mb": report.limits.memory}
    if not (verification := report.verification):
        return {"solutions": list(map(_solution, report.judgements)), "limits": limits}
    solutions = [
        _solution(judgement) | {"expected": one_line(expected), "as_expected": not surprise}
        for judgement, expected, surprise in verification.solutions
    ]
    skipped = [
        {"name": one_line(name), "reason": one_line(str(reason))}
        for name, reason in verification.skipped.items()
    ]
    return {"solutions": solutions, "limits": limits, "skipped": skipped}


def stress_document(failure: JudgedTest | None, saved: str | None) -> Document:
    fields = ("input", "expected", "got", "verdict", "saved")
    if not failure:
        return dict.fromkeys(fields)
    given = textfiles.decode(failure.test.input.read_bytes())
    with speaking(ENGLISH):
        expected = expected_text(failure.test)
    values = (given, expected, failure.got, failure.verdict, saved)
    return dict(zip(fields, values, strict=True))


def class_csv(judgements: Sequence[Judgement], problem: Problem) -> bytes:
    """With a BOM, without which Excel reads Cyrillic as some other alphabet."""
    groups = max((list(group_points(each, problem)) for each in judgements), key=len, default=[])
    text = io.StringIO()
    writer = csv.writer(text)
    titles = ["name", "verdict", "points", "passed", "tests", "seconds", "memory_mb", "failed"]
    writer.writerow([*titles, *map(text_cell, groups)])
    for judgement in ranked(judgements, minimise=problem.minimise):
        results, by_group = judgement.results, group_points(judgement, problem)
        writer.writerow(
            [
                text_cell(judgement.name),
                judgement.verdict,
                points_text(judgement.points),
                judgement.passed,
                len(problem.tests),
                f"{max(result.seconds for result in results):.3f}" if results else "",
                f"{max(result.peak_mb for result in results):.1f}" if results else "",
                failed_tests(results),
                *(points_text(by_group.get(group)) for group in groups),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _solution(judgement: Judgement) -> Document:
    failure = judgement.failure
    scored = judgement.groups if judgement.points is not None else {}
    return {
        "name": one_line(judgement.name),
        "verdict": judgement.verdict,
        "detail": str(failure.detail if failure else judgement.build_error),
        "points": judgement.points,
        "groups": [
            {"name": one_line(name), "verdict": mark.verdict, "points": mark.points}
            for name, mark in scored.items()
            if name
        ],
        "dialect": judgement.dialect or None,
        "hints": list(map(str, judgement.hints)) if failure else [],
        "dialogue": failure.dialogue if failure else None,
        "jury_message": (failure.jury_message or None) if failure else None,
        "tests": list(map(_test, judgement.results)),
    }


def _test(result: JudgedTest) -> Document:
    return {
        "name": one_line(result.test.name),
        "verdict": result.verdict,
        "seconds": round(result.seconds, 4),
        "memory_mb": round(result.peak_mb, 1) or None,
    } | ({} if result.points is None else {"points": result.points})
