"""A problem as a league's task: what its pages say of it, and judging one entrant's solution."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from arena import textfiles
from arena.errors import InputError, RefereeError
from arena.messages import msg, replaced
from arena.referees.games.problem_task import ProblemFacts, Sample
from arena.referees.judge.judge import Judge
from arena.referees.judge.judging import JudgeOptions, Observer, open_judge, settle_time
from arena.referees.judge.preparing import Preparer
from arena.referees.judge.problems.files import no_tests
from arena.referees.judge.problems.opening import open_problem, open_workspace
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.judge.problems.puzzle import contest_tests
from arena.referees.judge.problems.statement import SUFFIXES, read_statement
from arena.referees.judge.results import JudgedTest, Judgement, graded
from arena.referees.judge.score_sheet import ScoreSheet, TestLine
from arena.referees.judge.verdicts import CRASH
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build
from arena.referees.programs.building.results import MissingToolchain
from arena.referees.programs.program import Program
from arena.referees.puzzles.catalog import PUZZLES

_SAMPLE_BYTES = 16 << 10
_PUZZLES_VERSION = "1"
"""Raise it when the puzzles' tests change."""


class ContestJudge:
    def __init__(self, judge: Judge, tests: list[Test]) -> None:
        self.judge, self.tests = judge, tests
        self.samples = [test for test in tests if test.is_sample]

    def score(self, program: Program) -> ScoreSheet:
        problem = self.judge.problem
        try:
            solution = self.judge.build(program)
        except MissingToolchain as error:
            raise RefereeError(error.text) from error
        except InputError as error:
            return ScoreSheet(points=0, build_error=replaced(error.text, textfiles.as_text))
        results, crash = [], None
        for each in self.judge.run_all(solution, self.tests):
            crash = crash or (each if each.verdict == CRASH else None)
            # What a solution printed could hold a secret test.
            silenced = replace(each, detail="", got="", log="", dialogue=None)
            results.append(each if each.test.is_sample else silenced)
        at = self.judge.error_line(solution, crash) if crash else None
        if at and crash and not crash.test.is_sample:
            at = msgspec.structs.replace(at, error="")
        judgement = graded(problem, Judgement(program.name, results))
        own = problem.scored or all(each.points is not None for each in results)
        share = round(100 * judgement.passed / len(results), 2)
        return ScoreSheet(
            points=judgement.points if own and judgement.points is not None else share,
            tests=tuple(map(self._line, results)),
            error_line=at,
        )

    def _line(self, result: JudgedTest) -> TestLine:
        return TestLine(
            verdict=result.verdict,
            seconds=round(result.seconds, 3),
            peak_mb=round(result.peak_mb, 1),
            sample=self.samples.index(result.test) if result.test.is_sample else None,
            detail=replaced(result.detail, textfiles.as_text),
            got=result.got or result.dialogue or "",
            log=result.log,
        )


@contextmanager
def open_contest_judge(spec: str, secret: str, options: JudgeOptions) -> Iterator[ContestJudge]:
    with open_workspace() as workspace:
        problem = open_problem(spec, workspace)
        if puzzle := PUZZLES.get(spec):
            problem = replace(problem, tests=contest_tests(puzzle, workspace, secret))
        if not problem.tests:
            raise no_tests(Path(spec))
        with open_judge(problem, workspace, options, Observer()) as judge:
            yield ContestJudge(judge, list(Preparer(judge).complete(problem.tests)))


def check_builds(spec: str, program: Program, *, sandbox: bool) -> None:
    """Raises InputError if it doesn't build, and RefereeError if the problem is at fault."""
    with open_workspace() as workspace, open_backend() as backend:
        try:
            problem = open_problem(spec, workspace)
        except InputError as error:
            raise RefereeError(error.text) from error
        build(problem.admit(program), backend, sandbox=sandbox, online_judge=True)


def read_facts(spec: str, sandbox: bool | None) -> ProblemFacts:
    """This prepares every test, so a problem that can't be judged is refused here."""
    with open_contest_judge(spec, "", JudgeOptions(sandbox=sandbox)) as opened:
        judge, problem = opened.judge, opened.judge.problem
        settle_time(judge, Observer())
        statement, pdf = read_statement(problem.folder) if problem.folder else ("", b"")
        files = problem.files
        return ProblemFacts(
            name=textfiles.as_text(problem.name),
            version=_version(problem.folder) if problem.folder else _PUZZLES_VERSION,
            stamp=problem_stamp(spec),
            seconds=judge.limits.seconds,
            memory=problem.memory,
            lower_is_better=problem.minimise,
            statement=msg(PUZZLES[spec].statement) if spec in PUZZLES else statement,
            pdf=pdf,
            samples=tuple(_sample(problem, test) for test in opened.samples),
            input_file="" if files.streams_too else files.input,
            output_file="" if files.streams_too else files.output,
        )


def problem_stamp(spec: str) -> str:
    if spec in PUZZLES:
        return _PUZZLES_VERSION
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in _files(spec)]
    return hashlib.sha256(ascii(stamps).encode()).hexdigest()[:16]


def pack_problem(spec: str) -> tuple[str, bytes]:
    """An archive's name and contents, for another machine or a backup."""
    if not os.path.isdir(spec):
        return Path(spec).name, Path(spec).read_bytes()
    with TemporaryDirectory() as scratch:
        archive = Path(shutil.make_archive(os.path.join(scratch, Path(spec).name), "zip", spec))
        return archive.name, archive.read_bytes()


def _files(path: Path | str) -> list[Path]:
    if not (path := Path(path)).is_dir():
        return [path]
    found = [each for each in sorted(path.rglob("*")) if each.is_file()]
    return [each for each in found if "/." not in f"/{each.relative_to(path).as_posix()}"]


def _version(folder: Path) -> str:
    hashed = hashlib.sha256()
    for path in _files(folder):
        name = path.relative_to(folder).as_posix()
        wording = path.suffix.lower() in SUFFIXES and not name.startswith(("data/", "tests/"))
        if not (wording or name.startswith(("statement", "problem_statement"))):
            with path.open("rb") as file:
                hashed.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    return hashed.hexdigest()[:16]


def _sample(problem: Problem, test: Test) -> Sample:
    def start(path: Path | None) -> str:
        if not path:
            return ""
        with path.open("rb") as file:
            return textfiles.decode(file.read(_SAMPLE_BYTES)) + "…" * len(file.read(1))

    explanation = problem.explainer(start(test.input)) if problem.explainer else ()
    return Sample(start(test.input), start(test.answer), tuple(explanation))
