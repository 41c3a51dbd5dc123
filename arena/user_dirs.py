"""Where arena keeps things for the user. On Linux, the XDG variables move them."""

import contextlib
from collections.abc import Callable
from pathlib import Path

import platformdirs

from arena.errors import RefereeError
from arena.translation import tr


class NoHome(RefereeError, OSError):
    """It is an OSError too, so that code which can do without a folder need catch only that."""


def cache_folder() -> Path:
    return _folder(platformdirs.user_cache_path)


def state_folder() -> Path:
    return _folder(platformdirs.user_state_path)


def config_folder() -> Path:
    return _folder(platformdirs.user_config_path)


def _folder(find: Callable[[str], Path]) -> Path:
    # With no home, newer versions of platformdirs raise, and older ones leave the ~ in.
    with contextlib.suppress(RuntimeError):
        if (folder := find("arena")).parts[0] != "~":
            return folder
    raise NoHome(
        tr("There is no home folder to keep builds and replays in. Set HOME to a folder of yours.")
    )
