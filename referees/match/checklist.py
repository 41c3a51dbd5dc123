"""What the games of a bot's check showed, as a checklist."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from arena.durations import duration
from arena.referees.games.base import Effect
from arena.referees.match.bot_check import Trial
from arena.referees.players.fault_messages import OUT_OF_STEP
from arena.referees.programs.building.built import Built
from arena.referees.records.faults import Cause, Status
from arena.referees.records.record import Record
from arena.translation import tr, tr_plural, translatable

BUILDS = translatable("builds")
STARTS = translatable("starts in time")
FLUSHES = translatable("flushes")
ONLY_MOVES = translatable("prints only moves")
IN_STEP = translatable("keeps in step")
SURVIVES = translatable("survives a whole game")
OPENING = translatable("copes with a random opening")
LEGAL = translatable("ignored or illegal moves")
TIME = translatable("slowest move")
MEMORY = translatable("peak memory")
SANITIZERS = translatable("sanitizers")
ORDER = (
    *(BUILDS, STARTS, FLUSHES, ONLY_MOVES, IN_STEP, SURVIVES),
    *(OPENING, LEGAL, TIME, MEMORY, SANITIZERS),
)

CLOSE = 0.8
"""The share of a limit that earns a warning."""

_BY_STATUS = {
    Status.BAD_OUTPUT: ONLY_MOVES,
    Status.CRASH: SURVIVES,
    Status.ILLEGAL_MOVE: LEGAL,
    Status.MEMORY: MEMORY,
    Status.STALLED: IN_STEP,
    Status.TIMEOUT: TIME,
}


class Check(NamedTuple):
    name: str
    passed: bool
    detail: str
    warning: bool = False
    """It passed, but the author should look."""
    trial: Trial | None = None
    """The game in which it failed."""

    @property
    def record(self) -> Record | None:
        return self.trial.record if self.trial else None


def build_check(built: Built) -> Check:
    dialect = [tr("(as {dialect})", dialect=built.dialect)] if built.dialect else []
    detail = " ".join([built.spec, *dialect, *built.warnings])
    return Check(BUILDS, True, detail, bool(built.warnings))


def checklist(trials: Sequence[Trial], *, finished: bool = True) -> list[Check]:
    """The checks that these games settle, in order. After a fault, some are not settled.

    Until the games are `finished`, those that sum them up are left out.
    """
    failure = _failure(trials[-1])
    checks = []
    if any(trial.answered for trial in trials):
        checks += [_start(trials), *_protocol(trials)]
    if finished and not failure:
        checks += [_survival(trials), _legality(trials), _speed(trials), _memory(trials)]
        checks += [_opening(trial) for trial in trials if trial.tests_opening]
    elif trials[-1].tests_opening:
        checks.append(_survival(trials))
    settled = {check.name: check for check in [*checks, *([failure] if failure else [])]}
    return [settled[name] for name in ORDER if name in settled]


def _failure(trial: Trial) -> Check | None:
    # A bot that is out of step answers the wrong position, which explains what follows.
    if trial.out_of_step and not (trial.fault and trial.fault.status is Status.BAD_OUTPUT):
        return Check(IN_STEP, False, f"not in seat {trial.seat}\n{OUT_OF_STEP}", trial=trial)
    if not (fault := trial.fault):
        return None
    name = _BY_STATUS.get(fault.status, SURVIVES)
    if fault.cause in (Cause.UNFLUSHED, Cause.SILENT):
        name = FLUSHES
    elif trial.tests_opening and name not in (TIME, MEMORY):
        name = OPENING
    elif not trial.answered and name == TIME:
        name = STARTS
    where = f"{fault.status} in seat {trial.seat}, turn {fault.turn}"
    return Check(name, False, f"{where}\n{fault.detail}", trial=trial)


def _seconds(trial: Trial) -> list[float]:
    return [trial.record.micros[turn - 1] / 1e6 for turn in trial.answered]


def _start(trials: Sequence[Trial]) -> Check:
    settings = trials[0].record.settings
    slowest = max(seconds for trial in trials for seconds in _seconds(trial)[:1])
    limit = settings.control.seconds + settings.startup
    allowed = "no limit" if settings.control.off else f"the limit is {limit:g} s"
    return Check(STARTS, True, f"{duration(slowest)}; {allowed}", slowest > CLOSE * limit)


def _protocol(trials: Sequence[Trial]) -> list[Check]:
    files = trials[0].player.uses_files
    forgiven = trials[0].record.settings.forgive_flush and not files
    how = "not tested, under --forgive-flush" if forgiven else "after each move"
    moves = sum(len(trial.answered) for trial in trials)
    return [
        Check(FLUSHES, True, "no need: it writes output.txt" if files else how, forgiven),
        Check(ONLY_MOVES, True, tr_plural("{n:,} move", "{n:,} moves", moves)),
        Check(IN_STEP, True, "one move for each position"),
    ]


def _survival(trials: Sequence[Trial]) -> Check:
    games = [trial for trial in trials if not trial.tests_opening]
    if all(trial.finished for trial in games):
        return Check(SURVIVES, True, "from each seat")
    whole = ", ".join(str(trial.seat) for trial in games if trial.finished)
    if not whole:
        return Check(SURVIVES, True, tr("so far: the games were cut short"))
    return Check(SURVIVES, True, f"from seat {whole}; the other games were cut short")


def _opening(trial: Trial) -> Check:
    drawn = trial.record.settings.opening
    detail = tr_plural(
        "{moves} after {n:,} random move",
        "{moves} after {n:,} random moves",
        drawn,
        moves=tr_plural("{n:,} move", "{n:,} moves", len(trial.answered)),
    )
    return Check(OPENING, True, detail, not trial.answered)


def _legality(trials: Sequence[Trial]) -> Check:
    ignored = [
        (trial.seat, turn)
        for trial in trials
        for turn in trial.answered
        if trial.timeline.frames[turn].effect is Effect.IGNORED
    ]
    if not ignored:
        return Check(LEGAL, True, "none")
    seat, turn = ignored[0]
    return Check(LEGAL, True, f"{len(ignored):,} ignored, first in seat {seat}, turn {turn}", True)


def _speed(trials: Sequence[Trial]) -> Check:
    """The first move is left out: it has the start-up allowance too."""
    control = trials[0].record.settings.control
    games = [[0.0, *_seconds(trial)[1:]] for trial in trials]
    slowest = duration(max(map(max, games)))
    if control.off:
        return Check(TIME, True, f"{slowest}; no limit")
    runs = [
        game[at : at + control.moves] for game in games for at in range(0, len(game), control.moves)
    ]
    limit = f"{control.seconds:g} s" + (f" for {control.moves} moves" if control.moves > 1 else "")
    close = max(map(sum, runs)) > CLOSE * control.seconds
    return Check(TIME, True, f"{slowest}; the limit is {limit}", close)


def _memory(trials: Sequence[Trial]) -> Check:
    settings = trials[0].record.settings
    peak = max(trial.player.peak_mb for trial in trials)
    used = f"{math.ceil(peak)} MB" if peak else "too brief to measure"
    if settings.debug:
        return Check(MEMORY, True, f"{used}; no limit under --debug")
    close = peak > CLOSE * settings.memory
    return Check(MEMORY, True, f"{used}; the limit is {settings.memory} MB", close)
