"""Shortening names so that they can still be told apart, as classmates' often differ at the end."""

from collections import Counter
from collections.abc import Sequence


def short_names(names: Sequence[str], room: int) -> list[str]:
    """Each name in at most `room` characters, unless only the whole name sets it apart."""
    short = [_shorten(name, names, room) for name in names]
    uses = Counter(short)
    return [brief if uses[brief] == 1 else name for name, brief in zip(names, short, strict=True)]


def _shared_start(name: str, other: str) -> int:
    differences = (at for at, (a, b) in enumerate(zip(name, other, strict=False)) if a != b)
    return next(differences, min(len(name), len(other)))


def _shorten(name: str, names: Sequence[str], room: int) -> str:
    if len(name) <= room:
        return name
    shared = max((_shared_start(name, other) for other in names if other != name), default=0)
    if shared < room - 1:
        return f"{name[: room - 1]}…"
    # Keep the start, and the word in which it first differs from the name that is most like it.
    tail_room = room - room // 3 - 1
    start = max(name.rfind(" ", 0, shared) + 1, shared + 2 - tail_room)
    tail = name[start:] if len(name) - start <= tail_room else f"{name[start:][: tail_room - 1]}…"
    return f"{name[: room - len(tail) - 1]}…{tail}"
