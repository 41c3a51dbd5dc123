"""Building a referee's program, and starting it for each game."""

import atexit
import contextlib
from functools import cache

from arena.errors import InputError, RefereeError
from arena.messages import msg
from arena.referees.external.brutaltester import Brutaltester, takes_seed
from arena.referees.external.channel import MEMORY_MB, Channel
from arena.referees.external.codingame import CodinGame
from arena.referees.external.java import with_sdk_options
from arena.referees.games.base import Setup
from arena.referees.games.refereed import Referee
from arena.referees.process.backend import Backend, open_backend
from arena.referees.process.launch import Launch, Limits
from arena.referees.process.runner import Runner
from arena.referees.programs.building.build import build
from arena.referees.programs.program import unpack

LEVEL = "level"
LEVELS = range(1, 20)
"""The SDK's leagues. Most games take any above their last for their full rules."""


class PackedReferee:
    """A `RefereeProgram`. Nothing is unpacked, built or run until a game needs it."""

    def __init__(self, packed: bytes, game: str) -> None:
        self._packed, self._game = packed, game
        self._launches: dict[bool, Launch] = {}
        self._spares: dict[Launch, Runner] = {}

    def build(self, *, sandbox: bool) -> Launch:
        if sandbox not in self._launches:
            try:
                built = build(unpack(self._packed), _backend(), sandbox=sandbox)
            except InputError as error:
                # Its own kind of error would be taken for a bot's.
                raise InputError(error.text) from error
            self._launches[sandbox] = built.launch
        return self._launches[sandbox]

    def _channel(self, launch: Launch, setup: Setup) -> Channel:
        limits = Limits(sandbox=setup.sandbox, memory_mb=MEMORY_MB, shares_disk=True)
        runner = self._spares.pop(launch, None) if setup.sandbox else None
        channel = Channel(runner or _backend().runner(launch, limits), self._game)
        if setup.sandbox:  # The next game's sandbox is built during this one.
            self._spares[launch] = _backend().runner(launch, limits)
        return channel


class BrutaltesterReferee(PackedReferee):
    sets_times = False
    _takes_seed: bool | None = None
    _lists_moves: bool | None = None

    def start(self, setup: Setup) -> Referee:
        if self._takes_seed is None:
            self._takes_seed = self._try_seed(setup)
        return self._start(setup, setup.seed if self._takes_seed else None)

    def lists_moves(self, setup: Setup) -> bool:
        if self._lists_moves is None:
            with contextlib.closing(self.start(setup)) as referee:
                self._lists_moves = bool(referee.begin().moves)
        return self._lists_moves

    def _start(self, setup: Setup, seed: int | None) -> Referee:
        channel = self._channel(self.build(sandbox=setup.sandbox), setup)
        return Brutaltester(channel, setup.seats, seed)

    def _try_seed(self, setup: Setup) -> bool:
        try:
            return takes_seed(self._channel(self.build(sandbox=setup.sandbox), setup))
        except RefereeError as failure:
            # It may have failed at a line that it doesn't know. If not, the failure stands.
            try:
                with contextlib.closing(self._start(setup, None)) as referee:
                    referee.begin()
            except RefereeError:
                raise failure from None
            return False


class CodinGameReferee(PackedReferee):
    sets_times = True

    def start(self, setup: Setup) -> Referee:
        level = setup.options.get(LEVEL, LEVELS[-1])
        if level not in LEVELS:
            raise InputError(msg("level must be from 1 to {most}.", most=LEVELS[-1]))
        launch = with_sdk_options(self.build(sandbox=setup.sandbox), level)
        return CodinGame(self._channel(launch, setup), setup.seats, setup.seed)

    def lists_moves(self, setup: Setup) -> bool:
        return False


@cache
def _backend() -> Backend:
    """One for all of a process's referees, since a game is begun by code that has none."""
    backend = open_backend().__enter__()
    atexit.register(backend.__exit__)
    return backend
