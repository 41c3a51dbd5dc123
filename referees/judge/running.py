"""One run of a solution: alone with its input, or in a dialogue with an interactor."""

import math
import shutil
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from arena.messages import AnyText, msg
from arena.referees.judge import messages
from arena.referees.judge.grading.verdicts import WRONG_ANSWER
from arena.referees.judge.jury.program import Arbiter, Machine, Ruling, read_start
from arena.referees.judge.limits import Limits
from arena.referees.judge.problems.problem import Problem, Test
from arena.referees.process import launch
from arena.referees.process.dialogue import Dialogue, talk
from arena.referees.process.run_files import copy_start, left_file, with_files
from arena.referees.process.runner import Runner
from arena.referees.process.runs import Allowance, Outcome, run_streamed
from arena.referees.process.scratch import INPUT_NAMES
from arena.referees.programs.building.results import Built
from arena.referees.records.faults import Status


class Solution(NamedTuple):
    built: Built
    limits: Limits
    seconds: float


class Run(NamedTuple):
    outcome: Outcome
    ruling: Ruling
    """It says accepted if the run had no fault, although its output is yet to be checked."""
    dialogue: str | None = None
    why_empty: AnyText = ""
    """What to say of an empty output, should that be wrong."""


def run_alone(
    machine: Machine, solution: Solution, problem: Problem, test: Test, folder: Path
) -> Run:
    """Its output is left in `folder`, as `output`."""
    files, output, most = problem.files, folder / "output", problem.output_mb << 20
    names = _spellings(files.input)
    room_mb = problem.output_mb + 1 if files.output else 0
    with _runner(machine, solution, test, folder, names, room_mb) as runner:
        outcome = run_streamed(
            runner,
            _allowance(machine, solution),
            test.input if files.streams_too or not files.input else None,
            output if files.streams_too or not files.output else None,
            most + 1,
            files.input,
        )
        written = left_file(runner, files.output) if files.output else None
        # The file wins, as it does for bots, unless nothing was written there.
        if written and not _is_blank(written):
            copy_start(written, output, most + 1)
        if written and outcome.status is Status.OK:
            runner.check_host()
    if outcome.status is not Status.OK:
        return Run(outcome, _fault(outcome, solution))
    if output.stat().st_size > most:
        detail = msg("It printed more than {mb} MB.", mb=problem.output_mb)
        return Run(outcome, Ruling(WRONG_ANSWER, detail))
    if files.output and _is_blank(output):
        return Run(outcome, Ruling(), why_empty=messages.no_output(files, left_empty=bool(written)))
    return Run(outcome, Ruling())


def run_interactively(
    machine: Machine, solution: Solution, interactor: Arbiter, test: Test, folder: Path
) -> Run:
    def converse(*, flush_interactor: bool) -> tuple[Dialogue, Ruling]:
        with (
            interactor.interacting(test, folder) as theirs,
            _runner(machine, solution, test, folder) as ours,
        ):
            dialogue = talk(
                (ours, _allowance(machine, solution)),
                (theirs, interactor.allowance),
                interactor.accepts,
                flush_interactor=flush_interactor,
            )
            if not dialogue.interactor or flush_interactor:
                return dialogue, Ruling()
            return dialogue, interactor.ruling(theirs, dialogue.interactor, test, folder)

    dialogue, ruling = converse(flush_interactor=False)
    outcome = dialogue.solution
    if dialogue.stall:
        if not converse(flush_interactor=True)[0].stall:
            raise interactor.failure(test, msg("It doesn't flush what it prints."))
        ruling = Ruling(
            str(Status.STALLED), messages.stall(dialogue.stall, solution.built.flush_line)
        )
    elif outcome.status is not Status.OK and ruling.verdict != WRONG_ANSWER:
        ruling = _fault(outcome, solution)
    return Run(outcome, ruling, dialogue.transcript)


def _runner(
    machine: Machine,
    solution: Solution,
    test: Test,
    folder: Path,
    input_names: tuple[str, ...] = (),
    room_mb: int = 0,
) -> Runner:
    start, stage = solution.built.launch, folder / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    start = with_files(start, stage, test.files, test.input, input_names)
    input_mb = math.ceil(test.input.stat().st_size / 2**20) if input_names else 0
    limits = launch.Limits(
        sandbox=machine.sandbox,
        memory_mb=solution.limits.memory,
        scratch_mb=max(launch.SCRATCH_MB, room_mb) + input_mb,
    )
    return machine.backend.runner(replace(start, argv=start.argv + test.arguments), limits)


def _allowance(machine: Machine, solution: Solution) -> Allowance:
    return Allowance(solution.seconds, solution.limits.startup, machine.cancelled)


def _fault(outcome: Outcome, solution: Solution) -> Ruling:
    return Ruling(str(outcome.status), messages.fault(outcome, solution.seconds, solution.limits))


def _spellings(name: str) -> tuple[str, ...]:
    """Solutions written on Windows spell a file's name in any letter case."""
    usual = INPUT_NAMES if name.lower() == INPUT_NAMES[0] else (name.lower(), name.upper())
    return tuple(dict.fromkeys((name, *usual))) if name else ()


def _is_blank(path: Path) -> bool:
    return path.stat().st_size <= 4096 and not read_start(path).strip()
