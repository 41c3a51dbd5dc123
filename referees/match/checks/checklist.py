"""What the games of a bot's check showed, as a checklist."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from arena.messages import AnyText, duration, joined, msg, msg_plural, translatable
from arena.referees.games.base import Effect
from arena.referees.match.checks.bot_check import CheckGame
from arena.referees.players.fault_messages import OUT_OF_STEP
from arena.referees.programs.building.results import Built
from arena.referees.records.faults import FAULT_WORDS, Cause, Status
from arena.referees.records.record import Record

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
    detail: AnyText
    warning: bool = False
    """It passed, but the author should look."""
    trial: CheckGame | None = None
    """The game in which it failed."""

    @property
    def record(self) -> Record | None:
        return self.trial.record if self.trial else None


def build_check(built: Built) -> Check:
    dialect = [msg("(as {dialect})", dialect=built.dialect)] if built.dialect else []
    detail = joined(built.spec, *dialect, *built.warnings)
    return Check(BUILDS, True, detail, bool(built.warnings))


def checklist(trials: Sequence[CheckGame], *, finished: bool = True) -> list[Check]:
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


def _failure(trial: CheckGame) -> Check | None:
    # A bot that is out of step answers the wrong position, which explains what follows.
    if trial.out_of_step and not (trial.fault and trial.fault.status is Status.BAD_OUTPUT):
        where = msg("not in seat {seat:d}", seat=trial.seat)
        return Check(IN_STEP, False, joined(where, OUT_OF_STEP, by="\n"), trial=trial)
    if not (fault := trial.fault):
        return None
    name = _BY_STATUS.get(fault.status, SURVIVES)
    if fault.cause in (Cause.UNFLUSHED, Cause.SILENT):
        name = FLUSHES
    elif trial.tests_opening and name not in (TIME, MEMORY):
        name = OPENING
    elif not trial.answered and name == TIME:
        name = STARTS
    where = msg(
        "{status} in seat {seat:d}, turn {turn:d}",
        status=msg(FAULT_WORDS[fault.status]),
        seat=trial.seat,
        turn=fault.turn,
    )
    return Check(name, False, joined(where, fault.detail, by="\n"), trial=trial)


def _seconds(trial: CheckGame) -> list[float]:
    return [trial.record.micros[turn - 1] / 1e6 for turn in trial.answered]


def _start(trials: Sequence[CheckGame]) -> Check:
    settings = trials[0].record.settings
    slowest = max(seconds for trial in trials for seconds in _seconds(trial)[:1])
    limit = _limit(trials[0], 1) + settings.startup
    detail = _against_limit(slowest, None if settings.control.off else limit)
    return Check(STARTS, True, detail, slowest > CLOSE * limit)


def _limit(trial: CheckGame, move: int) -> float:
    """The seconds for the bot's move with this number, or else for its last."""
    record = trial.record
    asked = record.asked(trial.seat)[:move]
    if not (record.settings.control.by_referee and record.transcript and asked):
        return record.settings.control.seconds
    return record.transcript.steps[asked[-1] - 1].limit_ms / 1000


def _against_limit(seconds: float, limit: float | None, moves: int = 1) -> AnyText:
    time = duration(seconds)
    if limit is None:
        return msg("{time}; no limit", time=time)
    if moves == 1:
        return msg("{time}; the limit is {limit:g} s", time=time, limit=limit)
    return msg_plural(
        "{time}; the limit is {limit:g} s for {n} move",
        "{time}; the limit is {limit:g} s for {n} moves",
        moves,
        time=time,
        limit=limit,
    )


def _protocol(trials: Sequence[CheckGame]) -> list[Check]:
    files = trials[0].player.uses_files
    forgiven = trials[0].record.settings.forgive_flush and not files
    how = msg("not tested, under --forgive-flush") if forgiven else msg("after each move")
    moves = sum(len(trial.answered) for trial in trials)
    return [
        Check(FLUSHES, True, msg("no need: it writes output.txt") if files else how, forgiven),
        Check(ONLY_MOVES, True, msg_plural("{n:,} move", "{n:,} moves", moves)),
        Check(IN_STEP, True, msg("one move for each position")),
    ]


def _survival(trials: Sequence[CheckGame]) -> Check:
    games = [trial for trial in trials if not trial.tests_opening]
    if all(trial.finished for trial in games):
        return Check(SURVIVES, True, msg("from each seat"))
    whole = ", ".join(str(trial.seat) for trial in games if trial.finished)
    if not whole:
        return Check(SURVIVES, True, msg("so far: the games were cut short"))
    return Check(
        SURVIVES, True, msg("from seat {whole}; the other games were cut short", whole=whole)
    )


def _opening(trial: CheckGame) -> Check:
    drawn = trial.record.settings.opening
    detail = msg_plural(
        "{moves} after {n:,} random move",
        "{moves} after {n:,} random moves",
        drawn,
        moves=msg_plural("{n:,} move", "{n:,} moves", len(trial.answered)),
    )
    return Check(OPENING, True, detail, not trial.answered)


def _legality(trials: Sequence[CheckGame]) -> Check:
    ignored = [
        (trial.seat, turn)
        for trial in trials
        for turn in trial.answered
        if trial.timeline.frames[turn].effect is Effect.IGNORED
    ]
    if not ignored:
        return Check(LEGAL, True, msg("none"))
    seat, turn = ignored[0]
    detail = msg(
        "{count:,} ignored, first in seat {seat:d}, turn {turn:d}",
        count=len(ignored),
        seat=seat,
        turn=turn,
    )
    return Check(LEGAL, True, detail, True)


def _speed(trials: Sequence[CheckGame]) -> Check:
    """The first move is left out: it has the start-up allowance too."""
    control = trials[0].record.settings.control
    games = [[0.0, *_seconds(trial)[1:]] for trial in trials]
    slowest = max(map(max, games))
    if control.off:
        return Check(TIME, True, _against_limit(slowest, None))
    runs = [
        game[at : at + control.moves] for game in games for at in range(0, len(game), control.moves)
    ]
    limit = _limit(trials[0], 2)
    close = max(map(sum, runs)) > CLOSE * limit
    return Check(TIME, True, _against_limit(slowest, limit, control.moves), close)


def _memory(trials: Sequence[CheckGame]) -> Check:
    settings = trials[0].record.settings
    peak = max(trial.player.peak_mb for trial in trials)
    used = (
        msg("{megabytes:d} MB", megabytes=math.ceil(peak)) if peak else msg("too brief to measure")
    )
    if settings.debug:
        return Check(MEMORY, True, msg("{used}; no limit under --debug", used=used))
    close = peak > CLOSE * settings.memory
    detail = msg("{used}; the limit is {limit:d} MB", used=used, limit=settings.memory)
    return Check(MEMORY, True, detail, close)
