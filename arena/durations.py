"""A length of time, in words."""

from arena.translation import tr


def duration(seconds: float) -> str:
    """A move's time, to about three figures."""
    if seconds >= 1:
        return tr("{seconds:.2f} s", seconds=seconds)
    places = 0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2
    milliseconds = f"{seconds * 1000:.{places}f}"
    return tr("{milliseconds:s} ms", milliseconds=milliseconds)
