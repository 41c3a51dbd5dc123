"""A length of time, in words."""


def duration(seconds: float) -> str:
    """A move's time, to about three figures."""
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"
