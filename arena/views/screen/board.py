"""Any game's board, drawn by its legend at whatever size there is room for.

A cell is twice as wide as it is high, so that it looks square. A board too large for that is
shrunk to half-character dots, or shown through a window.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment

from arena.referees.games.base import PLAIN_TEXT, Cell
from arena.translation import tr
from arena.views.annotations import Mark
from arena.views.colours import seat_colour
from arena.views.screen.lines import Line, blend, span
from arena.views.text import one_line

Place = tuple[int, int]

MAX_SCALE = 4
PATTERNS = "#o/+=%x~"
"""What stands for each seat where there is no colour."""

_EMPTY = ("#1c1f26", "#23272f")
_DARK, _LIGHT = "#101216", "#ffffff"


class Scene(NamedTuple):
    board: Sequence[str]
    captured: Set[Place] = frozenset()
    marks: Sequence[Mark] = ()


class _Tile(NamedTuple):
    style: str
    face: str = ""
    """What is written in its middle."""
    fill: str = " "
    stand_in: str = ""
    """Written when the text doesn't fit: a number cut short would mislead."""


class Painter:
    """Draws one game's boards. Without `shades`, ASCII patterns replace colours."""

    def __init__(self, legend: Mapping[str, Cell], *, shades: bool) -> None:
        self.legend, self.shades = legend, shades
        self._tile = lru_cache(4096)(self._shaded_tile if shades else self._plain_tile)
        self._summary = lru_cache(4096)(self._summarise)

    def swatch(self, seat: int) -> Segment:
        """A sample of a seat's cells, to stand beside its name."""
        return span("▇▇" if self.shades else pattern(seat) * 2, seat_colour(seat))

    def fits(self, board: Sequence[str], width: int, height: int) -> bool:
        """Whether every cell can be drawn in full."""
        if self.legend is PLAIN_TEXT:
            return len(_wrapped(board, width)) <= height
        return _scale(board, width, height) > 0

    def draw(self, scene: Scene, width: int, height: int, focus: Place | None = None) -> list[Line]:
        """A board that doesn't fit is shown around `focus`, or else shrunk."""
        rows, columns = len(scene.board), len(scene.board[0])
        if self.legend is PLAIN_TEXT:
            lines = _wrapped(scene.board, width)
            middle = focus[0] * len(lines) // rows if focus else 0
            return [[span(lines[at])] for at in _window(middle, len(lines), height)]
        if scale := _scale(scene.board, width, height):
            return self._cells(scene, range(rows), range(columns), scale)
        if focus:
            down = _window(focus[0], rows, height - 1)
            across = _window(focus[1], columns, (width - _gutter(scene.board)) // 2)
            return self._cells(scene, down, across, 1)
        return self._overview(scene, max(1, width), max(1, height - 1))

    def _cells(self, scene: Scene, rows: range, columns: range, scale: int) -> list[Line]:
        marks = {(mark.row, mark.column): mark[2:] for mark in scene.marks}
        gutter, wide = _gutter(scene.board), 2 * scale
        every = 1 if scale > 1 or columns[-1] < 10 else 2 if columns[-1] < 20 else 5
        numbers = (f"{n:^{wide}}" if n % every == 0 else " " * wide for n in columns)
        lines = [[span(" " * gutter + "".join(numbers), "dim")]]
        for row in rows:
            tiles = [
                self._tile(
                    scene.board[row][column],
                    (row + column) % 2,
                    (row, column) in scene.captured,
                    marks.get((row, column)),
                )
                for column in columns
            ]
            for part in range(scale):
                middle = part == (scale - 1) // 2
                number = span(f"{row if middle else '':>{gutter - 1}} ", "dim")
                lines.append([number, *(_slice(tile, wide, middle) for tile in tiles)])
        return lines

    def _cell(self, character: str) -> Cell:
        return self.legend.get(character) or Cell(text=character.strip())

    def _shaded_tile(
        self, character: str, odd: int, captured: bool, mark: tuple[str, str] | None
    ) -> _Tile:
        cell = self._cell(character)
        ground = _ground(cell, odd, captured)
        if mark and cell.cursor:
            return _Tile(f"bold {blend(mark[0], _DARK, 0.45)} on {ground}", cell.text or "[]")
        if mark:
            colour, label = mark
            dark_ink = max(bytes.fromhex(colour[1:])) < 0x70
            ground = blend(ground, _LIGHT if dark_ink else _DARK, 0.7)
            style = f"bold {colour} on {blend(ground, colour, 0.08)}"
            return _Tile(style, cell.text or label, stand_in="◆")
        ink = _DARK if cell.cursor else _LIGHT
        return _Tile(f"bold {ink} on {ground}", cell.text or ("[]" if cell.cursor else ""))

    def _plain_tile(
        self, character: str, odd: int, captured: bool, mark: tuple[str, str] | None
    ) -> _Tile:
        cell = self._cell(character)
        if cell.seat is not None and cell.cursor:
            return _Tile(f"bold reverse {seat_colour(cell.seat)}", cell.text or f"@{cell.seat}")
        if mark:
            return _Tile(f"bold underline {mark[0]}", cell.text or mark[1], stand_in="*")
        if cell.seat is None:
            return _Tile("none", cell.text) if cell.text else _Tile("dim", ".")
        style = ("bold " if captured else "") + seat_colour(cell.seat)
        return _Tile(style, cell.text) if cell.text else _Tile(style, fill=pattern(cell.seat))

    def _overview(self, scene: Scene, width: int, height: int) -> list[Line]:
        rows, columns = len(scene.board), len(scene.board[0])
        size = min(1, width / columns, 2 * height / rows)
        # Without shades a character holds one dot, not two.
        tops = _edges(rows, round(rows * size) if self.shades else height)
        lefts = _edges(columns, round(columns * size))
        dots = [
            [self._summary("".join([row[a:b] for row in band])) for a, b in pairwise(lefts)]
            for band in (scene.board[top:bottom] for top, bottom in pairwise(tops))
        ]
        for mark in scene.marks:
            if mark.row >= rows or mark.column >= columns:  # the board has shrunk since
                continue
            row, column = bisect_right(tops, mark.row) - 1, bisect_right(lefts, mark.column) - 1
            if dots[row][column][1] != "@":
                dots[row][column] = mark.colour, "*"
        shrunk = (len(dots), len(dots[0])) != (rows, columns)
        shape = f"{rows}×{columns}"
        caption = [span(tr("{shape}, shrunk to fit", shape=shape) if shrunk else shape, "dim")]
        if not self.shades:
            return [caption, *([span(sign, colour) for colour, sign in row] for row in dots)]
        return [caption, *(_half_blocks(dots[top : top + 2]) for top in range(0, len(dots), 2))]

    def _summarise(self, block: str) -> tuple[str, str]:
        """The colour and the sign that stand for a block of cells."""
        cells = [self._cell(character) for character in block]
        for cell in cells:
            if cell.cursor and cell.seat is not None:
                return blend(seat_colour(cell.seat), _LIGHT, 0.75), "@"
        owners = Counter(cell.seat for cell in cells if cell.seat is not None)
        for seat, owned in owners.most_common(1):
            thinned = 0.55 * (1 - owned / len(cells)) if self.shades else 0
            return blend(seat_colour(seat), _EMPTY[0], 0.15 + thinned), pattern(seat)
        if any(cell.text for cell in cells):
            return "#808080", "?"
        return _EMPTY[1] if self.shades else "none", "."


def cell_width(board: Sequence[str], width: int, height: int) -> int:
    """The characters that a cell has for its label."""
    return 2 * _scale(board, width, height)


def pattern(seat: int) -> str:
    return PATTERNS[seat % len(PATTERNS)]


def _wrapped(board: Sequence[str], width: int) -> list[str]:
    rows, width = [one_line(row.rstrip()) for row in board], max(1, width)
    return [row[at : at + width] for row in rows for at in range(0, len(row) or 1, width)]


def _ground(cell: Cell, odd: int, captured: bool) -> str:
    if cell.seat is None:
        return "#c0c0c0" if cell.cursor else _EMPTY[odd]
    colour = seat_colour(cell.seat)
    if cell.cursor or captured:
        return blend(colour, _LIGHT, 0.7 if cell.cursor else 0.3 - 0.06 * odd)
    return blend(colour, _DARK, 0.14 + 0.06 * odd)


@lru_cache(4096)
def _slice(tile: _Tile, width: int, middle: bool) -> Segment:
    """One line of a tile."""
    face = one_line(tile.face[: 2 * width])
    if tile.stand_in and not 0 < cell_len(face) <= width:
        face = tile.stand_in
    if not (face and middle):
        return span(tile.fill * width, tile.style)
    return span(set_cell_size(" " * ((width - cell_len(face)) // 2) + face, width), tile.style)


def _half_blocks(rows: Sequence[Sequence[tuple[str, str]]]) -> Line:
    if len(rows) == 1:
        return [span("▀", colour) for colour, _ in rows[0]]
    pairs = ((top[0], bottom[0]) for top, bottom in zip(*rows, strict=True))
    line = (span(" ", f"on {a}") if a == b else span("▀", f"{a} on {b}") for a, b in pairs)
    return list(Segment.simplify(line))


def _edges(length: int, parts: int) -> list[int]:
    parts = max(1, min(parts, length))
    return [part * length // parts for part in range(parts + 1)]


def _gutter(board: Sequence[str]) -> int:
    return len(str(len(board) - 1)) + 1


def _scale(board: Sequence[str], width: int, height: int) -> int:
    across = (width - _gutter(board)) // (2 * len(board[0]))
    return max(0, min(MAX_SCALE, across, (height - 1) // len(board)))


def _window(centre: int, length: int, room: int) -> range:
    room = max(1, min(room, length))
    start = max(0, min(centre - room // 2, length - room))
    return range(start, start + room)
