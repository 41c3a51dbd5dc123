"""Noticing that a bot waits for input while it owes a move, and finding out why."""

from arena.referees.players import diagnosis
from arena.referees.process.linux.thread_states import Activity
from arena.referees.process.process import Process
from arena.referees.programs.building.built import Built
from arena.referees.records.faults import Fault

_CHECK_EVERY = 0.05
_STILL = 0.002
"""The CPU time between two checks that is only a runtime's housekeeping."""
_PROBE_SECONDS = 0.25


class StallWatch:
    """Threads are read one by one, so a single look could catch each at a quiet moment."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._due = _CHECK_EVERY
        self._stuck_at: float | None = None

    def certain(self) -> bool:
        process = self._process
        if not process.asleep or process.waited < self._due:
            return False
        self._due = process.waited + _CHECK_EVERY
        before = self._stuck_at
        self._stuck_at = process.cpu() if process.activity() is Activity.STUCK else None
        return (
            before is not None and self._stuck_at is not None and self._stuck_at < before + _STILL
        )


def explain(process: Process, position: bytes, built: Built, letters: str) -> Fault:
    """Experiment on a bot that has already lost its turn.

    More input gets an answer from one that reads too much. Failing that, the end of its input
    makes it exit and so flush: a move for each position if it had answered them all along.
    """
    lines = position.count(b"\n")
    process.begin(position)
    if _collect(process).split():
        return diagnosis.reads_too_much(lines)
    process.close_stdin()
    process.begin(b"")
    released = _collect(process, to_the_end=True).strip()
    if not released:
        return diagnosis.silent(built)
    twice = len(b"".join(released.split()) if letters else released.splitlines()) > 1
    return diagnosis.unflushed(built) if twice else diagnosis.reads_to_the_end(lines)


def _collect(process: Process, *, to_the_end: bool = False) -> bytes:
    output = b""
    while not process.ended and process.spent() < _PROBE_SECONDS and len(output) < 4096:
        output += process.wait()
        idle = not to_the_end and process.asleep and process.activity() > Activity.LISTENING
        if idle or process.over_memory or process.waited > 10 * _PROBE_SECONDS:
            return output + process.pending()
    return output
