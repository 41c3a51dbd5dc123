"""What a problem needs before a solution is judged: every input and answer, and a time limit."""

import codecs
import math
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from arena import textfiles
from arena.errors import InputError
from arena.messages import msg
from arena.referees.judge.judge import Judge
from arena.referees.judge.jury import SCRATCH_MB, JuryError, JuryProgram, jury_failure, unusable
from arena.referees.judge.problems.problem import Generation, Test
from arena.referees.judge.problems.sources import Source
from arena.referees.judge.results import JudgedTest
from arena.referees.judge.running import Solution, SolutionLimits
from arena.referees.judge.verdicts import ACCEPTED, TIMEOUT, TOO_SLOW
from arena.referees.process.run_files import copy_start, left_file
from arena.referees.process.runs import run_streamed
from arena.referees.programs.building.results import BuildError

_MODEL_SLOWDOWN = 10
"""A model solution only supplies answers, so a slow machine must not stop it."""
_PEEK = 1 << 16


class Preparer:
    """It builds each generator and the model solution when it first needs them."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._problem = judge, judge.problem
        self._folder = Path(mkdtemp(dir=judge.context.workspace))
        self._generators: dict[Source, JuryProgram] = {}
        self._model: Solution | None = None

    def complete(self, tests: Sequence[Test]) -> Iterator[Test]:
        """The tests, each with its input, and its answer if one is needed, as clean text."""
        problem = self._problem
        for number, test in enumerate(tests):
            stem = self._folder / str(number)
            if test.generation and not test.input.exists():
                test = self.generate(replace(test, input=stem.with_suffix(".in")), test.generation)
            elif not problem.exact_tests:
                test = replace(test, input=_without_bom_and_cr(test.input, stem.with_suffix(".in")))
            if test.answer and not problem.exact_tests:
                test = replace(
                    test, answer=_without_bom_and_cr(test.answer, stem.with_suffix(".ans"))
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
        result = self._judge.run(self._built_model(problem.model), test, answer=path)
        if result.verdict != ACCEPTED and result.points is None:
            raise _model_failure(problem.model, result)
        return replace(test, answer=path)

    def _built_model(self, source: Source) -> Solution:
        if not self._model:
            limits = self._judge.limits
            stated = self._problem.seconds
            seconds = max(limits.seconds, stated if isinstance(stated, float) else 0.0)
            limits = replace(_jury_limits(self._judge), seconds=seconds * _MODEL_SLOWDOWN)
            try:
                self._model = self._judge.build(source.program(), limits)
            except BuildError as error:
                raise unusable(error) from error
        return self._model


def derive_time(judge: Judge, tests: Sequence[Test]) -> float:
    """The time limit, from the slowest of the package's solutions that must be in time."""
    timing, slowest = judge.limits.timing, None
    assert timing
    for own in judge.problem.jury_solutions:
        rules = [rule for rule in own.rules if rule.sets_time]
        covered = [test for test in tests if any(rule.covers(test.name) for rule in rules)]
        if not covered:
            continue
        try:
            solution = judge.build(own.source.program(), _jury_limits(judge))
        except InputError:  # `--verify` reports a solution that can't be built.
            continue
        for result in judge.run_all(solution, covered):
            if result.verdict == TIMEOUT and own.expected == ACCEPTED:
                raise _model_failure(own.source, result)
            if result.verdict not in TOO_SLOW:
                slowest = max(slowest or 0.0, result.seconds)
    if slowest is None:
        raise InputError(
            msg(
                "The package gives no time limit, and none of its accepted solutions runs here."
                " Give one with --time."
            )
        )
    steps = math.ceil(slowest * timing.multiplier / timing.resolution)
    return round(max(1, steps) * timing.resolution, 6)


def _jury_limits(judge: Judge) -> SolutionLimits:
    """Options that make it harder for a student don't apply to the problem's own solutions."""
    limits = judge.limits
    memory = max(limits.memory or 0, judge.problem.memory)
    return replace(limits, memory=memory, debug=False, slowdown=1)


def _model_failure(source: Source, result: JudgedTest) -> JuryError:
    return jury_failure(source.name, result.test, result.detail, result.log)


def _without_bom_and_cr(path: Path, copy: Path) -> Path:
    """The file, or a copy if it has a BOM or CRLF. Only UTF-16 is decoded.

    Any other test keeps its bytes, since solutions count and compare bytes.
    """
    with path.open("rb") as file:
        start = file.read(_PEEK)
        file.seek(max(0, path.stat().st_size - _PEEK))
        sample = start + file.read()
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        copy.write_bytes(re.sub("\r\n?", "\n", textfiles.decode(path.read_bytes())).encode())
        return copy
    has_bom = start.startswith(codecs.BOM_UTF8)
    if not has_bom and (b"\r\n" not in sample or b"\0" in sample):
        return path
    # Latin-1 passes every byte through, while text mode changes the line endings.
    with (
        path.open(encoding="latin-1") as reader,
        copy.open("w", encoding="latin-1", newline="\n") as writer,
    ):
        reader.read(len(codecs.BOM_UTF8) if has_bom else 0)
        shutil.copyfileobj(reader, writer)
    return copy
