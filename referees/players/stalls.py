"""Noticing that a bot waits for input while it owes a move, and finding out why."""

from arena.referees.players.fault_messages import make_fault
from arena.referees.process.process import Process
from arena.referees.process.tree import Activity
from arena.referees.records.faults import Cause, Fault

_CHECK_EVERY = 0.05
_STILL = 0.002
"""A runtime's own threads may use this much CPU time between two checks of a stalled bot."""
_PROBE_SECONDS = 0.25


class StallWatch:
    """A stall must show in two checks in a row.

    Threads are read one by one, so a single check could catch each at a moment when it waits.
    """

    def __init__(self, process: Process) -> None:
        self._process = process
        self._due = _CHECK_EVERY
        self._stuck_at: float | None = None

    def is_stalled(self) -> bool:
        process = self._process
        if not process.asleep or process.waited < self._due:
            return False
        self._due = process.waited + _CHECK_EVERY
        before = self._stuck_at
        self._stuck_at = process.cpu() if process.activity() is Activity.STUCK else None
        if before is None or self._stuck_at is None:
            return False
        return self._stuck_at < before + _STILL and not process.has_events()


def explain(process: Process, position: bytes, flush_line: str, letters: str) -> Fault:
    """Find the cause by an experiment on a bot that has already lost its turn.

    First it is sent the position again. If it answers now, it reads too many lines. If not, its
    stdin is closed, which makes it exit and flush. Two moves then show that it had answered both
    positions without flushing, and one move shows that it was waiting for the end of its input.
    """
    lines = position.count(b"\n")
    process.begin(position)
    if _collect(process).split():
        return make_fault(Cause.READS_TOO_MUCH, lines=lines)
    process.close_stdin()
    process.begin(b"")
    released = _collect(process, to_the_end=True).strip()
    if not released:
        return make_fault(Cause.SILENT, flush_line=flush_line)
    twice = len(b"".join(released.split()) if letters else released.splitlines()) > 1
    if twice:
        return make_fault(Cause.UNFLUSHED, flush_line=flush_line)
    return make_fault(Cause.READS_TO_THE_END, lines=lines)


def _collect(process: Process, *, to_the_end: bool = False) -> bytes:
    output = b""
    while not process.ended and process.spent() < _PROBE_SECONDS and len(output) < 4096:
        output += process.wait()
        idle = not to_the_end and process.asleep and process.activity() > Activity.LISTENING
        if idle or process.over_memory or process.waited > 10 * _PROBE_SECONDS:
            return output + process.read()
    return output
