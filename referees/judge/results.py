"""The results of judging, and whether a package's own solutions got those that it expects."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import AnyText, joined, msg
from arena.referees.judge.problems.problem import JurySolution, Problem, Rule, Test
from arena.referees.judge.verdicts import (
    ACCEPTED,
    ANY,
    BUILD_ERROR,
    NOT_JUDGED,
    Mark,
    grade,
)

_CLOSE = 1e-6


@dataclass(frozen=True, slots=True)
class JudgedTest:
    """One solution on one test."""

    test: Test
    verdict: str
    detail: AnyText
    got: str
    """The start of its output, if it failed."""
    log: str
    seconds: float
    peak_mb: float
    points: float | None = None
    """Set if the checker gave any."""
    dialogue: str | None = None
    """Set if the problem is interactive."""
    jury_message: str = ""
    """Not for students."""
    secret: bool = False
    """Whether a report must leave out an interactor's input."""

    @property
    def passed(self) -> bool:
        return self.verdict == ACCEPTED

    @property
    def earned(self) -> float:
        if self.points is not None:
            return self.points
        return (self.test.worth or 0.0) if self.passed else self.test.failing_points


@dataclass(frozen=True)
class Judgement:
    name: str
    results: Sequence[JudgedTest] = ()
    build_error: AnyText = ""
    lacks_tool: bool = False
    """Whether the build error is this machine's, and not the solution's."""
    dialect: str = ""
    hints: Sequence[AnyText] = ()
    """Flaws in the source that may explain a failure."""
    groups: Mapping[str, Mark] = field(default_factory=dict)
    """The whole problem's mark has the empty name."""
    points: float | None = None
    """Set if the problem has any."""

    @property
    def failure(self) -> JudgedTest | None:
        return next((result for result in self.results if not result.passed), None)

    @property
    def passed(self) -> int:
        return sum(result.passed for result in self.results)

    @property
    def verdict(self) -> str:
        if self.build_error:
            return NOT_JUDGED if self.lacks_tool else BUILD_ERROR
        return self.failure.verdict if self.failure else ACCEPTED


def graded(problem: Problem, judgement: Judgement) -> Judgement:
    """The judgement with its points. Without groups, they are the sum of the checker's."""
    results = judgement.results
    if problem.groups and results:
        marks = grade(problem.groups, {t.test.name: Mark(t.verdict, t.earned) for t in results})
        return replace(judgement, groups=marks, points=marks[""].points if problem.scored else None)
    given = [result.points for result in results if result.points is not None]
    return replace(judgement, points=round(sum(given), 9) if given and not problem.kattis else None)


def ranked(judgements: Iterable[Judgement], *, minimise: bool = False) -> list[Judgement]:
    """Best first."""

    def merit(judgement: Judgement) -> tuple[float, ...]:
        points = judgement.points or 0.0
        if minimise:
            return judgement.passed, -points
        # A checker may give points only where it doesn't accept outright, which is worth more.
        outright = sum(result.passed and result.points is None for result in judgement.results)
        return (
            0 if judgement.groups and judgement.points is not None else outright,
            points,
            judgement.passed,
        )

    return sorted(judgements, key=merit, reverse=True)


class Verified(NamedTuple):
    judgement: Judgement
    expected: str
    surprise: AnyText
    """How it differs from what was expected, if it does."""


class Verification(NamedTuple):
    solutions: list[Verified]
    skipped: dict[str, AnyText]
    """The reasons, by the solutions' names."""


def verification(problem: Problem, judgements: Sequence[Judgement]) -> Verification:
    """`judgements` are those of the problem's jury_solutions, in their order."""
    solutions, skipped = [], dict(problem.unverified)
    for own, judgement in zip(problem.jury_solutions, judgements, strict=True):
        if judgement.lacks_tool:
            skipped[judgement.name] = judgement.build_error
        else:
            surprise = _surprise(problem, own, judgement)
            solutions.append(Verified(judgement, own.expected, surprise))
    if not solutions:
        message = msg("None of the problem's own solutions can run here.")
        raise InputError(joined(message, *skipped.values(), by="\n"))
    return Verification(solutions, skipped)


def _surprise(problem: Problem, own: JurySolution, judgement: Judgement) -> AnyText:
    """The first way in which it differs from what was expected, or nothing."""
    if judgement.build_error:
        return msg("It doesn't build.")
    whole = judgement.groups.get("")
    if own.partial:
        return _not_partial(problem, judgement) or _first_breach(own, judgement)
    # A grader may accept a solution that failed some tests. One that the package calls accepted
    # must then still have full points.
    if whole and whole.verdict in own.overall:
        short = own.expected == ACCEPTED and not _is_best(problem, judgement)
        if not (short and judgement.failure):
            return ""
    return _first_breach(own, judgement)


def _is_best(problem: Problem, judgement: Judgement) -> bool:
    groups = problem.groups
    best = (groups.least if problem.minimise else groups.most) if groups else None
    if best is None or judgement.points is None:
        return not judgement.failure and all(result.points is None for result in judgement.results)
    return math.isclose(judgement.points, best, abs_tol=_CLOSE)


def _not_partial(problem: Problem, judgement: Judgement) -> AnyText:
    if _is_best(problem, judgement):
        return msg("It should score less than the best.")
    whole = judgement.groups.get("")
    if not judgement.points and not (whole and whole.verdict == ACCEPTED):
        return msg("It should score some points.")
    return ""


def _first_breach(own: JurySolution, judgement: Judgement) -> AnyText:
    return next(filter(None, (_breach(rule, judgement) for rule in own.rules)), "")


def _breach(rule: Rule, judgement: Judgement) -> AnyText:
    results = [result for result in judgement.results if rule.covers(result.test.name)]
    for result in results:
        if result.verdict not in rule.permitted:
            return msg("It got {verdict} on {test}.", verdict=result.verdict, test=result.test.name)
    if rule.required != ANY and not any(result.verdict in rule.required for result in results):
        return msg("No test gave any of: {verdicts}.", verdicts=", ".join(sorted(rule.required)))
    if rule.message and not any(rule.message in result.jury_message for result in results):
        return msg("The checker never told the jury {message!r}.", message=rule.message)
    if rule.points:
        least, most = rule.points
        for name, mark in judgement.groups.items():
            about = rule.tests.fullmatch(name) if rule.tests else not name
            if about and not least - _CLOSE <= mark.points <= most + _CLOSE:
                return msg(
                    "It scored {points:g}, and not from {least:g} to {most:g}.",
                    points=mark.points,
                    least=least,
                    most=most,
                )
    return ""
