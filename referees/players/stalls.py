"""Noticing that a bot waits for input while it owes a move, and finding out why."""

from arena.referees.players.experiments import collect, time_to_start
from arena.referees.players.fault_messages import make_fault
from arena.referees.players.replies import Replies
from arena.referees.process.launch import Stdout
from arena.referees.process.process import Process
from arena.referees.process.runner import Runner
from arena.referees.process.tree import Activity
from arena.referees.records.faults import Cause, Fault

_CHECK_EVERY = 0.05
_STILL = 0.002
"""A runtime's own threads may use this much CPU time between two checks of a stalled bot."""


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


def explain(
    process: Process,
    runner: Runner,
    replies: Replies,
    first: bytes,
    position: bytes,
    flush_line: str,
) -> Fault:
    """Find the cause by experiments. `first` is the input that the bot's start began with.

    | It is                                | And prints  | So it                                 |
    |--------------------------------------|-------------|---------------------------------------|
    | Sent one more character              | Something   | Looks ahead                           |
    | Sent the rest of another position    | Something   | Reads too many lines                  |
    | Shown the end of its input           | Nothing     | Is silent, or never flushes           |
    |                                      | One move    | Reads to the end                      |
    |                                      | More        | Doesn't flush, or reads to the end    |
    """
    lines, seconds = position.count(b"\n"), time_to_start(process.cpu())
    for part, cause in ((position[:1], Cause.READS_AHEAD), (position[1:], Cause.READS_TOO_MUCH)):
        process.begin(part)
        if collect(process).split():
            return make_fault(cause, lines=lines)
    process.close_stdin()
    process.begin(b"")
    released = collect(process, to_the_end=True)
    if not released.strip():
        return make_fault(Cause.SILENT, flush_line=flush_line)
    several = replies.has_several(released)
    if several and not _flushes_at_the_end(runner, replies, first + position, seconds):
        return make_fault(Cause.UNFLUSHED, flush_line=flush_line)
    return make_fault(Cause.READS_TO_THE_END, lines=lines)


def _flushes_at_the_end(runner: Runner, replies: Replies, positions: bytes, seconds: float) -> bool:
    """Start it again, and see whether its moves come one by one, but only after its input ends."""
    process = runner.start_again(None, Stdout.PACKETS)
    process.begin(positions)
    if collect(process, seconds).strip():
        return False
    process.close_stdin()
    process.begin(b"")
    first_write = collect(process, to_the_end=True, enough=bytes.strip)
    return bool(first_write.strip()) and not replies.has_several(first_write)
