"""Whether a package's own solution got what the package expects of it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import AnyText, joined, msg
from arena.referees.judge.grading.results import Judgement
from arena.referees.judge.grading.verdicts import ACCEPTED, ANY
from arena.referees.judge.problems.problem import Example, Problem, Rule

_CLOSE = 1e-6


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
    """`judgements` are those of the problem's examples, in their order."""
    solutions, skipped = [], dict(problem.unverified)
    for example, judgement in zip(problem.examples, judgements, strict=True):
        if judgement.lacks_tool:
            skipped[judgement.name] = judgement.build_error
        else:
            surprise = _surprise(problem, example, judgement)
            solutions.append(Verified(judgement, example.expected, surprise))
    if not solutions:
        message = msg("None of the problem's own solutions can run here.")
        raise InputError(joined(message, *skipped.values(), by="\n"))
    return Verification(solutions, skipped)


def _surprise(problem: Problem, example: Example, judgement: Judgement) -> AnyText:
    """The first way in which it differs from what was expected, or nothing."""
    if judgement.build_error:
        return msg("It doesn't build.")
    whole = judgement.groups.get("")
    if example.partial:
        return _not_partial(problem, judgement) or _broken(example, judgement)
    # A grader may forgive failed tests, but an accepted solution is still to score in full.
    if whole and whole.verdict in example.overall:
        short = example.expected == ACCEPTED and not _is_best(problem, judgement)
        if not (short and judgement.failure):
            return ""
    return _broken(example, judgement)


def _is_best(problem: Problem, judgement: Judgement) -> bool:
    groups = problem.groups
    best = (groups.least if problem.minimise else groups.most) if groups else None
    if best is None or judgement.points is None:
        return not judgement.failure and all(trial.points is None for trial in judgement.trials)
    return math.isclose(judgement.points, best, abs_tol=_CLOSE)


def _not_partial(problem: Problem, judgement: Judgement) -> AnyText:
    if _is_best(problem, judgement):
        return msg("It should score less than the best.")
    whole = judgement.groups.get("")
    if not judgement.points and not (whole and whole.verdict == ACCEPTED):
        return msg("It should score some points.")
    return ""


def _broken(example: Example, judgement: Judgement) -> AnyText:
    return next(filter(None, (_breach(rule, judgement) for rule in example.rules)), "")


def _breach(rule: Rule, judgement: Judgement) -> AnyText:
    trials = [trial for trial in judgement.trials if rule.covers(trial.test.name)]
    for trial in trials:
        if trial.verdict not in rule.permitted:
            return msg("It got {verdict} on {test}.", verdict=trial.verdict, test=trial.test.name)
    if rule.required != ANY and not any(trial.verdict in rule.required for trial in trials):
        return msg("No test gave any of: {verdicts}.", verdicts=", ".join(sorted(rule.required)))
    if rule.message and not any(rule.message in trial.jury_message for trial in trials):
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
