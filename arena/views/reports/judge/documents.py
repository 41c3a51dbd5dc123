"""The results for programs: JSON documents, and the class table as CSV."""

import csv
import io
from collections.abc import Sequence

from arena.referees.judge.grading.results import Judgement, Trial, ranked
from arena.referees.judge.grading.verify import Verification
from arena.referees.judge.limits import Limits
from arena.referees.judge.problems.problem import Problem
from arena.views.common.text import one_line
from arena.views.reports.judge.solution import expected_text, group_points, points_text
from arena.views.reports.judge.tables import failed_tests
from arena.views.reports.spreadsheet import text_cell

Document = dict[str, object]


def judge_document(judgements: Sequence[Judgement], limits: Limits) -> Document:
    return {"solutions": list(map(_solution, judgements)), "limits": _limits(limits)}


def verification_document(verification: Verification, limits: Limits) -> Document:
    solutions = [
        _solution(judgement) | {"expected": one_line(expected), "as_expected": not surprise}
        for judgement, expected, surprise in verification.solutions
    ]
    skipped = [
        {"name": one_line(name), "reason": one_line(str(reason))}
        for name, reason in verification.skipped.items()
    ]
    return {"solutions": solutions, "limits": _limits(limits), "skipped": skipped}


def stress_document(failure: Trial | None, saved: str | None) -> Document:
    fields = ("input", "expected", "got", "verdict", "saved")
    if not failure:
        return dict.fromkeys(fields)
    given = failure.test.input.read_bytes().decode(errors="replace")
    values = (given, expected_text(failure.test), failure.got, failure.verdict, saved)
    return dict(zip(fields, values, strict=True))


def class_csv(judgements: Sequence[Judgement], problem: Problem) -> bytes:
    """With a BOM, without which Excel reads Cyrillic as some other alphabet."""
    groups = max((list(group_points(each, problem)) for each in judgements), key=len, default=[])
    text = io.StringIO()
    writer = csv.writer(text)
    titles = ["name", "verdict", "points", "passed", "tests", "seconds", "memory_mb", "failed"]
    writer.writerow([*titles, *map(text_cell, groups)])
    for judgement in ranked(judgements, minimise=problem.minimise):
        trials, by_group = judgement.trials, group_points(judgement, problem)
        writer.writerow(
            [
                text_cell(judgement.name),
                judgement.verdict,
                points_text(judgement.points),
                judgement.passed,
                len(problem.tests),
                f"{max(trial.seconds for trial in trials):.3f}" if trials else "",
                f"{max(trial.peak_mb for trial in trials):.1f}" if trials else "",
                failed_tests(trials),
                *(points_text(by_group.get(group)) for group in groups),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _limits(limits: Limits) -> Document:
    return {"seconds": limits.seconds, "memory_mb": limits.memory}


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
        "tests": list(map(_test, judgement.trials)),
    }


def _test(trial: Trial) -> Document:
    return {
        "name": one_line(trial.test.name),
        "verdict": trial.verdict,
        "seconds": round(trial.seconds, 4),
        "memory_mb": round(trial.peak_mb, 1) or None,
    } | ({} if trial.points is None else {"points": trial.points})
