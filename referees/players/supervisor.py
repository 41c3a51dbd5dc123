"""What both protocols need: starting a bot, holding it to its limits, and recording its fault."""

from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from arena.errors import RefereeError
from arena.referees.games.base import Game
from arena.referees.players import diagnosis, stalls
from arena.referees.players.allowance import Allowance
from arena.referees.players.fault_messages import make_fault
from arena.referees.players.replies import replies_for
from arena.referees.process.launch import Unstartable
from arena.referees.process.process import Process
from arena.referees.process.runner import Runner
from arena.referees.process.tree import Activity
from arena.referees.programs.building.built import Built
from arena.referees.records.faults import Argument, Cause, Fault, Forfeit

EVIDENCE_BYTES = 2000


class Supervisor:
    """`spawn` starts the program, given the text for input.txt, if any.

    Each `check_` method raises Forfeit if the bot fails it. Each `fail` method always does.
    """

    def __init__(
        self,
        built: Built,
        game: type[Game],
        runner: Runner,
        allowance: Allowance,
        spawn: Callable[[bytes | None], Process],
    ) -> None:
        self.built, self.game, self.runner, self.allowance = built, game, runner, allowance
        self._spawn = spawn
        self.process: Process | None = None
        self.replies = replies_for(game)
        self.adjustment = 0.0
        """Seconds to add to the process's own clock for this turn, such as an earlier start's."""
        self.interrupted = False

    def start(self, position: bytes) -> Process:
        try:
            self.process = self._spawn(position if self.game.one_shot else None)
        except Unstartable as error:
            raise Forfeit(make_fault(Cause.UNSTARTABLE, reason=str(error))) from error
        return self.process

    def spent(self) -> float:
        return self.adjustment + (self.process.spent() if self.process else 0.0)

    def overran(self, process: Process, seconds: float | None = None) -> bool:
        return process.overran(self.allowance.seconds, self.spent() if seconds is None else seconds)

    def check_progress(self, process: Process) -> None:
        """Call it in every loop that waits for a move."""
        if self.interrupted:
            raise RefereeError("The game was stopped.")
        process.sample_if_due()
        self.check_memory()

    def check_memory(self) -> None:
        if self.process and self.process.over_memory:
            limit = self.runner.limits.memory_mb
            if limit is None or self.runner.peak_mb <= limit:
                self.fail(make_fault(Cause.TOO_MANY_PROCESSES))
            self.fail(make_fault(Cause.TOO_MUCH_MEMORY, megabytes=limit))

    def check_exit(self, process: Process) -> None:
        if process.exit and process.exit.failed:
            self.fail(diagnosis.crash(process.exit))

    def timeout(self, cause: Cause, **arguments: Argument) -> Fault:
        return make_fault(cause, **self.allowance.terms(), **arguments)

    def fail_by_time(self, process: Process, position: bytes, *, flushes: bool) -> NoReturn:
        """For a bot that has shown no sign of a move. `flushes` says that it is known to."""
        if not process.sees_threads:
            cause = Cause.SLOW if flushes else Cause.SLOW_OR_UNFLUSHED
            self.fail(self.timeout(cause, flush_line=self.built.flush_line))
        if process.activity() >= Activity.WAITING and not process.has_events():
            self.fail_by_stall(process, position)
        self.fail(self.timeout(Cause.SLEEPING if process.asleep else Cause.COMPUTING))

    def fail_by_stall(self, process: Process, position: bytes) -> NoReturn:
        # The evidence is taken first, since the experiment makes the bot complain and exit.
        seconds, log = self.spent(), self.runner.log
        stderr, turns_log = log.end(EVIDENCE_BYTES), log.take()
        fault = stalls.explain(process, position, self.built.flush_line, self.game.letters)
        raise Forfeit(replace(fault, stderr=stderr), seconds, turns_log)

    def fail(self, fault: Fault, printed: bytes = b"") -> NoReturn:
        """`printed` is the output at fault, if any."""
        log, seconds = self.runner.log, self.spent()
        # Whether it had exited by the time we read a bad reply is chance, so that is left out.
        exit = self.process.exit if self.process and not printed else None
        evidence = replace(
            fault,
            printed=(printed or self.replies.held)[:100].decode(errors="replace"),
            exit="" if exit is None else str(exit),
            stderr=log.end(EVIDENCE_BYTES),
        )
        raise Forfeit(evidence, seconds, log.take())
