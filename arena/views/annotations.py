"""What a bot draws from its log: `@mark ROW COL COLOUR [LABEL]` and `@plot NAME NUMBER`."""

import math
import re
from typing import NamedTuple

from arena.views.colours import COLOURS

_MARK = re.compile(r"@mark\s+([0-9]{1,9})\s+([0-9]{1,9})\s+(\S+)(?:\s+(.*))?")
_PLOT = re.compile(r"@plot\s+(\S+)\s+([-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)")


class Mark(NamedTuple):
    row: int
    column: int
    colour: str
    """Always `#rrggbb`."""
    label: str


class Annotated(NamedTuple):
    text: str
    """The log without the lines that were understood."""
    marks: list[Mark]
    plots: dict[str, float]


def read_log(log: str, rows: int, columns: int) -> Annotated:
    """Split one turn's log. A malformed line, or a mark off the board, stays in the text."""
    if "@" not in log:
        return Annotated(log, [], {})
    text: list[str] = []
    marks: list[Mark] = []
    plots: dict[str, float] = {}
    for line in re.findall(r"[^\n]*\n|[^\n]+", log):
        words = line.lstrip("\ufeff").strip()
        if mark := _mark(words, rows, columns):
            marks.append(mark)
        elif plot := _plot(words):
            plots[plot[0]] = plot[1]
        else:
            text.append(line)
    return Annotated("".join(text), marks, plots)


def read_plots(log: str) -> dict[str, float]:
    """The plots alone, which is much quicker for a whole game's logs."""
    if "@plot" not in log:
        return {}
    return read_log("\n".join(line for line in log.split("\n") if "@plot" in line), 0, 0).plots


def _mark(line: str, rows: int, columns: int) -> Mark | None:
    found = _MARK.fullmatch(line)
    if not found:
        return None
    row, column, colour = int(found[1]), int(found[2]), _colour(found[3].lower())
    if not colour or row >= rows or column >= columns:
        return None
    return Mark(row, column, colour, found[4] or "")


def _plot(line: str) -> tuple[str, float] | None:
    found = _PLOT.fullmatch(line)
    # Java and C# print a decimal comma in many locales.
    if found and math.isfinite(value := float(found[2].replace(",", "."))):
        return found[1], value
    return None


def _colour(word: str) -> str | None:
    if re.fullmatch("#[0-9a-f]{3}", word):
        return "#" + "".join(digit * 2 for digit in word[1:])
    return word if re.fullmatch("#[0-9a-f]{6}", word) else COLOURS.get(word)
