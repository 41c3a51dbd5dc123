"""Puzzle input as people save and type it. What can't be read for certain is an InputError."""

import io
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from arena.errors import InputError
from arena.messages import AnyText, joined, msg, msg_plural, translatable
from arena.referees.puzzles.grid import FREE, Grid

MAX_BYTES = 8 * 2**20
LEEWAY = 10
"""Inputs may have this many times the statement's cells, robots and moves."""

NUMBER = r"([-+]?[0-9]{1,18})(?![0-9])"
GAP = r"[\s,;]+"

# What editors add unseen (BOMs, zero-width spaces, DOS's end mark), and what they "correct".
_TYPESET = {"\ufeff": "", "\u200b": "", "\u2060": "", "\x1a": "", "…": "...", "−": "-"}
_CYRILLIC_X = str.maketrans("Хх", "XX")


def plain(text: str) -> str:
    """The text without what an editor added or autocorrected."""
    for typeset, typed in _TYPESET.items():
        text = text.replace(typeset, typed)
    return text


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "…")


def named(character: str) -> str:
    """The character in quotes, with its Unicode name if it could be mistaken for another."""
    name = "" if character.isascii() else unicodedata.name(character, "").lower()
    return f"{character!r} ({name})" if name else repr(character)


class Line(NamedTuple):
    number: int
    text: str


class Lines:
    """The lines that aren't blank, taken one by one, so that a huge input is refused early."""

    def __init__(self, text: str, origin: AnyText) -> None:
        self._origin = origin
        numbered = enumerate(io.StringIO(plain(text), newline=None), start=1)
        self._unseen = (Line(number, line) for number, raw in numbered if (line := raw.strip()))
        self._seen: deque[Line] = deque()
        self.number = 0
        """The number of the line last taken."""

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        self.number, text = self._seen.popleft() if self._seen else next(self._unseen)
        return text

    def upcoming(self) -> int:
        """The number of the line that will be taken next."""
        self._look_ahead(1)
        return self._seen[0].number if self._seen else self.number + 1

    def error(self, cause: AnyText, number: int | None = None) -> InputError:
        return InputError(
            msg(
                "{origin}, line {line:d}: {cause}",
                origin=self._origin,
                line=number or self.number or 1,
                cause=cause,
            )
        )

    def take(self, wanted: AnyText) -> str:
        for text in self:
            return text
        if self.number:
            cause = msg("expected {wanted}, but the input ends.", wanted=wanted)
        else:
            cause = msg("expected {wanted}, but the input is empty.", wanted=wanted)
        raise self.error(cause, self.number + 1)

    def unexpected(self, text: str, wanted: AnyText) -> InputError:
        return self.error(msg("expected {wanted}, not {text}.", wanted=wanted, text=quoted(text)))

    def numbers(self, *names: AnyText) -> list[int]:
        """The next line, as one positive number for each name."""
        wanted = msg_plural(
            "{n} number ({names})",
            "{n} numbers ({names})",
            len(names),
            names=joined(*names, by=", "),
        )
        text = self.take(wanted)
        found = re.fullmatch(GAP.join([NUMBER] * len(names)), text)
        if not found:
            raise self.unexpected(text, wanted)
        numbers = list(map(int, found.groups()))
        for name, number in zip(names, numbers, strict=True):
            if number < 1:
                raise self.error(
                    msg(
                        "the number for {name} must be 1 or more, not {number}.",
                        name=name,
                        number=number,
                    )
                )
        return numbers

    def limit(self, amount: int, statement: int, noun: AnyText) -> None:
        if amount > statement * LEEWAY:
            raise self.error(
                msg(
                    "too many {things}: the limit is {limit:,}, {times} times the statement's.",
                    things=noun,
                    limit=statement * LEEWAY,
                    times=LEEWAY,
                )
            )

    def grid(self, rows: int, columns: int, wall: str, order: AnyText) -> Grid:
        """The board that the last line announced. `order` says which size comes first there."""
        header = self.number
        found = [len(_squeezed(line.text)) for line in self._drawn(max(rows, columns) + 1, wall)]
        if rows != columns and found == [rows] * columns:
            raise self.error(
                msg(
                    "width and height are swapped: the board below is {width} wide and {height}"
                    " high, and {order}.",
                    width=rows,
                    height=columns,
                    order=order,
                )
            )
        grid = tuple(self._row(row, rows, columns, wall) for row in range(1, rows + 1))
        if len(found) > rows:
            next(self)
            raise self.error(
                msg(
                    "one row too many: line {line} gives a height of {height}.",
                    line=header,
                    height=rows,
                )
            )
        return grid

    def _look_ahead(self, lines: int) -> None:
        self._seen.extend(islice(self._unseen, max(0, lines - len(self._seen))))

    def _drawn(self, most: int, wall: str) -> Iterator[Line]:
        """Look ahead at the lines that could be rows of a board."""
        self._look_ahead(most)
        return takewhile(lambda line: not _squeezed(line.text).strip(FREE + wall), self._seen)

    def _row(self, row: int, rows: int, columns: int, wall: str) -> str:
        wanted = msg("row {row} of {rows}", row=row, rows=rows)
        text = self.take(wanted)
        if re.match(rf"[(\[]?\s*{NUMBER}{GAP}{NUMBER}", text):
            raise self.unexpected(text, wanted)
        cells = _squeezed(text)
        if unknown := re.search(f"[^{FREE}{wall}]", cells):
            typed = "".join(text.split())[unknown.start()]
            raise self.error(
                msg(
                    "unknown character {character} in column {column}:"
                    " a cell is {free!r} or {wall!r}.",
                    character=named(typed),
                    column=unknown.start() + 1,
                    free=FREE,
                    wall=wall,
                )
            )
        if len(cells) != columns:
            cause = (
                translatable(
                    "row {row} is too short: its length is {length:,}, and the width is {width:,}."
                )
                if len(cells) < columns
                else translatable(
                    "row {row} is too long: its length is {length:,}, and the width is {width:,}."
                )
            )
            raise self.error(msg(cause, row=row, length=len(cells), width=columns))
        return cells


def _squeezed(row: str) -> str:
    return "".join(row.split()).translate(_CYRILLIC_X).replace("x", "X")
