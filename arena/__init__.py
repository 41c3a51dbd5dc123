"""A tournament runner for game-playing programs.

The names in `__all__` are the whole public interface. Each is imported on first use, because the
command line comes through here too, and must start quickly.
"""

import importlib
from typing import TYPE_CHECKING

from arena.version import __version__

if TYPE_CHECKING:
    from arena.api import play
    from arena.errors import ArenaError
    from arena.referees.conformance import check_game
    from arena.referees.games.base import Cell, Effect, Game, IllegalMove, Setup, UnreadableMove
    from arena.referees.record import PlayerResult, Result

__all__ = [
    "ArenaError",
    "Cell",
    "Effect",
    "Game",
    "IllegalMove",
    "PlayerResult",
    "Result",
    "Setup",
    "UnreadableMove",
    "__version__",
    "check_game",
    "play",
]

_HOMES = {
    "api": ("play",),
    "errors": ("ArenaError",),
    "referees.conformance": ("check_game",),
    "referees.games.base": ("Cell", "Effect", "Game", "IllegalMove", "Setup", "UnreadableMove"),
    "referees.record": ("PlayerResult", "Result"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"arena.{module}"), name)
    raise AttributeError(f"module 'arena' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
