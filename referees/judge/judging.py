"""Judging from start to end: open a problem, prepare its tests, build and judge the solutions.

`judge_solutions` does it all. Nothing here needs a terminal: progress goes to an `Observer`.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import AnyText, msg, msg_plural, replaced
from arena.referees.games.time_control import parse_time
from arena.referees.judge.judge import Judge
from arena.referees.judge.jury import RunContext
from arena.referees.judge.preparing import Preparer
from arena.referees.judge.problems.files import copy_new, no_tests
from arena.referees.judge.problems.opening import open_problem
from arena.referees.judge.problems.problem import Problem, Test, Timing
from arena.referees.judge.results import JudgedTest, Judgement, Verification, graded, verification
from arena.referees.judge.running import Solution, SolutionLimits
from arena.referees.judge.time_limit import derive_time
from arena.referees.process.backend import open_backend
from arena.referees.process.sandboxing import choose_sandbox
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.finding.entries import is_stray, likenesses
from arena.referees.programs.finding.find import distinct_names, find_program
from arena.referees.programs.program import Program
from arena.referees.records.settings import choose_memory, choose_startup
from arena.textfiles import as_text

DEBUG_SLOWDOWN = 100
"""More than the run-time checks of `--debug` cost an ordinary C++ program."""
MEASURING_SECONDS = 60.0
"""The limit for a package's own solutions while the real one is derived from them."""


@dataclass(frozen=True, kw_only=True)
class JudgeOptions:
    """None leaves a setting to the problem."""

    time: str | None = None
    startup: float | None = None
    memory: int | None = None
    debug: bool = False
    sandbox: bool | None = None
    jobs: int = 1
    jury: bool = False
    """Whether results keep what is meant only for the jury."""


class Observer:
    """Is told how judging goes. This one ignores it all."""

    def begin(self, stage: AnyText, steps: int = 0) -> None:
        """A stage begins. `steps` is 0 if their number isn't known."""

    def advance(self) -> None:
        """One step of the stage is done."""

    def note(self, text: AnyText) -> None:
        """A remark or a warning, which is no part of the results."""

    def ready(self, limits: SolutionLimits, tests: Sequence[Test]) -> None:
        """The limits and the tests are settled."""

    def announce(self, text: AnyText) -> None:
        """Which solution is judged next, or how it was built."""

    def judged(self, result: JudgedTest) -> None:
        """A solution has finished a test."""


class FoundSolution(NamedTuple):
    name: str
    program: Program | InputError
    """A solution that can't be used gets a verdict, and doesn't stop the others."""


class JudgeReport(NamedTuple):
    problem: Problem
    limits: SolutionLimits
    judgements: Sequence[Judgement]
    verification: Verification | None = None


def judge_solutions(
    problem_spec: str,
    specs: Sequence[str],
    workspace: Path,
    options: JudgeOptions,
    observer: Observer,
    *,
    tests: Path | None = None,
    export: Path | None = None,
    verify: bool = False,
) -> JudgeReport:
    """The keywords are the options of `arena judge`. The report's tests may lie in `workspace`."""
    problem = open_problem(problem_spec, workspace, tests if specs else None)
    if not problem.tests:
        raise no_tests(Path(problem_spec))
    if verify:
        found, options = _jury_solutions(problem), replace(options, jury=True)
    else:
        found = find_solutions(specs, observer)
        for remark in likenesses([f.program for f in found if isinstance(f.program, Program)]):
            observer.note(remark)
    with open_judge(problem, workspace, options, observer, handed_in=len(specs) > 1) as judge:
        ready = _complete(judge, problem.tests, observer)
        if export:
            own = _complete(judge, problem.own, observer) if problem.own else ready
            _export(own, export, observer)
        if not found:
            return JudgeReport(problem, judge.limits, [])
        settle_time(judge, observer)
        observer.ready(judge.limits, ready)
        # All are built first, so that a missing compiler shows before any time is spent.
        observer.begin(msg("Building the solutions"), len(found))
        builds = [_build(judge, each.program, observer) for each in found]
        if len(specs) == 1 and isinstance(builds[0], MissingToolchain):
            raise builds[0]
        observer.begin(msg("Judging"), len(ready) * sum(isinstance(b, Solution) for b in builds))
        judgements = [
            _judge(judge, each, built, ready, observer, jury=options.jury)
            for each, built in zip(found, builds, strict=True)
        ]
    if not verify:
        return JudgeReport(problem, judge.limits, judgements)
    checked = verification(problem, judgements)
    return JudgeReport(problem, judge.limits, [v.judgement for v in checked.solutions], checked)


@contextmanager
def open_judge(
    problem: Problem,
    workspace: Path,
    options: JudgeOptions,
    observer: Observer,
    *,
    handed_in: bool = False,
) -> Iterator[Judge]:
    """Solutions that others `handed_in` are refused where there is no sandbox."""
    sandbox, remarks = choose_sandbox(options.sandbox, handed_in=handed_in)
    limits = _limits(problem, options, sandbox)
    for note in (*remarks, *problem.notes):
        observer.note(note)
    with open_backend() as backend:
        observer.begin(msg("Building the problem's programs"))
        context = RunContext(backend, sandbox, workspace, Event())
        try:
            yield Judge(problem, limits, context, options.jobs)
        finally:
            context.cancelled.set()


def settle_time(judge: Judge, observer: Observer) -> None:
    """Derive the time limit, if neither the package nor the user gives one."""
    if judge.limits.timing:
        observer.note(
            msg("The package gives no time limit, so its own solutions set it. --time skips this.")
        )
        observer.begin(msg("Timing the package's solutions"))
        seconds = derive_time(judge, judge.problem.own or judge.problem.tests)
        judge.limits = replace(judge.limits, seconds=seconds, timing=None)


def find_solutions(specs: Sequence[str], observer: Observer) -> list[FoundSolution]:
    """A mistyped name is still an error, and so is a lone solution that can't be used."""

    def find(spec: str, others: set[Path]) -> FoundSolution:
        try:
            program = find_program(spec, None, others=others)
        except InputError as error:
            if len(specs) == 1 or not os.path.lexists(spec):
                raise
            return FoundSolution(as_text(Path(spec).stem), error)
        return FoundSolution(program.name, program)

    # No solution may import another, so all their paths are found first.
    programs = {spec: find(spec, set()).program for spec in specs}
    usable = [program for program in programs.values() if isinstance(program, Program)]
    others = {Path(os.path.realpath(program.spec)) for program in usable}
    # `class/*` also brings notes, data and by-products, which are nobody's solution.
    unusable = [spec for spec, program in programs.items() if isinstance(program, InputError)]
    authors = {Path(os.path.abspath(program.spec)).with_suffix("") for program in usable}
    strays = [spec for spec in unusable if is_stray(Path(os.path.abspath(spec)), authors)]
    if strays:
        files = ", ".join(map(as_text, strays))
        if len(strays) == len(programs):
            raise InputError(msg("None of these is a solution: {files}.", files=files))
        observer.note(msg("Passed over, as nobody's solution: {files}.", files=files))
    found = [find(spec, others) for spec in specs if spec not in strays]
    names = distinct_names([each.name for each in found])
    return [each._replace(name=name) for each, name in zip(found, names, strict=True)]


def _jury_solutions(problem: Problem) -> list[FoundSolution]:
    if not problem.jury_solutions:
        raise InputError(msg("{name} has no solutions of its own to verify.", name=problem.name))
    found = []
    for own in problem.jury_solutions:
        try:
            found.append(FoundSolution(own.source.name, own.source.program()))
        except InputError as error:
            found.append(FoundSolution(own.source.name, error))
    return found


def _limits(problem: Problem, options: JudgeOptions, sandbox: bool) -> SolutionLimits:
    seconds = problem.seconds if options.time is None else parse_time(options.time).seconds
    memory = choose_memory(options.memory, problem.memory)
    return SolutionLimits(
        seconds=MEASURING_SECONDS if isinstance(seconds, Timing) else seconds,
        slowdown=DEBUG_SLOWDOWN if options.debug and options.time is None else 1,
        startup=None if options.startup is None else choose_startup(options.startup),
        memory=None if options.debug else memory,
        debug=options.debug,
        sandbox=sandbox,
        timing=seconds if isinstance(seconds, Timing) else None,
    )


def _complete(judge: Judge, tests: Sequence[Test], observer: Observer) -> list[Test]:
    observer.begin(msg("Preparing the tests"), len(tests))
    ready = []
    for test in Preparer(judge).complete(tests):
        ready.append(test)
        observer.advance()
    return ready


def _export(tests: Sequence[Test], folder: Path, observer: Observer) -> None:
    files = {folder / f"{test.name}.in": test.input for test in tests}
    copy_new(files | {folder / f"{test.name}.out": test.answer for test in tests if test.answer})
    observer.note(
        msg_plural(
            "Wrote {n:,} test to {folder}.",
            "Wrote {n:,} tests to {folder}.",
            len(tests),
            folder=folder,
        )
    )


def _build(
    judge: Judge, program: Program | InputError, observer: Observer
) -> Solution | InputError:
    try:
        return program if isinstance(program, InputError) else judge.build(program)
    except InputError as error:
        return error
    finally:
        observer.advance()


def _judge(
    judge: Judge,
    found: FoundSolution,
    solution: Solution | InputError,
    tests: Sequence[Test],
    observer: Observer,
    *,
    jury: bool,
) -> Judgement:
    name, program = found
    if isinstance(program, Program):
        for warning in program.warnings:
            observer.note(msg("Warning: {warning}", warning=warning))
        observer.announce(msg("Judging {name}: {program}", name=name, program=program.spec))
    if isinstance(solution, InputError):
        lacks_tool = isinstance(solution, MissingToolchain)
        points = 0.0 if judge.problem.scored and not lacks_tool else None
        return Judgement(name, (), replaced(solution.text, as_text), lacks_tool, points=points)
    built, results, failure = solution.built, [], None
    if built.dialect:
        observer.announce(msg("{name} is built as {dialect}.", name=name, dialect=built.dialect))
    for result in judge.run_all(solution, tests):
        result = result if jury else replace(result, jury_message="", secret=True)
        observer.judged(result)
        observer.advance()
        # Only the first failure keeps its long texts, so that many tests take little memory.
        failure = failure or (None if result.passed else result)
        brief = replace(result, got="", log="", dialogue=None)
        results.append(result if result is failure else brief)
    hints = judge.hints(solution, failure) if failure else ()
    return graded(judge.problem, Judgement(name, results, dialect=built.dialect, hints=hints))
