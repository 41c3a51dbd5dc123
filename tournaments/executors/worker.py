"""A worker process, which referees one game after another, and the handle that its owner holds."""

import contextlib
import time

from msgspec import Struct
from msgspec.structs import replace

from arena.errors import ArenaError, RefereeError, os_reason
from arena.referees.games.base import Game
from arena.referees.games.loading import game_file, game_version, load_game
from arena.referees.match.play import referee
from arena.referees.process.backend import Backend, open_backend
from arena.referees.process.workers import WorkerProcess, line_to_owner, own_core
from arena.referees.programs.building.built import Built
from arena.referees.records.settings import Settings
from arena.tournaments.executors.base import Played, Unplayed
from arena.translation import ENGLISH, english, speaking, tr

_GRACE_SECONDS = 3
_MAIN = f"from {__name__} import serve; serve()"


class GameSource(Struct, frozen=True):
    """How a worker finds a game."""

    spec: str
    version: str
    file: str
    """The user's own path to the game. A cluster's worker loads a copy, from `spec`."""

    @classmethod
    def of(cls, game: type[Game]) -> "GameSource":
        file = str(game_file(game) or "")
        return cls(file or game.name, game_version(game), file)

    def load(self) -> type[Game]:
        game = load_game(self.spec)
        if game_version(game) != self.version:
            raise RefereeError(
                tr("The game {spec} is not the version that this run began with.", spec=self.spec)
            )
        return game


class GameRequest(Struct, frozen=True):
    """All that it takes to play a game."""

    rules: GameSource
    settings: Settings
    bots: tuple[Built, ...]
    worker: str = ""
    """The cluster worker's name, for the record."""


class Worker:
    """Outcomes come back in the order in which the games were sent."""

    def __init__(self) -> None:
        try:
            self._process = WorkerProcess(_MAIN)
        except OSError as error:
            raise RefereeError(
                tr("Can't start a worker process: {why}.", why=os_reason(error))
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
                reason = english("The worker process ended with signal {number}.", number=-code)
            else:
                reason = english("The worker process ended with exit code {code}.", code=code)
            return Unplayed(reason, worker_died=True)

    def ask_to_stop(self) -> None:
        self._process.ask_to_stop()

    def close(self) -> None:
        """Abandon its games, and wait until its bots are gone."""
        self._process.close()


def serve() -> None:
    """The worker process itself."""
    games: dict[GameSource, type[Game]] = {}
    with line_to_owner() as line, own_core() as core, open_backend(core=core) as backend:
        with contextlib.suppress(EOFError, ConnectionError):
            while True:
                line.send(_play(line.recv(), games, backend))
        time.sleep(_GRACE_SECONDS)  # It is about to be stopped, which must not interrupt clean-up.


@speaking(ENGLISH)
def _play(
    request: GameRequest, games: dict[GameSource, type[Game]], backend: Backend
) -> Played | Unplayed:
    try:
        if request.rules not in games:
            games[request.rules] = request.rules.load()
        record = referee(games[request.rules], request.settings, request.bots, backend)
        return Played.of(replace(record, worker=request.worker, game_file=request.rules.file))
    except ArenaError as error:
        reason = str(error).replace(request.rules.spec, request.rules.file or request.rules.spec)
    except Exception as error:
        reason = english("arena failed: {name}: {error}", name=type(error).__name__, error=error)
    return Unplayed(reason.encode(errors="backslashreplace").decode())
