"""What the games of `arena check` showed, as a checklist."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from arena.referees.games.base import Effect
from arena.referees.match.bot_check import Trial
from arena.referees.players.fault_messages import OUT_OF_STEP
from arena.referees.records.faults import Cause, Status
from arena.views.common.text import count, duration, printable

BUILDS = "builds"
STARTS = "starts in time"
FLUSHES = "flushes"
ONLY_MOVES = "prints only moves"
IN_STEP = "keeps in step"
SURVIVES = "survives a whole game"
OPENING = "copes with a random opening"
LEGAL = "ignored or illegal moves"
TIME = "slowest move"
MEMORY = "peak memory"
ORDER = (BUILDS, STARTS, FLUSHES, ONLY_MOVES, IN_STEP, SURVIVES, OPENING, LEGAL, TIME, MEMORY)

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


def checklist(trials: Sequence[Trial]) -> list[Check]:
    """The checks that were settled, in order. After a fault, some are not."""
    failure = _failure(trials[-1])
    player = trials[0].player
    warnings = [warning for warning in player.warnings if warning != OUT_OF_STEP]
    checks = [Check(BUILDS, True, " ".join([player.spec, *warnings]), bool(warnings))]
    if any(trial.answered for trial in trials):
        checks += [_start(trials), *_protocol(trials)]
    if not failure:
        checks += [_survival(trials), _opening(trials[-1]), _legality(trials)]
        checks += [_speed(trials), _memory(trials)]
    elif trials[-1].tests_opening:
        checks.append(_survival(trials))
    settled = {check.name: check for check in [*checks, *([failure] if failure else [])]}
    return [settled[name] for name in ORDER if name in settled]


def checklist_lines(checks: Sequence[Check]) -> Iterator[str]:
    """Coloured for `click.echo`, which drops the colour off a terminal."""
    settled = {check.name: check for check in checks}
    width = max(map(len, ORDER))
    for name in ORDER:
        if not (check := settled.get(name)):
            yield click.style(f"  --  {name}", dim=True)
            continue
        mark, colour = ("warn", "yellow") if check.warning else ("ok", "green")
        mark, colour = (mark, colour) if check.passed else ("FAIL", "red")
        summary = printable(check.detail).partition("\n")[0]
        yield f"{click.style(f'{mark:>4}', fg=colour)}  {name:<{width}}  {summary}"


def _failure(trial: Trial) -> Check | None:
    # A bot that is out of step answers the wrong position, which explains what follows.
    if trial.out_of_step and not (trial.fault and trial.fault.status is Status.BAD_OUTPUT):
        return Check(IN_STEP, False, f"not in seat {trial.seat}\n{OUT_OF_STEP}")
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
    return Check(name, False, f"{where}\n{fault.detail}")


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
        Check(ONLY_MOVES, True, count(moves, "move")),
        Check(IN_STEP, True, "one move for each position"),
    ]


def _survival(trials: Sequence[Trial]) -> Check:
    games = [trial for trial in trials if not trial.tests_opening]
    if all(trial.finished for trial in games):
        return Check(SURVIVES, True, "from each seat")
    whole = ", ".join(str(trial.seat) for trial in games if trial.finished)
    return Check(SURVIVES, True, f"from seat {whole}; the other games were cut short")


def _opening(trial: Trial) -> Check:
    drawn = count(trial.record.settings.opening, "random move")
    detail = f"{count(len(trial.answered), 'move')} after {drawn}"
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
