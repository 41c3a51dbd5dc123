"""The verdicts. Those for a fault are the statuses that a bot gets."""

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
