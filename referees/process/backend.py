"""The back end that starts programs on this system."""

from arena.referees.process.posix.keeper_pool import Keepers as Backend

__all__ = ["Backend", "open_backend"]


def open_backend(core: int | None = None) -> Backend:
    return Backend(core)
