"""Output validators by Kattis's conventions."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from arena.messages import msg
from arena.referees.judge.grading.verdicts import WRONG_ANSWER
from arena.referees.judge.jury.program import Arbiter, Ruling, answer_of, read_start
from arena.referees.judge.problems.problem import Test
from arena.referees.process.launch import Exit
from arena.referees.process.run_files import left_file
from arena.referees.process.runner import Runner
from arena.referees.process.runs import Outcome, run_streamed
from arena.referees.process.scratch import Overflow

_ACCEPTED, _REJECTED = 42, 43
_NEXT_PASS = "nextpass.in"


class Validator(Arbiter):
    """Its scratch folder is the feedback folder, and is carried from one pass to the next."""

    def check(self, test: Test, output: Path, folder: Path) -> Ruling:
        with self.interacting(test, folder) as runner:
            return self.ruling(
                runner, run_streamed(runner, self.allowance, output, None), test, folder
            )

    @contextmanager
    def interacting(self, test: Test, folder: Path) -> Iterator[Runner]:
        carried = folder / "feedback"
        paths = [test.input, answer_of(test, folder)]
        with self.runner(paths, carried if carried.exists() else None) as runner:
            # The folder's path is known only once there is a runner.
            argv = (*runner.launch.argv, f"{runner.scratch.seen_as}/", *test.checker_arguments)
            runner.launch = replace(runner.launch, argv=argv)
            yield runner

    def accepts(self, exit: Exit) -> bool:
        return exit == Exit(_ACCEPTED)

    def ruling(self, runner: Runner, outcome: Outcome, test: Test, folder: Path) -> Ruling:
        code = self.exit_code(outcome, test)
        if code not in (_ACCEPTED, _REJECTED):
            reason = msg("It ended with exit code {code}, and not with 42 or 43.", code=code)
            raise self.failure(test, reason, outcome.stderr)
        for_jury = read_start(left_file(runner, "judgemessage.txt")).strip()
        again = left_file(runner, _NEXT_PASS) is not None
        if again and (code == _REJECTED or self._problem.passes == 1):
            raise self.failure(test, msg("It wrote nextpass.in where no pass can follow."))
        if again:
            return Ruling(next_input=self._carry_over(runner, test, folder))
        points = self._points(runner, test, accepted=code == _ACCEPTED)
        if code == _ACCEPTED:
            return Ruling(points=points, jury_message=for_jury)
        if said := read_start(left_file(runner, "teammessage.txt")).strip():
            return Ruling(
                WRONG_ANSWER, msg("The checker says: {comment}", comment=said), None, for_jury
            )
        return Ruling(WRONG_ANSWER, msg("The checker rejects its output."), None, for_jury)

    def _carry_over(self, runner: Runner, test: Test, folder: Path) -> Path:
        carried = folder / "feedback"
        shutil.rmtree(carried, ignore_errors=True)
        try:
            runner.scratch.save(str(carried))
        except (Overflow, RecursionError):
            raise self.failure(test, msg("It left too many files.")) from None
        found = left_file(runner, _NEXT_PASS)
        return (carried / (found.name if found else _NEXT_PASS)).replace(folder / _NEXT_PASS)

    def _points(self, runner: Runner, test: Test, *, accepted: bool) -> float | None:
        problem = self._problem
        score, factor = left_file(runner, "score.txt"), left_file(runner, "score_multiplier.txt")
        if not problem.scored or (problem.strict_points and test.name.startswith("sample/")):
            return None
        if not problem.strict_points:
            return self.number(read_start(score), test) if score and accepted else None
        if (score or factor) and not (accepted and test.earns):
            raise self.failure(test, msg("It gave points for a test that can earn none."))
        if accepted and test.earns and ((score and factor) or (test.worth is None and not score)):
            raise self.failure(test, msg("It must write score.txt alone for this test."))
        if not score and not factor:
            return None
        points = self.number(read_start(score or factor), test)
        points *= 1 if score else test.worth or 0
        if points < 0 or (test.worth is not None and points > test.worth + 1e-9):
            raise self.failure(test, msg("Its {points:g} points are out of range.", points=points))
        return points
