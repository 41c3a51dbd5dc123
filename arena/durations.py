"""A length of time, in words."""

from arena.messages import AnyText, msg


def duration(seconds: float) -> AnyText:
    """A move's time, to about three figures."""
    if seconds >= 1:
        return msg("{seconds:.2f} s", seconds=seconds)
    places = 0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2
    milliseconds = f"{seconds * 1000:.{places}f}"
    return msg("{milliseconds:s} ms", milliseconds=milliseconds)
