"""A worker process, which referees one game after another, and the handle that its owner holds."""

import contextlib
import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from arena.errors import ArenaError, RefereeError, os_reason, unexpected
from arena.messages import msg, replaced
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file, game_source, game_version, load_file, load_game
from arena.referees.games.problem_task import problem_of
from arena.referees.games.refereed import check_playable
from arena.referees.match.loop import Match
from arena.referees.match.play import play_game, seated
from arena.referees.process.backend import Backend, open_backend
from arena.referees.process.workers import (
    WorkerProcess,
    connection_to_parent,
    own_core,
    wait_to_be_stopped,
)
from arena.referees.programs.building.results import Built
from arena.referees.programs.program import pack, unpack
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Job, Played, Unplayed
from arena.tournaments.results.best import summarise_sheet

if TYPE_CHECKING:
    from arena.referees.judge.contest_problem import ContestJudge

_MAIN = f"from {__name__} import serve; serve()"


class GameSource(Struct, frozen=True):
    """How a worker gets a game. One in a file is sent whole, so later edits don't reach it."""

    spec: str
    version: str
    source: bytes
    problem_secret: str | None = None
    """Set if it is no game, but the problem at `spec`."""

    @classmethod
    def of(cls, game: Rules) -> "GameSource":
        if problem := problem_of(game):
            return cls(problem.spec, problem.facts.version, b"", problem.secret)
        check_playable(game)
        return cls(str(game_file(game) or game.name), game_version(game), game_source(game))

    @property
    def is_problem(self) -> bool:
        return self.problem_secret is not None

    @property
    def file(self) -> str:
        return self.spec if self.source else ""

    def load(self) -> Rules:
        game = load_file(Path(self.spec), self.source) if self.source else load_game(self.spec)
        if game_version(game) != self.version:
            raise RefereeError(
                msg("The game {spec} is not the version that this run began with.", spec=self.spec)
            )
        return game


class GameRequest(Struct, frozen=True):
    """All that it takes to play a game."""

    rules: GameSource
    settings: Settings
    bots: tuple[Built, ...]
    worker: str = ""
    """The cluster worker's name, for the record."""
    solution: bytes = b""
    """For a problem, in place of the bots: a packed program, which the judge builds."""

    @classmethod
    def of(
        cls, job: Job, rules: GameSource, builds: Mapping[object, Built], worker: str = ""
    ) -> "GameRequest":
        if rules.is_problem:
            return cls(rules, job.settings, (), worker, pack(job.programs[0]))
        return cls(rules, job.settings, job.seated(builds), worker)


class Worker:
    """Outcomes come back in the order in which the games were sent."""

    def __init__(self) -> None:
        try:
            self._process = WorkerProcess(_MAIN)
        except OSError as error:
            raise RefereeError(
                msg("Can't start a worker process: {why}.", why=os_reason(error))
            ) from error
        self.connection = self._process.connection

    def send(self, request: GameRequest) -> None:
        with contextlib.suppress(OSError):  # `receive` reports it
            self.connection.send(request)

    def receive(self) -> Played | Unplayed:
        try:
            outcome: Played | Unplayed = self.connection.recv()
            return outcome
        except (EOFError, OSError):
            code = self._process.close()
            if code < 0:
                reason = msg("The worker process ended with signal {number}.", number=-code)
            else:
                reason = msg("The worker process ended with exit code {code}.", code=code)
            return Unplayed(reason, worker_died=True)

    def ask_to_stop(self) -> None:
        self._process.ask_to_stop()

    def close(self) -> None:
        """Abandon its games, and wait until its bots are gone."""
        self._process.close()


def serve() -> None:
    """The worker process itself."""
    with (
        connection_to_parent() as line,
        own_core() as core,
        open_backend(core=core) as backend,
        contextlib.ExitStack() as judges,
    ):
        load, judge = functools.cache(GameSource.load), functools.cache(_judge_opener(judges))

        def seat(request: GameRequest) -> _Seating | _Judging:
            if request.rules.is_problem:
                return _Judging(request, judge)
            return _Seating(request, load, backend)

        following = None
        try:
            while True:
                with contextlib.closing(following or seat(line.recv())) as game:
                    # A game that is already waiting has its sandboxes built during this one.
                    following = seat(line.recv()) if line.poll() else None
                    outcome = game.play()
                line.send(outcome)
        except (EOFError, ConnectionError):
            pass
        finally:
            if following:
                following.close()
        wait_to_be_stopped()


class _Seating:
    """A game whose bots are ready to start. Any failure so far is the outcome of `play`."""

    def __init__(
        self, request: GameRequest, load: Callable[[GameSource], Rules], backend: Backend
    ) -> None:
        self._request, self._stack = request, contextlib.ExitStack()
        self._failure: Unplayed | None = None
        try:
            self._game = load(request.rules)
            seating = seated(self._game, request.settings, request.bots, backend)
            self._players = self._stack.enter_context(seating)
        except Exception as error:
            self._failure = _unplayed(error)

    def play(self) -> Played | Unplayed:
        if self._failure:
            return self._failure
        request = self._request
        try:
            record = play_game(Match(self._game, request.settings, self._players))
            return Played.of(replace(record, worker=request.worker, game_file=request.rules.file))
        except Exception as error:
            return _unplayed(error)

    def close(self) -> None:
        self._stack.close()


_OpenJudge = Callable[[GameSource, str, float, int, bool], "ContestJudge"]


def _judge_opener(judges: contextlib.ExitStack) -> _OpenJudge:
    def opened(
        problem: GameSource, time: str, startup: float, memory: int, sandbox: bool
    ) -> "ContestJudge":
        from arena.referees.judge.contest_problem import open_contest_judge
        from arena.referees.judge.judging import JudgeOptions

        options = JudgeOptions(time=time, startup=startup or None, memory=memory, sandbox=sandbox)
        secret = problem.problem_secret or ""
        return judges.enter_context(open_contest_judge(problem.spec, secret, options))

    return opened


class _Judging:
    """As `_Seating`, for a problem's solution."""

    def __init__(self, request: GameRequest, judge: _OpenJudge) -> None:
        self._request, self._judge = request, judge

    def play(self) -> Played | Unplayed:
        rules, limits = self._request.rules, self._request.settings
        try:
            judge = self._judge(rules, limits.time, limits.startup, limits.memory, limits.sandbox)
            sheet = judge.score(unpack(self._request.solution))
            return Played(summarise_sheet(sheet), msgspec.msgpack.encode(sheet))
        except Exception as error:
            return _unplayed(error)

    def close(self) -> None:
        pass


def _unplayed(error: Exception) -> Unplayed:
    reason = error.text if isinstance(error, ArenaError) else unexpected(error)
    return Unplayed(replaced(reason, lambda text: text.encode(errors="backslashreplace").decode()))
