"""The file protocol: a bot is started for each move, reads input.txt, writes output.txt, and exits.

Its stdout is only a log. The file is read once the bot has exited, so a bot that writes its move
and then keeps running times out.

In a game that allows this protocol, a bot's first start is offered both: the position is in
input.txt and on stdin. `speaks_files` waits until the bot shows which it uses.

| The bot                                               | Speaks                                 |
|-------------------------------------------------------|----------------------------------------|
| Has exited                                            | Files if it wrote output.txt           |
| Has read stdin, printed, and had a moment to go on    | Files if it wrote output.txt           |
| Has written output.txt, and waits for a key           | Files                                  |
| Has printed, but not read stdin                       | Not known yet: that may be a log line  |
"""

from arena.referees.players import diagnosis
from arena.referees.players.fault_messages import make_fault
from arena.referees.players.replies import MAX_WORD
from arena.referees.players.supervisor import Supervisor
from arena.referees.process.process import CHUNK, Activity, Process
from arena.referees.process.scratch import OUTPUT_NAME
from arena.referees.process.stalls import StallWatch
from arena.referees.records.faults import Cause

_WAIT_FOR_FILE = 0.1
"""How long a bot that has printed its first move may take to write output.txt after all."""


class FileProtocol:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor, self._runner = supervisor, supervisor.runner

    def ask(self, position: bytes) -> tuple[str, float]:
        """The move, and the time that it took. Raises Forfeit."""
        self._supervisor.adjustment = 0.0
        process = self._supervisor.start(position)
        process.begin(position)
        return self.read_move(process, position)

    def read_move(self, process: Process, position: bytes) -> tuple[str, float]:
        """As `ask`, from a process whose turn has begun."""
        supervisor = self._supervisor
        process.close_stdin()
        while not process.ended:
            self._check(process, position, flushes=True)
            self._runner.log.add(process.wait())
        supervisor.check_memory()
        seconds = supervisor.spent()
        self._runner.stop()
        supervisor.check_exit(process)
        if (written := self._runner.scratch.output()) is None:
            supervisor.fail(make_fault(Cause.EXITED_WITHOUT_FILE))
        move = self._move_in(written)
        supervisor.check_in_time(seconds)
        return move, seconds

    def speaks_files(self, process: Process, position: bytes) -> bool:
        """Wait until a first start shows its protocol, and pass its stdout to where it belongs."""
        supervisor, watch, stdout = self._supervisor, StallWatch(process), b""
        while not process.ended:
            if stdout.strip() and process.unread() < len(position):
                # It has answered and we are only making sure, so this wait is not charged.
                answered_at = supervisor.spent()
                stdout += process.settle(_WAIT_FOR_FILE)
                supervisor.adjustment -= supervisor.spent() - answered_at
                break
            if process.asleep and process.activity() >= Activity.WAITING and self._wrote_file():
                break
            self._check(process, position, flushes=False, stdout=stdout)
            if watch.is_stalled():
                supervisor.fail_by_stall(process, position)
            stdout += process.wait()
            if len(stdout) > 2 * CHUNK:  # The start may be moves, and the end may be a log.
                stdout = stdout[: CHUNK // 2] + stdout[-CHUNK:]
        wrote_file = self._wrote_file()
        (self._runner.log.add if wrote_file else supervisor.replies.feed)(stdout)
        return wrote_file

    def _wrote_file(self) -> bool:
        return self._runner.scratch.output() is not None

    def _check(
        self, process: Process, position: bytes, *, flushes: bool, stdout: bytes = b""
    ) -> None:
        supervisor = self._supervisor
        supervisor.check_progress(process)
        if not supervisor.overran(process):
            return
        if self._runner.scratch.output():
            supervisor.fail_late(Cause.NEVER_EXITED, stdout)
        if stdout.strip():
            supervisor.fail_late(Cause.NEVER_READ, stdout)
        supervisor.fail_by_time(process, position, flushes=flushes)

    def _move_in(self, written: bytes) -> str:
        supervisor, letters = self._supervisor, self._supervisor.game.letters
        replies = supervisor.replies
        replies.feed(written)
        printed, reply = replies.held, replies.take()
        if not reply.text:
            supervisor.fail(make_fault(Cause.EMPTY_FILE))
        if replies.held:
            text = supervisor.as_text(printed).strip()[:MAX_WORD]
            supervisor.fail(make_fault(Cause.MORE_THAN_A_MOVE, text=text), printed)
        if not replies.may_be_move(reply):
            fault = diagnosis.bad_reply(reply, letters, "")
            in_file = make_fault(Cause(fault.cause), **fault.arguments, file=OUTPUT_NAME)
            supervisor.fail(in_file, printed)
        return reply.text
