"""Where arena keeps things for the user. On Linux, XDG_CACHE_HOME and XDG_STATE_HOME move them."""

from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return platformdirs.user_cache_path("arena")


def state_folder() -> Path:
    return platformdirs.user_state_path("arena")
