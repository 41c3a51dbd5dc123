"""Where arena keeps things for the user. The XDG variables move them, on any system."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from arena.errors import RefereeError
from arena.messages import msg


class NoHome(RefereeError, OSError):
    """It is an OSError too, so that code which can do without a folder need catch only that."""


def cache_folder() -> Path:
    return _folder("XDG_CACHE_HOME", platformdirs.user_cache_path)


def state_folder() -> Path:
    return _folder("XDG_STATE_HOME", platformdirs.user_state_path)


def config_folder() -> Path:
    return _folder("XDG_CONFIG_HOME", platformdirs.user_config_path)


def _folder(variable: str, find: Callable[..., Path]) -> Path:
    if os.path.isabs(moved := os.environ.get(variable, "")):
        return Path(moved, "arena")
    # With no home, newer versions of platformdirs raise, and older ones leave the ~ in.
    with contextlib.suppress(RuntimeError):
        if (folder := find("arena", appauthor=False)).parts[0] != "~":
            return folder
    raise NoHome(
        msg("There is no home folder to keep builds and replays in. Set HOME to a folder of yours.")
    )
