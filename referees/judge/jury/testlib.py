"""Checkers and interactors by testlib's conventions, as in Polygon packages and plain folders."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from arena.messages import msg
from arena.referees.judge.grading.verdicts import ACCEPTED, PARTIAL, WRONG_ANSWER
from arena.referees.judge.jury.program import MESSAGE_BYTES, SCRATCH_MB, Arbiter, Ruling, answer_of
from arena.referees.judge.problems.problem import Test
from arena.referees.process.launch import Exit
from arena.referees.process.run_files import copy_start, left_file
from arena.referees.process.runner import Runner
from arena.referees.process.runs import Outcome, run_streamed

_OK, _POINTS = 0, 7
_REJECTIONS = (1, 2, 4, 8)
"""Wrong, badly presented, followed by more output, and cut short."""
_REPORT = "interactor-output"

# These runtimes end a crashed program with a code that also means a rejection.
_CRASH = re.compile(
    r"(?m)^(Traceback \(most recent call last\):|Exception in thread \"|Unhandled Exception:"
    r"|Runtime error \d+ at |goroutine \d+ \[|Node\.js v\d|    at .*:\d+:\d+\)?$)"
)


class Testlib(Arbiter):
    def check(self, test: Test, output: Path, folder: Path) -> Ruling:
        with self.runner([test.input, output, answer_of(test, folder)]) as runner:
            comment = folder / "comment"
            outcome = run_streamed(runner, self.allowance, None, comment, MESSAGE_BYTES)
        # Older checkers comment on stdout.
        return self._ruling(outcome, test, outcome.stderr or comment.read_text("utf-8", "replace"))

    def interacting(self, test: Test, folder: Path) -> AbstractContextManager[Runner]:
        return self.runner([test.input, _REPORT, answer_of(test, folder)])

    def accepts(self, exit: Exit) -> bool:
        return not exit.signal and exit.code in (_OK, _POINTS)

    def ruling(self, runner: Runner, outcome: Outcome, test: Test, folder: Path) -> Ruling:
        """What the interactor wrote becomes the output, which a checker may go on to read."""
        if report := left_file(runner, _REPORT):
            copy_start(report, folder / "output", SCRATCH_MB << 20)
        return self._ruling(outcome, test, outcome.stderr)

    def _ruling(self, outcome: Outcome, test: Test, log: str) -> Ruling:
        code = self.exit_code(outcome, test)
        # Earlier lines are the author's debugging, which may give the answer away.
        comment = (log.strip().splitlines() or [""])[-1][:300]
        private = log[-MESSAGE_BYTES:].strip()
        if comment.startswith("partially correct ("):
            raise self.failure(test, msg("arena doesn't support _pc. Give points with quitp."))
        if code == _OK:
            return Ruling(jury_message=private)
        if code == _POINTS:
            found = re.findall(r"(?m)^points\s+(\S+)", log) or comment.split()[:1] or [""]
            return self._scored(self.number(found[-1], test), test, comment, private)
        if code not in _REJECTIONS or _CRASH.search(log):
            raise self.failure(test, msg("It ended with {ending}.", ending=outcome.ending), log)
        if not comment:
            return Ruling(WRONG_ANSWER, msg("The checker rejects its output."))
        detail = msg("The checker says: {comment}", comment=comment)
        return Ruling(WRONG_ANSWER, detail, jury_message=private if private != comment else "")

    def _scored(self, points: float, test: Test, comment: str, private: str) -> Ruling:
        if self._problem.percent_points:
            points *= (test.worth or 0) / 100
        if _is_full_score(points, test.worth):
            return Ruling(ACCEPTED, "", points, private)
        detail = msg("The checker says: {comment}", comment=comment)
        return Ruling(PARTIAL if points > 0 else WRONG_ANSWER, detail, points)


def _is_full_score(points: float, worth: float | None) -> bool:
    """If the test's worth isn't known, any points will do."""
    if worth is None:
        return points > 0
    return worth == 0 or points >= worth - 1e-9
