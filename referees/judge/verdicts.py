"""The verdicts, and how the verdicts and points of tests make those of their groups.

The verdict for a fault is the status that a bot gets for it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from arena.referees.records.faults import Status

ACCEPTED, WRONG_ANSWER, BUILD_ERROR = "accepted", "wrong-answer", "build-error"
NOT_JUDGED = "not-judged"
"""This machine lacks the solution's compiler."""
PARTIAL = "partial"
"""A testlib checker gave some of the test's points."""
TIMEOUT, STALLED = str(Status.TIMEOUT), str(Status.STALLED)
CRASH, MEMORY = str(Status.CRASH), str(Status.MEMORY)

PASSED = frozenset({ACCEPTED})
WRONG = frozenset({WRONG_ANSWER})
TOO_SLOW = frozenset({TIMEOUT, STALLED})
FAILED = WRONG | TOO_SLOW | {CRASH, MEMORY, PARTIAL}
ANY = PASSED | FAILED


PASS_FAIL = "pass-fail"
TOTALS: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": sum,
    "min": min,
    "max": max,
    "avg": fmean,
}
VERDICT_MODES = ("first_error", "worst_error", "always_accept")
_WORST_FIRST = (CRASH, MEMORY, TIMEOUT, STALLED, WRONG_ANSWER, PARTIAL)


class Mark(NamedTuple):
    verdict: str
    points: float


@dataclass(frozen=True, kw_only=True)
class Group:
    name: str
    members: Sequence["Group | str"]
    """Groups, and the names of tests."""
    total: str = "sum"
    """One of TOTALS, or PASS_FAIL for `most` points or none."""
    most: float | None = None
    least: float | None = None
    needs: Sequence[str] = ()
    """Groups whose every test must pass for this one to score."""
    stops: bool = False
    """Whether the members after the first failure are left out."""
    verdict: str = "first_error"
    """One of VERDICT_MODES."""
    any_accepts: bool = False
    only_last: bool = False
    """Whether the samples, which come first, are left out."""

    def groups(self) -> Iterator["Group"]:
        """Itself and all those inside it."""
        yield self
        for member in self.members:
            if isinstance(member, Group):
                yield from member.groups()

    def tests(self) -> Iterator[str]:
        return (name for group in self.groups() for name in group.members if isinstance(name, str))


def grade(top: Group, tests: Mapping[str, Mark]) -> dict[str, Mark]:
    """Each group's mark by its name, inner groups first."""
    groups = {group.name: group for group in top.groups()}
    clean = {
        name: all(tests[test].verdict == ACCEPTED for test in group.tests())
        for name, group in groups.items()
    }
    marks: dict[str, Mark] = {}

    def visit(group: Group) -> Mark:
        inner = [visit(m) if isinstance(m, Group) else tests[m] for m in group.members]
        mark = _combined(group, inner)
        if not all(clean[name] for name in _needed(group, groups)):
            mark = Mark(mark.verdict, 0.0)
        marks[group.name] = mark
        return mark

    visit(top)
    return marks


def _needed(group: Group, groups: Mapping[str, Group]) -> set[str]:
    needed, pending = set[str](), list(group.needs)
    while pending:
        if (name := pending.pop()) not in needed:
            needed.add(name)
            pending += groups[name].needs
    return needed


def _combined(group: Group, marks: list[Mark]) -> Mark:
    if group.stops:
        failures = (n for n, mark in enumerate(marks, 1) if mark.verdict != ACCEPTED)
        marks = marks[: next(failures, None)]
    if group.only_last:
        marks = marks[-1:]
    if not marks:
        return Mark(ACCEPTED, 0.0)
    errors = [mark.verdict for mark in marks if mark.verdict != ACCEPTED]
    if group.total == PASS_FAIL:
        points = 0.0 if errors else group.most or 0.0
    else:
        points = TOTALS[group.total]([mark.points for mark in marks])
    forgiven = group.verdict == "always_accept" or (group.any_accepts and len(errors) < len(marks))
    if forgiven or not errors:
        return Mark(ACCEPTED, round(points, 9))
    worst = min(errors, key=_WORST_FIRST.index)
    return Mark(worst if group.verdict == "worst_error" else errors[0], round(points, 9))
