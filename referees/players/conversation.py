"""Getting one move out of a bot's process, by either protocol, or the reason why there is none.

What a bot printed is always judged before how it ended, so that a fault doesn't depend on which
of the two the referee happened to see first.
"""

from collections.abc import Callable
from time import perf_counter
from typing import NoReturn

from msgspec.structs import replace

from arena.errors import RefereeError
from arena.referees.games.base import Game
from arena.referees.players import diagnosis, stalls
from arena.referees.players.allowance import Allowance
from arena.referees.players.replies import Replies
from arena.referees.process.linux.thread_states import Activity
from arena.referees.process.posix.pipes import CHUNK
from arena.referees.process.process import Process, starved
from arena.referees.process.runner import Runner, Unstartable
from arena.referees.programs.building.built import Built
from arena.referees.records.faults import Fault, Forfeit

SILENCE = 0.02
"""After this, a letter with no newline counts."""
EXIT_GRACE = 0.2
"""Exiting closes the pipes a moment before we hear of it."""
CHOOSING = 0.1
"""How long a bot that has printed its first move may take to write output.txt after all."""
EVIDENCE_BYTES = 2000


class Conversation:
    """`start` starts the program, given the text for input.txt, if any."""

    def __init__(
        self,
        built: Built,
        game: type[Game],
        stage: Runner,
        allowance: Allowance,
        start: Callable[[bytes | None], Process],
    ) -> None:
        self._built, self._game, self._stage = built, game, stage
        self._allowance, self._start = allowance, start
        self._replies = Replies(game.letters)
        self._undecided = game.one_shot
        """Both protocols are on offer, until its first answer."""
        self._answered = False
        """This process has given a move."""
        self._position = b""
        self._heard_at = 0.0
        self._earlier = 0.0
        """What a process that exited took of this turn."""
        self.process: Process | None = None
        self.uses_files = False
        self.out_of_step = False
        self.interrupted = False

    def launch(self, position: bytes | None) -> Process:
        self._answered = False
        try:
            self.process = self._start((position or b"") if self._game.one_shot else None)
        except Unstartable as error:
            raise Forfeit(diagnosis.unstartable(str(error))) from error
        return self.process

    def spent(self) -> float:
        return self._earlier + (self.process.spent() if self.process else 0.0)

    def ask(self, position: bytes) -> tuple[str, float]:
        """The move, and the time that it took. Raises Forfeit."""
        self._position, self._earlier = position, 0.0
        replies, process = self._replies, self.process
        if process is None or self.uses_files or not self._answered:
            return self._ask_afresh(position)
        if not replies.held and (early := process.pending()):
            replies.feed(early)
        if replies.held:
            self.out_of_step = True
            process.begin(position)
            return self._from_stream(process)
        # The way of nearly every turn, kept short.
        output = process.exchange(position)
        if (move := replies.usual.get(output)) and not process.missed_input:
            return self._accept(move, process.spent())
        replies.feed(output)
        return self._from_stream(process)

    def settle(self, most: float) -> None:
        """Let it finish what it does after a move, such as writing its log."""
        if self.process and not self.uses_files and len(self._replies.held) < CHUNK:
            self._replies.feed(self.process.settle(most))

    def check_memory(self) -> None:
        if self.process and self.process.over_memory:
            self._fail(diagnosis.too_big(self._stage.peak_mb, self._stage.memory_mb))

    def _ask_afresh(self, position: bytes) -> tuple[str, float]:
        """Ask a process that has given no move yet."""
        process = self.process if self.process and not self.uses_files else self.launch(position)
        process.begin(position)
        if self._undecided:
            self._choose_protocol(process)
        return self._from_file(process) if self.uses_files else self._from_stream(process)

    def _accept(self, move: str, seconds: float) -> tuple[str, float]:
        if seconds > self._allowance.seconds:
            self._fail(diagnosis.timed_out(str(self._allowance), diagnosis.COMPUTING))
        self._answered = True
        return move, seconds

    def _from_stream(self, process: Process) -> tuple[str, float]:
        replies, watch = self._replies, stalls.StallWatch(process)
        heard = self.spent()
        self._heard_at = perf_counter()
        while not (replies.held and self._reply_has_ended(process, heard)):
            if process.ended:
                process = self._restart(process)
                watch = stalls.StallWatch(process)
            # A letter that came in time is not late for our waiting to see whether more follows.
            self._supervise(process, watch, heard if replies.held and self._game.letters else None)
            if output := process.wait():
                replies.feed(output)
                heard, self._heard_at = self.spent(), perf_counter()
        printed, move = replies.held, replies.take()
        if not replies.may_be_move(move):
            self._fail(diagnosis.bad_word(move, self._game.letters, self._built), printed)
        if process.missed_input and self._lives_on_without_a_pipe(process):
            self._fail(diagnosis.closed("stdin"))
        self.out_of_step |= bool(replies.held)
        return self._accept(move, heard)

    def _reply_has_ended(self, process: Process, heard: float) -> bool:
        if self._replies.complete() or process.ended:
            return True
        # By both clocks: its own ignores a busy machine, but is too coarse alone.
        silence = min(self.spent() - heard, perf_counter() - self._heard_at)
        if self._game.letters and silence >= SILENCE:
            return not self._hear_more(process)
        return process.activity() >= Activity.WAITING and not self._hear_more(process)

    def _hear_more(self, process: Process) -> bool:
        """It may have printed between our last read and our deciding that it was done."""
        more = process.pending()
        self._replies.feed(more)
        return bool(more)

    def _restart(self, process: Process) -> Process:
        """Start again a bot that may exit between moves, and did so."""
        self.check_memory()
        unread = process.unread() >= len(self._position)
        if process.code or not (self._game.one_shot and self._answered and unread):
            self._fail_by_exit(process)
        self._earlier = self.spent()
        process = self.launch(self._position)
        process.begin(self._position)
        return process

    def _choose_protocol(self, process: Process) -> None:
        """Wait until a bot that was offered both protocols shows which it speaks."""
        watch, stdout = stalls.StallWatch(process), b""
        while not process.ended:
            if stdout.strip() and process.unread() < len(self._position):
                # Not charged: it has answered, and we are only making sure.
                answered_at = self.spent()
                stdout += process.settle(CHOOSING)
                self._earlier -= self.spent() - answered_at
                break
            if process.asleep and process.activity() >= Activity.WAITING and self._wrote_file():
                break
            self._supervise(process, watch, printed=stdout)
            stdout += process.wait()
            if len(stdout) > 2 * CHUNK:  # the start may be moves, and the end a log
                stdout = stdout[: CHUNK // 2] + stdout[-CHUNK:]
        self._undecided, self.uses_files = False, self._wrote_file()
        (self._stage.log.add if self.uses_files else self._replies.feed)(stdout)

    def _wrote_file(self) -> bool:
        return self._stage.scratch.output() is not None

    def _from_file(self, process: Process) -> tuple[str, float]:
        process.close_stdin()
        while not process.ended:
            self._supervise(process, None)
            self._stage.log.add(process.wait())
        self.check_memory()
        seconds = self.spent()
        self._stage.stop()
        written = self._stage.scratch.output()
        if process.code or written is None:
            self._fail_by_exit(process)
        file = Replies(self._game.letters)
        file.feed(written)
        text, move = file.held, file.take()
        if move and not file.may_be_move(move) and not file.held:
            self._fail(diagnosis.bad_word(move, self._game.letters, self._built), text)
        if not move or file.held:
            self._fail(diagnosis.bad_file(text.decode(errors="replace").strip()), text)
        return self._accept(move, seconds)

    def _supervise(
        self,
        process: Process,
        watch: stalls.StallWatch | None,
        answered_at: float | None = None,
        printed: bytes = b"",
    ) -> None:
        """Raise Forfeit if there is no point in waiting longer."""
        if self.interrupted:
            raise RefereeError("The game was stopped.")
        process.keep_watch()  # only while a move is owed: after it, the bot sleeps waiting for us
        self.check_memory()
        if process.code is None and not self._replies.held:
            if self._lives_on_without_a_pipe(process):
                self._hear_more(process)
                if not self._replies.held:
                    self._fail(diagnosis.closed("stdin" if process.deaf else "stdout"))
            if process.code is not None or self._replies.held:
                return  # its last words come first
        limit = self._allowance.seconds
        if (self.spent() if answered_at is None else answered_at) > limit or starved(
            process, limit
        ):
            self._fail_by_time(process, printed)
        if watch and not self._replies.held and watch.certain() and not process.has_news():
            self._fail_by_stall(process)

    def _lives_on_without_a_pipe(self, process: Process) -> bool:
        """A process that must play the whole game can't once it has closed a pipe."""
        broken = (process.deaf or process.mute) and not self._game.one_shot
        return broken and not process.exits_within(EXIT_GRACE)

    def _fail_by_exit(self, process: Process) -> NoReturn:
        if process.code:
            self._fail(diagnosis.crashed(process.describe_exit()))
        self._fail(
            diagnosis.quit_early(
                answered=self._answered, one_shot=self._game.one_shot, uses_files=self.uses_files
            )
        )

    def _fail_by_time(self, process: Process, printed: bytes) -> NoReturn:
        advice = diagnosis.SLEEPING if process.asleep else diagnosis.COMPUTING
        if (self._undecided or self.uses_files) and self._stage.scratch.output():
            advice = diagnosis.NO_EXIT
        elif printed.strip():
            advice = diagnosis.UNREAD
        elif self._replies.held:
            advice = diagnosis.NO_NEWLINE
        elif not process.transparent:
            flushes = self._answered or self.uses_files
            advice = diagnosis.SLOW if flushes else diagnosis.slow_or_unflushed(self._built)
        elif process.activity() >= Activity.WAITING and not process.has_news():
            self._fail_by_stall(process)
        self._fail(diagnosis.timed_out(str(self._allowance), advice), printed)

    def _fail_by_stall(self, process: Process) -> NoReturn:
        # The evidence is taken first, since the experiment makes the bot complain and exit.
        seconds, log = self.spent(), self._stage.log
        stderr, said = log.end(EVIDENCE_BYTES), log.take()
        fault = stalls.explain(process, self._position, self._built, self._game.letters)
        raise Forfeit(replace(fault, stderr=stderr), seconds, said)

    def _fail(self, fault: Fault, printed: bytes = b"") -> NoReturn:
        process, log, seconds = self.process, self._stage.log, self.spent()
        shown = (printed or self._replies.held)[:100].decode(errors="replace")
        # How it ended after a bad word is a race, and beside the point.
        ending = process.describe_exit() if process and not printed else ""
        fault = replace(fault, printed=shown, exit=ending, stderr=log.end(EVIDENCE_BYTES))
        raise Forfeit(fault, seconds, log.take())
