"""Noticing that a program waits for input while it owes output, and finding out why."""

from collections.abc import Callable
from enum import Enum, auto

from arena.referees.process.process import Activity, Process

PROBE_SECONDS = 0.25
_FILLING = 1.0
"""A program that reads on past the end of its input may need this long to fill its buffer."""
_KEPT_BYTES = 4096
_CHECK_EVERY = 0.05
_STILL = 0.002
"""A runtime's own threads may use this much CPU time between two checks of a stalled program."""


class Stall(Enum):
    READS_AHEAD = auto()
    """One more character of input made it print."""
    READS_TOO_MUCH = auto()
    """More lines made it print."""
    UNFLUSHED = auto()
    """Only the end of its input made it print: it doesn't flush, or it reads to the end."""
    SILENT = auto()
    """Nothing made it print."""


class StallWatch:
    """Watches a program, and any `others` that could send it input.

    A stall must show in two checks in a row. Threads are read one by one, so a single check could
    catch each at a moment when it waits.
    """

    def __init__(self, process: Process, *others: Process) -> None:
        self._process, self._all = process, (process, *others)
        self._due = _CHECK_EVERY
        self._cpu_when_stuck: float | None = None

    def reset(self) -> None:
        """Forget the last check, since there has been input or output."""
        self._cpu_when_stuck = None

    def is_stalled(self) -> bool:
        if not self._process.asleep or self._process.waited < self._due:
            return False
        self._due = self._process.waited + _CHECK_EVERY
        stuck = all(each.exit is None and each.activity() is Activity.STUCK for each in self._all)
        before, cpu = self._cpu_when_stuck, sum(each.cpu() for each in self._all)
        self._cpu_when_stuck = cpu if stuck else None
        still = stuck and before is not None and cpu < before + _STILL
        return still and not any(each.has_events() for each in self._all)


def find_stall(process: Process, more: bytes) -> tuple[Stall, bytes]:
    """Send a program that has already lost `more` input, and then the end of its input.

    Returns the cause, and what the program printed.
    """
    for part, stall in ((more[:1], Stall.READS_AHEAD), (more[1:], Stall.READS_TOO_MUCH)):
        process.begin(part)
        if (released := collect(process)).strip():
            return stall, released
    process.close_stdin()
    process.begin(b"")
    released = collect(process, _FILLING, to_the_end=True, enough=lambda o: len(o) >= _KEPT_BYTES)
    return Stall.UNFLUSHED if released.strip() else Stall.SILENT, released


def collect(
    process: Process,
    seconds: float = PROBE_SECONDS,
    *,
    to_the_end: bool = False,
    enough: Callable[[bytes], object] = lambda output: False,
) -> bytes:
    """What it prints until it waits for input, exits, or has used `seconds` in this turn."""
    output = b""
    while not (process.ended or enough(output)) and process.spent() < seconds:
        output = (output + process.wait())[:_KEPT_BYTES]
        process.sample_if_due()
        idle = not to_the_end and process.asleep and process.activity() > Activity.LISTENING
        if idle or process.over_memory or process.waited > 10 * seconds:
            return output + process.read()
    return output
