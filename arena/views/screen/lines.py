"""Screens as lines of rich's segments, which both the live board and the viewer can show.

Segments hold no markup, and are cheap enough to redraw a whole screen many times a second.
"""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.style import Style

from arena.views.text import printable

Line = list[Segment]

ALARM = "#f0554c"
"""For faults. A terminal's own red is often too dark to read."""

_TO_ASCII: dict[int, int | str] = {
    **str.maketrans("─━│┤·–×…◆●▁▂▃▄▅▆←→↑↓", "-=||--x~*O__--^^<>^v"),
    **dict.fromkeys(range(0x2800, 0x2900), "."),
}


def has_shades(console: Console) -> bool:
    """Whether cells can be told apart by colour. If not, they are drawn with ASCII patterns."""
    enough = console.color_system in ("256", "truecolor")
    return enough and not console.no_color and not console.options.ascii_only


def encodable(lines: Sequence[Line], console: Console) -> list[Line]:
    """A console without UTF-8 gets only characters that it can show."""

    def shown(part: Segment) -> Segment:
        data = part.text.translate(_TO_ASCII).encode(console.encoding, "replace")
        return Segment(data.decode(console.encoding), part.style)

    return [list(map(shown, line)) if console.options.ascii_only else line for line in lines]


def renderable(lines: Sequence[Line], console: Console) -> SegmentLines:
    return SegmentLines(encodable(lines, console), new_lines=True)


def span(text: str, style: str = "none") -> Segment:
    return Segment(text, Style.parse(style))


def width_of(line: Line) -> int:
    return Segment.get_line_length(line)


def fit(line: Line, width: int) -> Line:
    """Pad or crop to exactly this width."""
    return Segment.adjust_line_length(line, max(0, width))


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def spread(left: Line, right: Line, width: int) -> Line:
    """One line, with `right` against the right edge."""
    return [*fit(left, width - width_of(right)), *right]


def beside(left: Sequence[Line], width: int, right: Sequence[Line]) -> list[Line]:
    return [[*fit(a or [], width), *(b or [])] for a, b in zip_longest(left, right)]


def padded(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[: max(0, height)], *([] for _ in range(height - len(lines)))]


def wrap(text: str, width: int) -> list[str]:
    """A bot's text, made safe and cut at the width, with its spacing kept."""
    width, lines = max(2, width), []
    for line in printable(text).splitlines():
        if line.isascii():
            lines += [line[at : at + width] for at in range(0, len(line) or 1, width)]
        else:
            lines += chop_cells(line, width)
    return lines


def rule(title: str, width: int) -> Line:
    title = shorten(title, width - 4)
    return [span(f"─ {title} " + "─" * (width - cell_len(title) - 3), "dim")]


def hints(*pairs: tuple[str, str]) -> Line:
    """Keys, each with what it does."""
    return [part for key, does in pairs for part in (span(key, "bold"), span(f" {does}  ", "dim"))]


@cache
def blend(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` mixed in. Both are `#rrggbb`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
