"""What a problem needs before a solution is judged: every input and every answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from arena.errors import InputError
from arena.messages import msg
from arena.referees.judge.judge import Judge
from arena.referees.judge.jury import SCRATCH_MB, JuryError, JuryProgram, jury_failure
from arena.referees.judge.problems.files import without_bom_and_cr
from arena.referees.judge.problems.problem import Generation, Test
from arena.referees.judge.problems.sources import Source
from arena.referees.judge.results import JudgedTest
from arena.referees.judge.verdicts import ACCEPTED
from arena.referees.process.run_files import copy_start, left_file
from arena.referees.process.runs import run_streamed


class Preparer:
    """It builds each generator when it first needs it."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._problem = judge, judge.problem
        self._folder = Path(mkdtemp(dir=judge.context.workspace))
        self._generators: dict[Source, JuryProgram] = {}

    def complete(self, tests: Sequence[Test]) -> Iterator[Test]:
        """The tests, each with its input, and its answer if one is needed, as clean text."""
        problem = self._problem
        for number, test in enumerate(tests):
            stem = self._folder / str(number)
            if test.generation and not test.input.exists():
                test = self.generate(replace(test, input=stem.with_suffix(".in")), test.generation)
            elif not problem.exact_tests:
                test = replace(test, input=without_bom_and_cr(test.input, stem.with_suffix(".in")))
            if test.answer and not problem.exact_tests:
                test = replace(
                    test, answer=without_bom_and_cr(test.answer, stem.with_suffix(".ans"))
                )
            elif not test.answer:
                test = self.answer(test, stem.with_suffix(".ans"))
            yield test

    def generate(self, test: Test, generation: Generation) -> Test:
        """Write the test's input."""
        source, most = generation.source, SCRATCH_MB << 20
        if source not in self._generators:
            self._generators[source] = JuryProgram(source, self._problem, self._judge.context)
        generator = self._generators[source]
        with generator.runner(generation.arguments) as runner:
            outcome = run_streamed(runner, generator.allowance, None, test.input, most)
            if generator.exit_code(outcome, test):
                reason = msg("It ended with {ending}.", ending=outcome.ending)
                raise generator.failure(test, reason, outcome.stderr)
            if name := generation.file:
                if not (file := left_file(runner, name) or left_file(runner, name.lstrip("0"))):
                    raise generator.failure(test, msg("It wrote no file {name}.", name=name))
                copy_start(file, test.input, most)
        if test.input.stat().st_size >= most:
            raise generator.failure(test, msg("It printed more than {mb} MB.", mb=SCRATCH_MB))
        return test

    def answer(self, test: Test, path: Path) -> Test:
        """Write the model solution's answer to `path`. A checker may do without one."""
        problem = self._problem
        if not problem.model and not (problem.checker or problem.interactor):
            raise InputError(
                msg(
                    "Test {name} has no answer, and the problem has no model solution or checker.",
                    name=test.name,
                )
            )
        if not problem.model or (problem.interactor and not problem.checker):
            return test
        result = self._judge.run(self._judge.model, test, answer=path)
        if result.verdict != ACCEPTED and result.points is None:
            raise model_failure(problem.model, result)
        return replace(test, answer=path)


def model_failure(source: Source, result: JudgedTest) -> JuryError:
    return jury_failure(source.name, result.test, result.detail, result.log)
