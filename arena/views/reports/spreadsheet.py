"""CSV that a spreadsheet opens by double click."""

import csv
import io
from collections.abc import Iterable

from arena.views.text import one_line

Value = str | float | None


def spreadsheet(rows: Iterable[Iterable[Value]], *, semicolons: bool = False) -> bytes:
    """With a BOM, without which Excel reads Cyrillic as some other alphabet.

    `semicolons` is for locales such as Russian, where the comma is the decimal sign.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if semicolons else ",")
    writer.writerows([_cell(value, "," if semicolons else ".") for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def text_cell(text: str) -> str:
    """Text that a spreadsheet won't take for a formula."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _cell(value: Value, decimal_sign: str) -> str:
    if isinstance(value, str):
        return text_cell(value)
    if isinstance(value, float):
        # Python would write a small number with an exponent.
        number = f"{value:.6f}" if "e" in repr(value) else repr(value)
        return number.replace(".", decimal_sign)
    return "" if value is None else str(value)
