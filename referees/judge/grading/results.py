"""What came of judging."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from arena.messages import AnyText
from arena.referees.judge.grading.scoring import Mark, grade
from arena.referees.judge.grading.verdicts import ACCEPTED, BUILD_ERROR, NOT_JUDGED, WRONG_ANSWER
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.records.faults import Status


@dataclass(frozen=True, slots=True)
class Trial:
    """One solution on one test."""

    test: Test
    verdict: str
    detail: AnyText
    got: str
    """The start of its output."""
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

    def relevant(self, hints: Sequence[AnyText]) -> Sequence[AnyText]:
        """The hints to show. There are none if the likely cause is output that wasn't flushed."""
        printed_nothing = self.verdict == WRONG_ANSWER and self.dialogue is None and not self.got
        return () if printed_nothing or self.verdict == Status.STALLED else hints

    @property
    def earned(self) -> float:
        if self.points is not None:
            return self.points
        return (self.test.worth or 0.0) if self.passed else self.test.failing_points


@dataclass(frozen=True)
class Judgement:
    name: str
    trials: Sequence[Trial] = ()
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
    def failure(self) -> Trial | None:
        return next((trial for trial in self.trials if not trial.passed), None)

    @property
    def passed(self) -> int:
        return sum(trial.passed for trial in self.trials)

    @property
    def verdict(self) -> str:
        if self.build_error:
            return NOT_JUDGED if self.lacks_tool else BUILD_ERROR
        return self.failure.verdict if self.failure else ACCEPTED


def kept(trials: Iterable[Trial]) -> list[Trial]:
    """The trials, of which only the first failure keeps its long texts."""
    brief, failed = [], False
    for trial in trials:
        first = not trial.passed and not failed
        brief.append(trial if first else replace(trial, got="", log="", dialogue=None))
        failed |= first
    return brief


def graded(problem: Problem, judgement: Judgement) -> Judgement:
    """With its points. A problem without groups has any that its checker gives."""
    trials = judgement.trials
    if problem.groups and trials:
        marks = grade(problem.groups, {t.test.name: Mark(t.verdict, t.earned) for t in trials})
        return replace(judgement, groups=marks, points=marks[""].points if problem.scored else None)
    given = [trial.points for trial in trials if trial.points is not None]
    return replace(judgement, points=round(sum(given), 9) if given and not problem.kattis else None)


def ranked(judgements: Iterable[Judgement], *, minimise: bool = False) -> list[Judgement]:
    """Best first."""

    def merit(judgement: Judgement) -> tuple[float, ...]:
        points = judgement.points or 0.0
        return (judgement.passed, -points) if minimise else (points, judgement.passed)

    return sorted(judgements, key=merit, reverse=True)
