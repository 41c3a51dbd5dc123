"""Printing, such that text from users and bots stays text."""

import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from arena.messages import AnyText
from arena.messages import duration as duration
from arena.translation import regrouped, worded

if TYPE_CHECKING:
    from rich.console import Console

# Control characters, line separators, direction overrides, and bytes that weren't UTF-8.
_UNSAFE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: AnyText) -> str:
    """In the reader's language, with whatever a terminal would obey spelt out. Newlines stay."""
    text = worded(text).replace("\r\n", "\n").expandtabs(4)
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: AnyText) -> str:
    return printable(text).replace("\n", "\\n")


def time_text(seconds: float) -> str:
    return worded(duration(seconds))


def score_text(score: float, sign: str = "") -> str:
    """A score, without the noise that adding fractions leaves. `sign` is "+" to show a gain."""
    if isinstance(score, int):
        return regrouped(f"{score:{sign},}")
    return regrouped(f"{round(score, 9) + 0.0:{sign},.10g}")


def points_text(points: float) -> str:
    """As `score_text`, with a half written as ½."""
    if points > 0 and points % 1 == 0.5:
        return f"{score_text(int(points))}½" if points > 1 else "½"
    return score_text(points)


def listing(title: str, texts: Mapping[str, AnyText]) -> str:
    """Names, each beside the first line of its text."""
    width = max(map(len, texts))
    firsts = {name: worded(text).partition("\n")[0] for name, text in texts.items()}
    rows = (f"  {name:<{width}}  {first}\n" for name, first in firsts.items())
    return printable(f"{title}\n{''.join(rows)}")


def console(*, stderr: bool = False) -> "Console":
    """A console that reads no markup. Style with `rich.text.Text`."""
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with 1

    return Plain(stderr=stderr, markup=False, emoji=False, highlight=False)


def notice(message: AnyText) -> None:
    """A remark for the person, kept off stdout."""
    print(printable(message), file=sys.stderr)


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
