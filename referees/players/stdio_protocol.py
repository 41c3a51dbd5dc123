"""The stream protocol: a bot reads each position from stdin, and prints its move to stdout.

Nearly every turn is one exchange: the position goes in, and a move and a newline come back within
a millisecond. Anything else goes through the loop in `read_move`, which collects output until a
reply has ended, and meanwhile checks the bot's limits.

What a bot printed is always judged before how it ended, so that a fault doesn't depend on which of
the two arena happened to see first.

| Output held       | The bot                                     | Result                         |
|-------------------|---------------------------------------------|--------------------------------|
| A whole reply     | Any                                         | The reply is judged            |
| Part of one       | Waits for input, or has exited              | The part is judged             |
| Part of one       | Is silent for 20 ms, in a game of letters   | The part is judged             |
| None              | Exited cleanly between two one-shot moves   | It is started again            |
| None              | Exited otherwise, or closed a pipe it needs | `crash`                        |
| None              | Waits for more of a one-move game's input   | Its stdin is closed            |
| None              | Can be woken only by more input             | `stalled`                      |
| No whole reply    | Has used its time                           | `timeout`                      |
"""

from collections.abc import Callable
from time import perf_counter

from arena.referees.players.fault_messages import make_fault
from arena.referees.players.supervisor import Supervisor
from arena.referees.process.process import CHUNK, QUICK_TURN, Activity, Process
from arena.referees.process.stalls import StallWatch
from arena.referees.records.faults import Cause

SILENCE = 0.02
"""After this, a letter with no newline counts."""
EXIT_GRACE = 0.2
"""An exit closes the pipes a moment before arena hears of it."""
_LOOK_EVERY = 8


class StdioProtocol:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor, self._replies = supervisor, supervisor.replies
        self._game, self._allowance = supervisor.game, supervisor.allowance
        self._answered = False
        """Whether the present process has given a move."""
        self.out_of_step = False
        self.greeting = b""
        """For a restart. The caller puts it before the position of a first start."""
        self.is_only_turn: Callable[[], bool] = lambda: False

    def ask(self, position: bytes) -> tuple[str, float]:
        """The move, and the time that it took. Raises Forfeit."""
        supervisor, replies = self._supervisor, self._replies
        supervisor.adjustment = 0.0
        process = supervisor.process or supervisor.start(position)
        # A bot that is out of step stays so, and quick turns needn't all pay for looking.
        looks = not (process.runs_on and self._allowance.moves % _LOOK_EVERY)
        if looks and self._answered and not replies.held and (early := process.read()):
            replies.feed(early)
        process.begin(position)
        if replies.held or not self._answered:
            # A referee that sends nothing wants the rest of the last reply, which wasn't early.
            self.out_of_step = bool(position) and (self.out_of_step or bool(replies.held))
            return self.read_move(process, position)
        output = process.read(QUICK_TURN if process.exit is None else 0.0)
        move, seconds = replies.usual(output), process.spent()
        if move and seconds <= self._allowance.seconds and not process.missed_input:
            return move, seconds
        replies.feed(output)
        return self.read_move(process, position)

    def read_move(self, process: Process, position: bytes) -> tuple[str, float]:
        """As `ask`, from a process whose turn has begun."""
        supervisor, replies, watch = self._supervisor, self._replies, StallWatch(process)
        seconds, heard_at = supervisor.spent(), perf_counter()
        while not (replies.held and self._reply_has_ended(process, seconds, heard_at)):
            if process.ended:
                process = self._restart(process, position)
                watch = StallWatch(process)
            self._check(process, position, watch, seconds)
            if output := process.wait():
                replies.feed(output)
                seconds, heard_at = supervisor.spent(), perf_counter()
        printed, reply = replies.held, replies.take()
        if not replies.may_be_move(reply):
            supervisor.fail_by_reply(process, reply, printed)
        if process.missed_input and self._closed_a_needed_pipe(process):
            supervisor.fail(make_fault(Cause.CLOSED_STREAM, stream="stdin"))
        self.out_of_step |= bool(replies.held)
        supervisor.check_in_time(seconds)
        self._answered = True
        return reply.text, seconds

    def settle(self, process: Process, most: float) -> None:
        """Let the bot finish what it does after a move, such as writing its log."""
        if len(self._replies.held) < CHUNK:
            self._replies.feed(process.settle(most))

    def _check(self, process: Process, position: bytes, watch: StallWatch, seconds: float) -> None:
        """Raise Forfeit if there is no point in waiting. `seconds` is when it last printed."""
        supervisor, replies = self._supervisor, self._replies
        supervisor.check_progress(process)
        if process.exit is None and not replies.held:
            if self._closed_a_needed_pipe(process):
                self._read_more(process)
                if not replies.held:
                    stream = "stdin" if process.closed_stdin else "stdout"
                    supervisor.fail(make_fault(Cause.CLOSED_STREAM, stream=stream))
            if process.exit is not None or replies.held:
                return  # It has just exited or printed, and its output is judged first.
        # A letter that came in time isn't made late by our waiting to see whether more follows.
        if supervisor.overran(process, seconds if replies.held and self._game.letters else None):
            if replies.held and not replies.held.endswith(b"\n"):
                supervisor.fail_late(Cause.NO_NEWLINE)
            flushes = self._answered or bool(replies.held)
            supervisor.fail_by_time(process, self._without_greeting(position), flushes=flushes)
        if not replies.held and watch.is_stalled():
            if self._answered or not self.is_only_turn():
                supervisor.fail_by_stall(process, self._without_greeting(position))
            # A solver may read its input to the end, as it would on a judge.
            self.is_only_turn = lambda: False
            process.close_stdin()

    def _without_greeting(self, data: bytes) -> bytes:
        """A stall's diagnosis sends the position again, and a second greeting would mislead."""
        return data if self._answered else data.removeprefix(self.greeting) or data

    def _reply_has_ended(self, process: Process, seconds: float, heard_at: float) -> bool:
        if self._replies.complete() or process.ended:
            return True
        # Both clocks must agree: the bot's ignores a busy machine, but is too coarse alone.
        silence = min(self._supervisor.spent() - seconds, perf_counter() - heard_at)
        silent = self._game.letters and silence >= SILENCE
        done = silent or process.activity() >= Activity.WAITING
        return bool(done) and not self._read_more(process)

    def _read_more(self, process: Process) -> bool:
        """It may have printed between our last read and our deciding that it was done."""
        more = process.read()
        self._replies.feed(more)
        return bool(more)

    def _closed_a_needed_pipe(self, process: Process) -> bool:
        """A process that must play the whole game can't once it has closed a pipe."""
        closed = (process.closed_stdin or process.closed_stdout) and not self._game.one_shot
        return closed and not process.exits_within(EXIT_GRACE)

    def _restart(self, process: Process, position: bytes) -> Process:
        """Start again a bot that has exited, if it was allowed to."""
        supervisor = self._supervisor
        supervisor.check_memory()
        supervisor.check_exit(process)
        if not self._game.one_shot:
            cause = Cause.EXITED_MID_GAME if self._answered else Cause.EXITED_SILENTLY
            supervisor.fail(make_fault(cause))
        if not self._answered or process.unread() < len(position):
            supervisor.fail(make_fault(Cause.EXITED_WITHOUT_ANSWER))
        supervisor.adjustment, self._answered = supervisor.spent(), False
        process = supervisor.start(self.greeting + position)
        process.begin(self.greeting + position)
        return process
