"""A tournament runner for game-playing programs.

The names in `__all__` are the whole public interface. Each is imported on first use, because the
command line comes through here too, and must start quickly.
"""

import importlib
import os

from arena.version import __version__

TYPE_CHECKING = False  # `typing` is slow to import, and Ctrl-C is not handled yet.
if TYPE_CHECKING:
    from arena.api import play
    from arena.errors import ArenaError
    from arena.referees.games.base import Cell, Effect, Game, IllegalMove, Setup, UnreadableMove
    from arena.referees.games.extended import ExtendedGame, FileText
    from arena.referees.games.simultaneous import SimultaneousGame
    from arena.referees.match.checks.game_check import check_game
    from arena.referees.records.record import PlayerResult, Result

__all__ = [
    "ArenaError",
    "Cell",
    "Effect",
    "ExtendedGame",
    "FileText",
    "Game",
    "IllegalMove",
    "PlayerResult",
    "Result",
    "Setup",
    "SimultaneousGame",
    "UnreadableMove",
    "__version__",
    "check_game",
    "play",
]

# In a clone, `referees/` and `tournaments/` lie beside this folder, which has links to them.
# A clone made on Windows or from a zip has no links, so the two are looked up where they lie.
if not os.path.isdir(os.path.join(__path__[0], "referees")):
    __path__.append(os.path.dirname(__path__[0]))

_HOMES = {
    "api": ("play",),
    "errors": ("ArenaError",),
    "referees.match.checks.game_check": ("check_game",),
    "referees.games.base": ("Cell", "Effect", "Game", "IllegalMove", "Setup", "UnreadableMove"),
    "referees.games.extended": ("ExtendedGame", "FileText"),
    "referees.games.simultaneous": ("SimultaneousGame",),
    "referees.records.record": ("PlayerResult", "Result"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"arena.{module}"), name)
    raise AttributeError(f"module 'arena' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
