"""A solution and an interactor that talk to each other, through arena.

The result never depends on which was seen to end first, because arena withholds the failure of
the solution from the interactor. The interactor is given all that the solution printed, and no
end of input. If it rejects that, the rejection counts. If it asks for more, the failure counts.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from arena.referees.process.launch import Exit, Unstartable
from arena.referees.process.process import CHUNK, QUICK_TURN, Activity, Process
from arena.referees.process.runner import Runner
from arena.referees.process.runs import Outcome, SupervisedRun, TimeLimit, unstarted
from arena.referees.process.stalls import Stall, StallWatch, find_stall
from arena.referees.records.faults import Status

_MOST_UNREAD = 1 << 20
"""A program is paused while the other has this much of its output still to read."""
_PAUSED_FACTOR, _PAUSED_SECONDS = 3, 5.0
"""A solution times out once it has been paused for 3 times its limit, plus 5 seconds."""
_ENDED = (Status.OK, Status.CRASH)
_QUIET_SECONDS = 3.0
"""Where arena can't see what an interactor waits for, this much silence means input."""
_KEPT_PIECES, _PIECE_BYTES, _SHOWN_LINES = 200, 2000, 11


@dataclass(frozen=True)
class Dialogue:
    solution: Outcome
    """`ok` if the interactor ended the dialogue."""
    interactor: Outcome | None
    """None if it still wanted input from a solution that had failed."""
    transcript: str = ""
    stall: Stall | None = None


class _Transcript:
    """The start and the end of what was said. `>` marks the solution's lines, `<` the other's."""

    def __init__(self, solution_encoding: str, interactor_encoding: str) -> None:
        self._encodings = {">": solution_encoding, "<": interactor_encoding}
        self._start: list[tuple[str, bytes]] = []
        self._end: deque[tuple[str, bytes]] = deque(maxlen=_KEPT_PIECES)

    def add(self, mark: str, data: bytes) -> None:
        pieces = self._start if len(self._start) < _KEPT_PIECES else self._end
        cut = "…\n".encode(self._encodings[mark]) if len(data) > _PIECE_BYTES else b""
        pieces.append((mark, data[:_PIECE_BYTES] + cut))

    def __str__(self) -> str:
        lines = [
            f"{mark} {line.decode(self._encodings[mark], 'replace')}"
            for mark, pieces in groupby([*self._start, *self._end], lambda piece: piece[0])
            for line in b"".join(data for _, data in pieces).splitlines()
        ]
        if len(lines) > 2 * _SHOWN_LINES + 1:
            lines[_SHOWN_LINES:-_SHOWN_LINES] = ["…"]
        return "\n".join(lines)


class _Side:
    """One of the two programs. It doesn't pay for the time in which it waits for the other."""

    def __init__(self, runner: Runner, limit: TimeLimit, terminal: bool = False) -> None:
        self._run = SupervisedRun(
            runner, limit, lambda: self.process.unread() < self._fed, terminal
        )
        self.process: Process = self._run.process
        self.status: Status | None = None
        self.last_heard = b""
        self._fed = 0
        self._paused_at: float | None = None
        self.pause_left = _PAUSED_FACTOR * limit.seconds + _PAUSED_SECONDS
        self._ended = self._stopped = False
        self._charged = self._slept = self._excused = 0.0

    def read(self) -> bytes:
        exited = self.process.exit is not None
        data = self.process.read()
        self._ended = exited and not data
        return data

    def feed(self, data: bytes) -> None:
        self._fed, self.last_heard = self._fed + len(data), data
        self.process.feed(data)

    def waits(self) -> bool:
        """Whether it waits for input, and arena has read all that it printed."""
        process = self.process
        if self._stopped or process.exit is not None or not process.sees_threads:
            return False
        return process.activity() >= Activity.LISTENING and not process.has_events()

    def pause_for(self, other: "_Side | None") -> None:
        """Pause it while `other` is far behind, as a full pipe would. None resumes it."""
        now, running = time.perf_counter(), not self.status and self.process.exit is None
        behind = bool(other and not other.status and other.process.unread() > _MOST_UNREAD)
        self.pause_left -= now - (self._paused_at or now)
        self._paused_at = now if running and behind else None
        if running:
            self.process.set_paused(behind)

    def check(self, other: "_Side") -> None:
        if self.status or self._paused_at:
            return
        self.process.sample_if_due()
        spent = self.process.spent()
        slept = self.process.slept()
        if slept > self._slept + 1e-6 and self.waits() and not other.waits():
            self._excused += slept - self._slept
        self._slept, self._charged = slept, spent - self._excused
        self.status = self._run.status(self._charged, self._ended)

    def stop(self) -> Outcome:
        self.status, self._stopped = self.status or Status.OK, True
        return self._run.stop(self.status, self._charged)


def talk(
    solution: tuple[Runner, TimeLimit],
    interactor: tuple[Runner, TimeLimit],
    accepts: Callable[[Exit], bool],
    *,
    flush_interactor: bool = False,
) -> Dialogue:
    """`accepts` tells by the interactor's exit whether the solution's own ending still matters."""
    try:
        judge = _Side(*interactor, flush_interactor)
    except Unstartable as error:
        return Dialogue(Outcome(Status.OK, None), unstarted(error))
    try:
        player = _Side(*solution)
    except Unstartable as error:
        return Dialogue(unstarted(error), None)
    transcript = _Transcript(solution[0].launch.encoding, interactor[0].launch.encoding)
    _relay(player, judge, accepts, transcript)
    stall = _explain(player) if player.status is Status.STALLED else None
    outcome = player.stop()
    ended = _let_finish(judge, player, transcript)
    return Dialogue(outcome, judge.stop() if ended else None, str(transcript), stall)


def _relay(
    player: _Side, judge: _Side, accepts: Callable[[Exit], bool], transcript: _Transcript
) -> None:
    """Pass on what each says, until the solution is over or the interactor is against it."""
    check_due, watch = 0.0, StallWatch(player.process, judge.process)
    while player.status is None:
        if said := player.read():
            transcript.add(">", said)
            if not judge.status:
                judge.feed(said)
        if answered := b"" if judge.status else judge.read():
            transcript.add("<", answered)
            player.feed(answered)
        if said or answered:
            watch.reset()
        if (now := time.perf_counter()) >= check_due:
            check_due = now + QUICK_TURN
            player.check(judge)
            judge.check(player)
            exit = judge.process.exit
            if judge.status and not (exit and accepts(exit) and judge.status in _ENDED):
                return
            if judge.status or judge.process.closed_stdout:
                player.process.close_stdin()
            if player.process.closed_stdout and player.waits():
                judge.process.close_stdin()
            player.pause_for(judge)
            judge.pause_for(player)
            if player.pause_left < 0:
                player.status = Status.TIMEOUT
            if watch.is_stalled():
                player.status = Status.STALLED
        elif not said and not answered:
            player.process.wait_with(judge.process, QUICK_TURN)
    if player.status is Status.TIMEOUT and player.waits() and judge.waits():
        player.status = Status.STALLED
    judge.pause_for(None)


def _let_finish(judge: _Side, player: _Side, transcript: _Transcript) -> bool:
    """Let the interactor take in what it has been sent. Returns whether it has ended."""
    process, failed = judge.process, player.status is not Status.OK
    if not failed and not judge.status:
        process.close_stdin()
    # A solution that ran out of time could not have printed further ahead than a pipe holds.
    enough = process.unread() - CHUNK if player.status is Status.TIMEOUT else 0
    quiet_since, waited = time.perf_counter(), False
    while judge.status is None:
        if answered := judge.read():
            transcript.add("<", answered)
        else:
            process.wait_with(process, QUICK_TURN)
        judge.check(player)
        if answered or (process.sees_threads and not process.asleep):
            quiet_since = time.perf_counter()
        waits = failed and judge.waits()
        if (waits and waited) or (failed and time.perf_counter() > quiet_since + _QUIET_SECONDS):
            return False
        if process.unread() < enough and process.exit is None and not process.closed_stdin:
            return False
        waited = waits
    return True


def _explain(player: _Side) -> Stall:
    stall, _ = find_stall(player.process, player.last_heard)
    if stall in (Stall.READS_AHEAD, Stall.READS_TOO_MUCH):
        # If that input let it finish, its exit flushed what it had printed before.
        return Stall.READS_TOO_MUCH if player.process.exit is None else Stall.UNFLUSHED
    return stall
