"""CSV that a spreadsheet opens by double click."""

import re
from collections.abc import Iterable

from arena.views.text import one_line

Value = str | float | None


def spreadsheet(rows: Iterable[Iterable[Value]], *, semicolons: bool = False) -> bytes:
    """With a BOM, without which Excel reads Cyrillic as some other alphabet.

    `semicolons` is for locales such as Russian, where the comma is the decimal sign.
    """
    separator, decimal_sign = ";," if semicolons else ",."
    lines = (separator.join(_cell(value, decimal_sign) for value in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig")


def text_cell(text: str) -> str:
    """Text that a spreadsheet won't take for a formula."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _cell(value: Value, decimal_sign: str) -> str:
    if isinstance(value, str):
        # The csv module would quote only its own separator, but a spreadsheet may split at either.
        text = text_cell(value).replace('"', '""')
        return f'"{text}"' if re.search('[",;]', text) else text
    if isinstance(value, float):
        # Python would write a small number with an exponent.
        number = f"{value:.6f}" if "e" in repr(value) else repr(value)
        return number.replace(".", decimal_sign)
    return "" if value is None else str(value)
