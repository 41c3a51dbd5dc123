"""The player that is a program, and a whole game between such players."""

from arena.referees.games.base import Game
from arena.referees.players import diagnosis
from arena.referees.players.allowance import Allowance
from arena.referees.players.conversation import Conversation
from arena.referees.process.backend import Backend
from arena.referees.process.process import Process
from arena.referees.process.runner import Runner
from arena.referees.programs.building.built import Built
from arena.referees.records.record import Participant
from arena.referees.records.settings import Settings, derive_seed

GAME_LOG_BYTES = 4 << 20
LATE_LOG_BYTES = 512
"""What is kept of each turn's log once a bot has had `GAME_LOG_BYTES` in the game."""

# How long a bot may run on after a move, to finish its log. Nobody else's clock runs meanwhile.
_SETTLE_FIRST, _SETTLE_LOGGING, _SETTLE_QUIET = 0.05, 0.01, 0.001


class Bot:
    """Started at its first turn, so that it loads on its own start-up allowance."""

    def __init__(
        self,
        built: Built,
        game: type[Game],
        settings: Settings,
        seat: int,
        backend: Backend,
        *,
        move_ms: int | None = None,
    ) -> None:
        self._built, self._settings, self._seat = built, settings, seat
        self._move_ms = move_ms or settings.move_ms(game)
        self._timed = not settings.control.off
        self._allowance = Allowance(settings.control, settings.startup)
        memory = None if settings.debug else settings.memory
        self._stage = Runner(built.launch, backend, sandbox=settings.sandbox, memory_mb=memory)
        self._talk = Conversation(built, game, self._stage, self._allowance, self._start)
        self._starts = self._moves = self._logged = 0

    @property
    def timed(self) -> bool:
        """Whether it has a clock, and is paused between turns. Can only be turned off."""
        return self._timed

    @timed.setter
    def timed(self, value: bool) -> None:
        if not value:
            self._timed = False
            self._allowance.lift()
            if self._talk.process:
                self._talk.process.set_paused(False)

    @property
    def pid(self) -> int:
        return self._talk.process.pid if self._talk.process else 0

    def start(self, position: str = "") -> None:
        """Start it ahead of its first turn, with `position` as its input.txt."""
        if not self._talk.process:
            self._talk.launch(position.encode())

    def interrupt(self) -> None:
        """From another thread: make `ask` raise RefereeError rather than wait."""
        self._talk.interrupted = True

    def ask(self, position: str) -> tuple[str, float, str]:
        talk, log = self._talk, self._stage.log
        move, seconds = talk.ask(position.encode())
        process = talk.process
        if process and not talk.uses_files:
            if process.slow or log.fresh or self._logged or not self._moves:
                seconds = self._settle(seconds)
            process.finish(self._timed)
            if process.over_memory:
                talk.check_memory()
        self._moves += 1
        self._allowance.charge(seconds)
        return move, seconds, self._take_log() if log.fresh else ""

    def describe(self) -> Participant:
        built = self._built
        return Participant(
            name=built.name,
            spec=built.spec,
            command=built.launch.argv,
            digest=built.digest,
            uses_files=self._talk.uses_files,
            starts=self._starts,
            peak_mb=round(self._stage.peak_mb, 1),
            warnings=built.warnings + (diagnosis.OUT_OF_STEP,) * self._talk.out_of_step,
        )

    def close(self) -> None:
        self._stage.close()

    def _start(self, given: bytes | None) -> Process:
        seed = str(derive_seed(self._settings.seed, self._seat, self._starts))
        self._starts += 1
        # With the order of Python's sets fixed too, a rerun goes as the game did.
        variables = {
            "ARENA_SEED": seed,
            "PYTHONHASHSEED": seed,
            "ARENA_MOVE_MS": str(self._move_ms),
        }
        if self._settings.forgive_flush:
            variables["PYTHONUNBUFFERED"] = "1"
        return self._stage.start(
            variables.items(), given=given, terminal=self._settings.forgive_flush
        )

    def _settle(self, answered_at: float) -> float:
        """Let a log line written just after the move belong to it. Returns the turn's time."""
        limit = self._allowance.seconds
        most = _SETTLE_LOGGING if self._logged or self._stage.log.fresh else _SETTLE_QUIET
        most = most if self._moves else _SETTLE_FIRST
        self._talk.settle(max(_SETTLE_QUIET, min(most, limit - answered_at)))
        return min(limit, self._talk.spent())

    def _take_log(self) -> str:
        log = self._stage.log
        text = log.take() if self._logged < GAME_LOG_BYTES else log.take(LATE_LOG_BYTES)
        self._logged += len(text)
        return text
