"""Giving C and C++ that can only have come from Windows that system's `long`, `rand` and `clock`.

There a `long` has 32 bits, so `%d` reads one; `rand() * rand()` fits an `int`; and `clock()` counts
milliseconds. Portable programs keep this machine's, on which they may rely.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from arena.referees.programs.dialects.sources import Edit, Sources, apply

_LONG_FORMAT = r"%[-+ #*.\d]{0,9}l[diuxXo]"
_LONG_HERE = r"\b(?:size_t|time_t|u?int64_t|define\s+int)\b"

# The new names are in shims/windows.h. Where it lacks them, as on Windows itself, or where a source
# overloads a function for both int and long, the changed source fails and the first build stands.
_LIBRARY = {
    r"\b(rand|clock)(?=\s*\(\s*\))": r"arena_\1",
    r"\bRAND_MAX\b": "32767",
    r"\b(?:CLOCKS_PER_SEC|CLK_TCK)\b": "1000",
}
_TYPE = r"\b(?:(?:long|int|double|unsigned|signed|const)\b[ \t]*)+"
_LONG_CONSTANTS = {
    r"(?i)(?<![\w.])(?<!e[-+])((?:0x[\da-f]+|\d+)u?)l\b": r"\1",
    r"\bLONG_(MAX|MIN)\b": r"INT_\1",
    r"\bULONG_MAX\b": "UINT_MAX",
}


def with_windows_numbers(sources: Sources, output: str) -> Sources:
    if not sources.only_for_windows:
        return sources
    text = sources.without_comments()
    for pattern, template in _LIBRARY.items():
        sources = sources.substituted(pattern, template)
    if re.search(_LONG_FORMAT, text):
        if re.search(_LONG_HERE, text):  # Its %ld may be meant for a type that keeps 64 bits.
            return sources
        sources = replace(sources, options=(*sources.options, "-DARENA_NARROW_FORMATS"))
    for pattern, template in _LONG_CONSTANTS.items():
        sources = sources.substituted(pattern, template)
    return sources.rewritten(lambda text: apply(text, _narrowed_types(sources.code(text))))


def _narrowed_types(code: str) -> Iterator[Edit]:
    for found in re.finditer(_TYPE, code):
        words = found[0].split()
        if words.count("long") == 1 and "double" not in words:
            start = found.start() + found[0].index("long")
            yield start, start + len("long"), "" if "int" in words else "ARENA_LONG"
