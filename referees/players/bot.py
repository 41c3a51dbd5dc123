"""The player that is a program.

A timeout is doubtful if the move came only just late, or if arena itself stood still meanwhile.
`ask_again` then tries the move once more, with a new start of the bot in a new folder, which is
first sent the seat's earlier positions. The late move is thrown away with all that the bot had
worked out, so the move that is played was always made within the limit.
"""

import contextlib
import time
from collections.abc import Callable, Iterable
from itertools import chain, takewhile

import msgspec
from msgspec.structs import replace

from arena.errors import ArenaError
from arena.referees.games.extended import ExtendedGame, Rules
from arena.referees.games.mistakes import game_code
from arena.referees.games.refereed import RefereedGame
from arena.referees.players.allowance import Allowance
from arena.referees.players.fault_messages import OUT_OF_STEP, excused_timeouts
from arena.referees.players.file_protocol import FileProtocol
from arena.referees.players.replies import CountedReplies, LongReplies
from arena.referees.players.stdio_protocol import StdioProtocol
from arena.referees.players.supervisor import MARGIN, Supervisor
from arena.referees.process.backend import Backend
from arena.referees.process.launch import Limits
from arena.referees.process.log import MAX_BYTES
from arena.referees.process.process import LeftRunning, Process
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.results import Built
from arena.referees.programs.languages.error_lines import CHECKED_SECONDS, crash_line
from arena.referees.programs.parameters import launch_with_values
from arena.referees.records.faults import Cause, ErrorLine, Fault, Forfeit, Status
from arena.referees.records.record import Participant
from arena.referees.records.settings import Settings, derive_seed

SECOND_TRIES = 3
"""For each bot in a game. One that keeps running late is late by its own doing."""
_STARVED_MARGIN = 1.0
"""Extra seconds for each earlier position, on a machine that is too busy to time them."""
_DIED = (
    *(Cause.SIGNAL, Cause.SIGNAL_IN_SHELL, Cause.STACK_OVERFLOW),
    *(Cause.ERROR_EXIT, Cause.PASCAL_ERROR),
)
GAME_LOG_BYTES = 4 << 20
LATE_LOG_BYTES = 512
"""What is kept of each turn's log once a bot has had `GAME_LOG_BYTES` in the game."""

# How long a bot may run on after a move, to finish its log. Nobody else's clock runs meanwhile.
_SETTLE_FIRST, _SETTLE_LOGGING, _SETTLE_QUIET = 0.05, 0.01, 0.001
_SETTLE_CLOSING = 0.2


class Bot:
    """Started at its first turn, so that it loads on its own start-up allowance."""

    def __init__(
        self,
        built: Built,
        game: Rules,
        settings: Settings,
        seat: int,
        backend: Backend,
        *,
        move_ms: int | None = None,
    ) -> None:
        self._built, self._game, self._settings, self._seat = built, game, settings, seat
        self._backend, self._move_ms = backend, move_ms or settings.move_ms(game)
        self._timed = not settings.control.off
        self._referee_sets_times = settings.control.by_referee
        self._state: ExtendedGame | None = None
        self._greeting = ""
        self._second_tries = 0
        self._excused = 0
        """How many of its timeouts a second try did not confirm."""
        self._begin_afresh()

    def _begin_afresh(self) -> None:
        """Set up all that belongs to one run of the bot through the game."""
        built, game, settings = self._built, self._game, self._settings
        self._allowance = Allowance(settings.control, settings.startup)
        memory = None if settings.debug else settings.memory
        self._runner = self._backend.runner(
            launch_with_values(built.launch, dict(built.parameters)),
            Limits(
                sandbox=settings.sandbox, memory_mb=memory, shares_disk=True, digest=built.digest
            ),
        )
        self._supervisor = Supervisor(built, game, self._runner, self._allowance, self._spawn)
        self._stdio, self._files = StdioProtocol(self._supervisor), FileProtocol(self._supervisor)
        self._protocol: StdioProtocol | FileProtocol | None = None if game.one_shot else self._stdio
        """None until the first move shows it, in a game that allows both."""
        self._starts = self._logged = 0
        self._crashed = False
        self._earlier: Iterable[ExtendedGame] = settings.earlier_turns(game, self._seat)
        self._needs_position_only = False
        """True in nearly every turn: no greeting, missed turn, list of moves or new limit."""

    @property
    def timed(self) -> bool:
        """Whether it has a clock, and is paused between turns. Can only be turned off."""
        return self._timed

    @timed.setter
    def timed(self, value: bool) -> None:
        if not value:
            self._timed = False
            self._allowance.lift()
            if self._supervisor.process:
                self._supervisor.process.set_paused(False)

    @property
    def pid(self) -> int:
        return self._supervisor.process.pid if self._supervisor.process else 0

    def prepare(self, left_running: LeftRunning) -> None:
        """For a game of bots alone that is played straight through, and so can be made cheaper.

        Its sandbox is built ahead, and it is left running between quick turns. The game's bots
        share `left_running`.
        """
        self._supervisor.left_running = left_running
        self._runner.prepare(
            self._variables().items(),
            input_file=self._game.one_shot,
            terminal=self._settings.forgive_flush,
        )

    def start(self, position: str = "") -> None:
        """Start it ahead of its first turn, with `position` as its input.txt."""
        if not self._supervisor.process:
            self._supervisor.start(self._stdio.greeting + position.encode())

    def follow(self, state: ExtendedGame, greeting: str) -> None:
        self._greeting = greeting
        self._stdio.greeting = b"" if self._built.reads_legal_moves else greeting.encode()
        self._stdio.is_only_turn = lambda: _is_one_move(state)
        self._follow(state)

    def tell(self, closing: str) -> str:
        """Nothing that it does now is a fault. A bot that has exited is not started for this."""
        process, log = self._supervisor.process, self._runner.log
        listens = self._protocol is self._stdio and not self._built.reads_legal_moves
        if not (listens and process and self._allowance.moves and process.exit is None):
            return ""
        process.begin(closing.encode())
        process.settle(_SETTLE_CLOSING)
        process.finish(self._timed)
        return self._take_log() if log.fresh else ""

    def interrupt(self) -> None:
        """From another thread: make `ask` raise RefereeError rather than wait."""
        self._supervisor.interrupted = True

    def ask(self, position: str) -> tuple[str, float, str]:
        data = position.encode() if self._needs_position_only else self._input_for(position)
        supervisor, log, allowance = self._supervisor, self._runner.log, self._allowance
        try:
            protocol = self._protocol
            move, seconds = protocol.ask(data) if protocol else self._ask_either_way(data)
            if self._protocol is self._stdio and (process := supervisor.process):
                if process.slow or log.fresh or self._logged or not allowance.moves:
                    seconds = self._settle(process, seconds)
                process.finish(self._timed, supervisor.left_running)
                if process.over_memory:
                    supervisor.check_memory()
        except Forfeit as forfeit:
            self._crashed = forfeit.fault.status is Status.CRASH
            raise
        allowance.charge(seconds)
        return move, seconds, self._take_log() if log.fresh else ""

    def ask_again(
        self, position: str, earlier: Callable[[], Iterable[ExtendedGame]]
    ) -> tuple[str, float, str] | None:
        """After a doubtful timeout. `earlier` gives the game at each turn that it has answered.

        Returns as `ask` does, or None if the timeout stands.
        """
        present, allowance = self._state, self._allowance
        assert present
        for _ in range(SECOND_TRIES):
            starved = self._supervisor.starved  # A busy machine does this again and again.
            self._second_tries += not starved
            if self._second_tries > SECOND_TRIES:
                break
            self._start_over(present)
            try:
                self._catch_up(
                    chain(self._earlier, earlier()), _STARVED_MARGIN if starved else MARGIN
                )
                if self._allowance.moves == allowance.moves:
                    self._allowance.seconds = allowance.seconds
                answer = self.ask(position)
            except Forfeit as forfeit:
                if not forfeit.doubtful:
                    break
            else:
                self._excused += 1
                return answer
        return None

    def with_error_line(
        self, fault: Fault, position: str, earlier: Callable[[], Iterable[ExtendedGame]]
    ) -> Fault:
        """A crash, with the line at which it happened. The arguments are as for `ask_again`.

        If its log doesn't say, a build with run-time checks is sent the same positions.
        """
        if fault.cause not in _DIED:
            return fault
        program = self._built.program
        found = crash_line(self._runner.log.end(MAX_BYTES), program.file_names, program.read)
        if not found and self._built.hides_crash_line:
            self.close()
            with contextlib.suppress(ArenaError):  # The fault stands without its line.
                found = self._line_under_checks(position, earlier())
        return fault.with_error_line(found) if found else fault

    def _line_under_checks(
        self, position: str, earlier: Iterable[ExtendedGame]
    ) -> ErrorLine | None:
        program, settings = self._built.program, self._settings
        built = build_for(replace(settings, debug=True), program, self._backend)
        built = replace(built, parameters=self._built.parameters)
        lenient = replace(settings, time=str(CHECKED_SECONDS), startup=0.0)
        deadline = time.monotonic() + CHECKED_SECONDS

        def in_time(state: ExtendedGame) -> bool:
            return time.monotonic() < deadline and not self._supervisor.interrupted

        checked = Bot(built, self._game, lenient, self._seat, self._backend, move_ms=self._move_ms)
        with contextlib.closing(checked):
            if self._state:
                checked.follow(self._state, self._greeting)
            try:
                checked._catch_up(takewhile(in_time, chain(checked._earlier, earlier)))
                checked.ask(position)
            except Forfeit:
                log = checked._runner.log.end(MAX_BYTES)
                found = crash_line(log, program.file_names, program.read)
                return found and replace(found, rerun=True)
        return None

    def describe(self) -> Participant:
        built = self._built
        warnings = built.warnings + built.hints * self._crashed
        warnings += (OUT_OF_STEP,) * self._stdio.out_of_step
        warnings += (excused_timeouts(self._excused),) if self._excused else ()
        return Participant(
            name=built.name,
            spec=built.spec,
            command=self._runner.launch.argv,
            parameters=dict(built.parameters),
            digest=built.digest,
            uses_files=self._protocol is self._files,
            starts=self._starts,
            peak_mb=round(self._runner.peak_mb, 1),
            warnings=tuple(map(str, warnings)),
            warning_messages=warnings,
        )

    def close(self) -> None:
        self._runner.close()

    def _start_over(self, state: ExtendedGame) -> None:
        old = self._supervisor
        self.close()
        self._begin_afresh()
        self._supervisor.left_running = old.left_running
        self._supervisor.interrupted |= old.interrupted
        self.follow(state, self._greeting)

    def _follow(self, state: ExtendedGame | None) -> None:
        self._state = state
        if isinstance(replies := self._supervisor.replies, LongReplies) or (
            isinstance(replies, CountedReplies) and isinstance(state, RefereedGame)
        ):
            replies.state = state

    def _input_for(self, position: str) -> bytes:
        """What to send for a position, once the bot has been sent those that it missed."""
        self._catch_up(self._earlier)
        if self._referee_sets_times and self._timed and isinstance(self._state, RefereedGame):
            self._allowance.set_limit(self._state.step.limit_ms / 1000)
        if self._built.reads_legal_moves and self._state:
            with game_code(self._state.name):
                return msgspec.json.encode(list(self._state.legal_moves())) + b"\n"
        greeted = self._protocol is self._stdio and self._allowance.moves > 0
        self._needs_position_only = greeted and not self._referee_sets_times
        return (b"" if greeted else self._stdio.greeting) + position.encode()

    def _catch_up(self, earlier: Iterable[ExtendedGame], extra_seconds: float = 0.0) -> None:
        """Send it these turns' positions, and ignore its answers."""
        self._earlier, present = (), self._state
        for state in earlier:
            self._follow(state)
            with game_code(state.name):
                position = state.position()
            self._allowance.seconds += extra_seconds
            self.ask(position)
        self._follow(present)

    def _ask_either_way(self, position: bytes) -> tuple[str, float]:
        process = self._supervisor.process or self._supervisor.start(position)
        process.begin(position)
        self._protocol = self._files if self._files.speaks_files(process, position) else self._stdio
        return self._protocol.read_move(process, position)

    def _spawn(self, input_file: bytes | None) -> Process:
        variables = self._variables()
        self._starts += 1
        return self._runner.start(
            variables.items(), input_file=input_file, terminal=self._settings.forgive_flush
        )

    def _variables(self) -> dict[str, str]:
        """For its next start."""
        seed = str(derive_seed(self._settings.seed, self._seat, self._starts))
        # PYTHONHASHSEED fixes the order of Python's sets, so that a rerun goes as the game did.
        variables = {
            "ARENA_SEED": seed,
            "PYTHONHASHSEED": seed,
            "ARENA_MOVE_MS": str(self._move_ms),
        }
        if self._settings.forgive_flush:
            variables["PYTHONUNBUFFERED"] = "1"
        return variables

    def _settle(self, process: Process, answered_at: float) -> float:
        """Let a log line written just after the move belong to it. Returns the turn's time."""
        limit = self._allowance.seconds
        most = _SETTLE_LOGGING if self._logged or self._runner.log.fresh else _SETTLE_QUIET
        most = most if self._allowance.moves else _SETTLE_FIRST
        self._stdio.settle(process, max(_SETTLE_QUIET, min(most, limit - answered_at)))
        if process.slow:
            self._supervisor.pause_opponents()
        return min(limit, self._supervisor.spent())

    def _take_log(self) -> str:
        log = self._runner.log
        text = log.take() if self._logged < GAME_LOG_BYTES else log.take(LATE_LOG_BYTES)
        self._logged += len(text)
        return text


def _is_one_move(state: ExtendedGame) -> bool:
    """Whether it is a game for one that a single answer ends, tried on a new copy."""
    if state.setup.seats > 1 or isinstance(state, RefereedGame):
        return False
    with game_code(state.name):
        copy = type(state)(state.setup)
        copy.play(copy.legal_moves()[0])
        return copy.to_move is None
