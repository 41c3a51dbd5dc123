"""What a league stores of a judged solution, in place of a replay. Its author may see all of it.

Fields may be added, with defaults.
"""

from msgspec import Struct

from arena.messages import AnyText
from arena.referees.judge.verdicts import ACCEPTED
from arena.referees.records.faults import ErrorLine


class TestLine(Struct, frozen=True, kw_only=True, omit_defaults=True):
    verdict: str
    seconds: float
    peak_mb: float
    sample: int | None = None
    """Its place among the problem's samples. Only a sample has the texts below."""
    detail: AnyText = ""
    got: str = ""
    log: str = ""


class ScoreSheet(Struct, frozen=True, kw_only=True):
    points: float
    build_error: AnyText = ""
    tests: tuple[TestLine, ...] = ()
    error_line: ErrorLine | None = None
    """That of its first crash."""

    @property
    def passed(self) -> int:
        return sum(line.verdict == ACCEPTED for line in self.tests)
