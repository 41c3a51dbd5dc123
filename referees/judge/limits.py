"""The limits on a solution: the problem's, unless the user gives others."""

from dataclasses import dataclass

from arena.referees.games.time_control import parse_time
from arena.referees.judge.problems.problem import Problem, Timing
from arena.referees.records.settings import choose_memory, choose_startup

DEBUG_SLOWDOWN = 100
"""More than the run-time checks of `--debug` cost an ordinary C++ program."""
MEASURING_SECONDS = 60.0
"""The limit for a package's own solutions while the real one is derived from them."""


@dataclass(frozen=True)
class Limits:
    seconds: float
    slowdown: float
    """How many times longer a native program may take, being built with run-time checks."""
    startup: float
    memory: int | None
    debug: bool
    sandbox: bool
    timing: Timing | None = None
    """Set while `seconds` has yet to be derived."""

    @property
    def checked_seconds(self) -> float:
        return self.seconds * self.slowdown


def choose_limits(
    problem: Problem,
    *,
    time: str | None,
    startup: float | None,
    memory: int | None,
    debug: bool,
    sandbox: bool,
) -> Limits:
    seconds = problem.seconds if time is None else parse_time(time).seconds
    memory = choose_memory(memory, problem.memory)
    return Limits(
        seconds=MEASURING_SECONDS if isinstance(seconds, Timing) else seconds,
        slowdown=DEBUG_SLOWDOWN if debug and time is None else 1,
        startup=choose_startup(problem.startup if startup is None else startup),
        memory=None if debug else memory,
        debug=debug,
        sandbox=sandbox,
        timing=seconds if isinstance(seconds, Timing) else None,
    )
