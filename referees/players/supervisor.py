"""What both protocols need: starting a bot, holding it to its limits, and recording its fault."""

from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from arena.errors import RefereeError
from arena.messages import msg, text_of
from arena.referees.games.extended import Rules
from arena.referees.players import diagnosis
from arena.referees.players.allowance import Allowance
from arena.referees.players.diagnosis import Restart
from arena.referees.players.fault_messages import make_fault
from arena.referees.players.replies import Reply, replies_for
from arena.referees.process.launch import Unstartable
from arena.referees.process.process import Activity, LeftRunning, Process
from arena.referees.process.runner import Runner
from arena.referees.programs.building.results import Built
from arena.referees.records.faults import Argument, Cause, Fault, Forfeit, Status

EVIDENCE_BYTES = 2000
MARGIN = 0.05
"""How long arena waits past the limit. A hiccup of the machine can make a bot this late."""
_DEEP_STACK_MB = 16
_FINISHING = 0.1
"""How long a bot may run on after a wrong word, so that we see the rest of its line."""


class Supervisor:
    """`spawn` starts the program, given the text for input.txt, if any.

    Each `check_` method raises Forfeit if the bot fails it. Each `fail` method always does.
    """

    def __init__(
        self,
        built: Built,
        game: Rules,
        runner: Runner,
        allowance: Allowance,
        spawn: Callable[[bytes | None], Process],
    ) -> None:
        self.built, self.game, self.runner, self.allowance = built, game, runner, allowance
        self._spawn = spawn
        self.process: Process | None = None
        self.replies = replies_for(game, built.launch.encoding)
        self.adjustment = 0.0
        """Seconds to add to the process's own clock for this turn, such as an earlier start's."""
        self.interrupted = False
        self.starved = False
        """Whether its last timeout may have come from waiting for a core."""
        self.left_running: LeftRunning | None = None
        """None if the game's bots are paused after every turn."""
        self._first_input = b""
        self._restart: Restart | None = None
        self._restarted_at = 0

    def start(self, position: bytes) -> Process:
        self.pause_opponents()
        try:
            self.process = self._spawn(position if self.game.one_shot else None)
        except Unstartable as error:
            raise Forfeit(make_fault(Cause.UNSTARTABLE, reason=text_of(error))) from error
        process, scratch, self._first_input = self.process, self.runner.scratch, position
        if self.allowance.moves:
            self._restarted_at = self.allowance.moves
            self._restart = Restart(
                process, lambda: process.unread() < len(position) or scratch.input_was_read()
            )
        return process

    def pause_opponents(self) -> None:
        """Call it before anything slow."""
        if self.left_running:
            self.left_running.pause()

    def spent(self) -> float:
        return self.adjustment + (self.process.spent() if self.process else 0.0)

    def as_text(self, printed: bytes) -> str:
        r"""For a fault to quote. A stray byte shows like \xff."""
        return printed.decode(self.built.launch.encoding, "backslashreplace")

    def overran(self, process: Process, seconds: float | None = None) -> bool:
        """Whether there is no point in waiting for its move."""
        charged = self.spent() if seconds is None else seconds
        return process.overran(self.allowance.seconds + MARGIN, charged)

    def check_progress(self, process: Process) -> None:
        """Call it in every loop that waits for a move."""
        if self.interrupted:
            raise RefereeError(msg("The game was stopped."))
        process.sample_if_due()
        if process.slow:
            self.pause_opponents()
            if self._restart:
                self._restart.watch()
        self.check_memory()

    def check_memory(self) -> None:
        if self.process and self.process.over_memory:
            limits, quota = self.runner.limits, self.runner.scratch.quota
            if self.process.overflowed_stack:
                self.fail(make_fault(Cause.STACK_OVERFLOW))
            if limits.memory_mb is not None and self.runner.peak_mb > limits.memory_mb:
                self.fail(make_fault(Cause.TOO_MUCH_MEMORY, megabytes=limits.memory_mb))
            if quota and quota.exceeded:
                self.fail(make_fault(Cause.TOO_MANY_FILES, megabytes=limits.scratch_mb))
            self.fail(make_fault(Cause.TOO_MANY_PROCESSES))

    def check_exit(self, process: Process) -> None:
        if process.overflowed_stack:
            self.fail(make_fault(Cause.STACK_OVERFLOW))
        if process.exit and process.exit.failed:
            self.fail(diagnosis.crash(process.exit, self.runner.log.peek()))

    def check_in_time(self, seconds: float) -> None:
        """For a bot that has given a move."""
        if seconds > self.allowance.seconds:
            self.fail_late(answered=True)

    def fail_late(
        self, cause: Cause | None = None, printed: bytes = b"", *, answered: bool = False
    ) -> NoReturn:
        """For a timeout. With no `cause`, it is what the bot spent most of the move on."""
        process, spent = self.process, self.spent()
        assert process
        self.starved = process.may_have_starved(self.allowance.seconds)
        doubtful = answered or process.was_held_up or self.starved
        slept = min(process.slept(), spent)
        arguments: dict[str, Argument] = {**self.allowance.terms()}
        if cause in (Cause.SLOW, Cause.SLOW_OR_UNFLUSHED):
            arguments["flush_line"] = self.built.flush_line
        arguments["computing_ms"] = round(1000 * (spent - slept))
        arguments["sleeping_ms" if process.sees_threads else "idle_ms"] = round(1000 * slept)
        if cause is None and process.stack_mb > _DEEP_STACK_MB and slept < spent / 2:
            cause, arguments["megabytes"] = Cause.RECURSING, round(process.stack_mb)
        cause = cause or (Cause.SLEEPING if slept > spent / 2 else Cause.COMPUTING)

        def blame_the_start() -> Fault | None:
            restart = self._restart if self._restarted_at == self.allowance.moves else None
            if not (restart and (run := restart.costly_run(self.allowance.seconds))):
                # One that was only just exiting is late, but does exit.
                exited = cause is Cause.NEVER_EXITED and process.exits_within(_FINISHING)
                return make_fault(Cause.SLOW, **arguments) if exited else None
            costs = {"run_ms": round(1000 * run), "loading_ms": round(1000 * restart.loading)}
            return make_fault(Cause.SLOW_START, **arguments, **costs)

        self.fail(make_fault(cause, **arguments), printed, blame_the_start, doubtful=doubtful)

    def fail_by_time(self, process: Process, position: bytes, *, flushes: bool) -> NoReturn:
        """For a bot that has shown no sign of a move. `flushes` says that it is known to."""
        if not process.sees_threads:
            self.fail_late(Cause.SLOW if flushes else Cause.SLOW_OR_UNFLUSHED)
        if process.activity() >= Activity.WAITING and not process.has_events():
            self.fail_by_stall(process, position)
        self.fail_late()

    def fail_by_stall(self, process: Process, position: bytes) -> NoReturn:
        first, line = self._first_input, self.built.flush_line
        self.fail(
            make_fault(Cause.SILENT, flush_line=line),
            experiment=lambda: diagnosis.stall(
                process, self.runner, self.replies, first, position, line
            ),
        )

    def fail_by_reply(self, process: Process, reply: Reply, printed: bytes) -> NoReturn:
        """For a reply on stdout that can't be a move. `printed` starts with it."""
        letters = self.game.letters
        fault = diagnosis.bad_reply(reply, letters, self.built.log_line)

        def blame_a_prompt() -> Fault | None:
            if not letters or self.allowance.moves:  # A prompt shows in the first move.
                return None
            seconds = diagnosis.time_to_start(process.spent())
            whole = printed + process.settle(_FINISHING)
            if diagnosis.ends_like_a_prompt(whole, letters) or (
                fault.cause == Cause.DEBUG_OUTPUT and diagnosis.prompts(self.runner, seconds)
            ):
                return make_fault(Cause.PROMPT, word=reply.text)
            return None

        self.fail(fault, printed, blame_a_prompt)

    def fail(
        self,
        fault: Fault,
        printed: bytes = b"",
        experiment: Callable[[], Fault | None] = lambda: None,
        *,
        doubtful: bool = False,
    ) -> NoReturn:
        """`printed` is the output at fault, if any. `experiment` may find a more exact fault.

        Raises RefereeError instead if the machine may be to blame.
        """
        self.pause_opponents()
        # The evidence is taken first, since an experiment makes the bot complain and exit.
        log, seconds, process = self.runner.log, self.spent(), self.process
        # Whether it had exited by the time we read a bad reply is chance, so that is left out.
        exit = process.exit if process and not printed else None
        shown = self.as_text((printed or self.replies.held)[:100])
        stderr, turns_log = log.end(EVIDENCE_BYTES), log.take()
        if fault.status is not Status.MEMORY:
            ignored_stdin = bool(process and self._ignored_stdin(process))
            fault = experiment() or fault
            if self._expects_files(fault, seconds, ignored_stdin=ignored_stdin):
                arguments = {**fault.arguments, "game_without_files": self.game.name}
                fault = make_fault(Cause(fault.cause), **arguments)
            self.runner.check_host()
        evidence = replace(fault, printed=shown, stderr=stderr).with_exit(exit.text if exit else "")
        raise Forfeit(evidence, seconds, turns_log, doubtful=doubtful)

    def _ignored_stdin(self, process: Process) -> bool:
        return process.missed_input or process.unread() >= len(self._first_input)

    def _expects_files(self, fault: Fault, spent: float, *, ignored_stdin: bool) -> bool:
        """Whether it expects files that this game lacks. An old input.txt may last it one move."""
        if self.game.one_shot or self.allowance.moves > 1:
            return False
        silent = fault.cause in (Cause.SILENT, Cause.EXITED_SILENTLY)
        if silent and self.runner.scratch.output() is not None:
            return True
        seconds = diagnosis.time_to_start(spent)
        return ignored_stdin and diagnosis.reads_input_file(self.runner, self._first_input, seconds)
