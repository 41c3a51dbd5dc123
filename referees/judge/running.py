"""One run of a solution: alone with its input, or in a dialogue with an interactor."""

import codecs
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from arena.messages import AnyText, joined, msg
from arena.referees.judge.jury import Arbiter, Ruling, RunContext
from arena.referees.judge.problems.files import without_bom_and_cr
from arena.referees.judge.problems.problem import IoFiles, Problem, Test, Timing
from arena.referees.judge.verdicts import WRONG_ANSWER
from arena.referees.process import launch
from arena.referees.process.dialogue import Dialogue, talk
from arena.referees.process.run_files import copy_start, left_file
from arena.referees.process.runner import Runner
from arena.referees.process.runs import Outcome, TimeLimit, run_streamed
from arena.referees.process.scratch import INPUT_NAMES
from arena.referees.process.stalls import Stall
from arena.referees.programs.building.results import Built
from arena.referees.programs.languages.error_lines import pascal_error
from arena.referees.records.faults import Status


@dataclass(frozen=True)
class SolutionLimits:
    seconds: float
    slowdown: float
    """How many times longer a native program may take, being built with run-time checks."""
    startup: float | None
    """Extra time, until the first read. None allows the runtime's own start instead."""
    memory: int | None
    debug: bool
    sandbox: bool
    timing: Timing | None = None
    """Set until `seconds` is derived from the package's own solutions."""

    @property
    def checked_seconds(self) -> float:
        return self.seconds * self.slowdown


class Solution(NamedTuple):
    built: Built
    limits: SolutionLimits
    seconds: float
    runtime_start: float
    """The seconds of each run that it is not charged."""


class Run(NamedTuple):
    outcome: Outcome
    ruling: Ruling
    """`accepted` here means only that the run had no fault. Its output is checked later."""
    dialogue: str | None = None
    why_empty: AnyText = ""
    """The likely reason why it printed nothing, to show if that is a wrong answer."""


def run_alone(
    context: RunContext, solution: Solution, problem: Problem, test: Test, folder: Path
) -> Run:
    """Its output is left in `folder`, as `output`."""
    files, output, most = problem.files, folder / "output", problem.output_mb << 20
    names = _spellings(files.input)
    room_mb = problem.output_mb + 1 if files.output else 0
    with _runner(context, solution, test, names, room_mb) as runner:
        log = runner.log
        outcome = run_streamed(
            runner,
            _allowance(context, solution),
            test.input if files.streams_too or not files.input else None,
            output if files.streams_too or not files.output else None,
            most + 1,
            files.input,
        )
        output.touch()
        written = left_file(runner, files.output) if files.output else None
        # As for bots, the file counts in place of stdout, unless it is blank.
        if written and not _is_blank(written):
            copy_start(written, output, most + 1)
        if written and outcome.status is Status.OK:
            runner.check_host()
    if outcome.status is not Status.OK:
        return Run(outcome, _fault(outcome, solution))
    if excess := _excess_output(problem, output.stat().st_size, log.total):
        return Run(outcome, excess)
    if problem.kattis and not problem.exact_tests:
        without_bom_and_cr(output, folder / "output-lf").replace(output)
    if files.output and _is_blank(output):
        return Run(outcome, Ruling(), why_empty=_no_output(files, left_empty=bool(written)))
    return Run(outcome, Ruling())


def run_interactively(
    context: RunContext,
    solution: Solution,
    problem: Problem,
    interactor: Arbiter,
    test: Test,
    folder: Path,
) -> Run:
    def converse(*, flush_interactor: bool) -> tuple[Dialogue, Ruling]:
        with (
            interactor.interacting(test, folder) as theirs,
            _runner(context, solution, test) as ours,
        ):
            log = ours.log
            dialogue = talk(
                (ours, _allowance(context, solution)),
                (theirs, interactor.allowance),
                interactor.accepts,
                flush_interactor=flush_interactor,
            )
            if not dialogue.interactor or flush_interactor:
                return dialogue, Ruling()
            ruling = interactor.ruling(theirs, dialogue.interactor, test, folder)
            ended_well = dialogue.solution.status is Status.OK
            return dialogue, (ended_well and _excess_output(problem, 0, log.total)) or ruling

    (folder / "output").touch()
    dialogue, ruling = converse(flush_interactor=False)
    outcome = dialogue.solution
    if dialogue.stall:
        if not converse(flush_interactor=True)[0].stall:
            raise interactor.failure(test, msg("It doesn't flush what it prints."))
        ruling = Ruling(str(Status.STALLED), _stall(dialogue.stall, solution.built.flush_line))
    elif outcome.status is not Status.OK:
        rejected = ruling.verdict == WRONG_ANSWER and ruling.points is None
        ruling = ruling if rejected else _fault(outcome, solution)
    return Run(outcome, ruling, dialogue.transcript)


def _runner(
    context: RunContext,
    solution: Solution,
    test: Test,
    input_names: tuple[str, ...] = (),
    room_mb: int = 0,
) -> Runner:
    usual = solution.built.launch
    start = replace(
        usual,
        argv=usual.argv + test.arguments,
        more_files=str(test.files or ""),
        input=str(test.input),
        input_names=input_names,
    )
    limits = launch.Limits(
        sandbox=context.sandbox,
        memory_mb=solution.limits.memory,
        scratch_mb=max(launch.SCRATCH_MB, room_mb),
        digest=solution.built.digest,
    )
    return context.backend.runner(start, limits)


def _allowance(context: RunContext, solution: Solution) -> TimeLimit:
    seconds = solution.runtime_start + solution.seconds
    return TimeLimit(seconds, solution.limits.startup or 0.0, context.cancelled)


def _spellings(name: str) -> tuple[str, ...]:
    """Solutions written on Windows spell a file's name in any letter case."""
    usual = INPUT_NAMES if name.lower() == INPUT_NAMES[0] else (name.lower(), name.upper())
    return tuple(dict.fromkeys((name, *usual))) if name else ()


def _is_blank(path: Path) -> bool:
    return (
        path.stat().st_size <= 4096 and not path.read_bytes().removeprefix(codecs.BOM_UTF8).strip()
    )


def _excess_output(problem: Problem, printed: int, logged: int) -> Ruling | None:
    """Kattis's limit is on stdout and stderr together."""
    mb = problem.output_mb
    if printed > mb << 20:
        return Ruling(WRONG_ANSWER, msg("It printed more than {mb} MB.", mb=mb))
    if problem.kattis and printed + logged > mb << 20:
        return Ruling(WRONG_ANSWER, msg("It printed more than {mb} MB, counting stderr.", mb=mb))
    return None


def _fault(outcome: Outcome, solution: Solution) -> Ruling:
    limits = solution.limits
    detail: AnyText
    if outcome.status is Status.TIMEOUT:
        detail = msg("It ran past its {seconds:g} s.", seconds=solution.seconds)
    elif outcome.status is Status.MEMORY and limits.memory is None:
        detail = msg("It started too many processes.")
    elif outcome.status is Status.MEMORY:
        detail = msg("It used more than {mb} MB.", mb=limits.memory)
    else:
        meaning = pascal_error(outcome.exit.code, outcome.stderr) if outcome.exit else ""
        detail = joined(msg("It crashed: {ending}.", ending=outcome.ending), meaning)
    return Ruling(str(outcome.status), detail)


def _stall(cause: Stall, flush_line: str) -> AnyText:
    if cause is Stall.READS_TOO_MUCH:
        return msg(
            "It waits for more input than the interactor sent. Read only what the statement gives,"
            " and end no scanf format with whitespace."
        )
    if cause is Stall.UNFLUSHED:
        what = msg(
            "It waits for input, and its output came only when it was stopped. Either it doesn't"
            " flush, or it reads to the end of its input."
        )
    else:
        what = msg("It waits for input, while the interactor waits for a whole, flushed line.")
    cure = msg("Flush after each line: {line}", line=flush_line) if flush_line else ""
    return joined(what, cure)


def _no_output(files: IoFiles, *, left_empty: bool) -> AnyText:
    """For a solution that printed nothing, where it may or must write a file."""
    if left_empty:
        return msg(
            "It left {file} empty. If it writes there, it must close the file before it ends:"
            " close(output) in Pascal.",
            file=files.output,
        )
    if files.streams_too:
        return msg("It printed nothing, to stdout or to OUTPUT.TXT.")
    return msg("It wrote no {file}, where this problem wants the answer.", file=files.output)
