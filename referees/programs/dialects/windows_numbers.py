"""Giving C and C++ that can only have come from Windows that system's `long`, `rand` and `clock`.

There a `long` has 32 bits, so `%d` reads one; `rand() * rand()` fits an `int`; and `clock()` counts
milliseconds. Portable programs keep this machine's, on which they may rely.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from arena.referees.programs.dialects.c_family import WINDOWS_ONLY
from arena.referees.programs.dialects.sources import Edit, Sources, apply

_PORTED = (
    r"\b_{0,2}(?:WIN32|WIN64|MSC_VER|MINGW32|GNUC|linux|unix)_{0,2}\b|\b(?:define|long)\s+__int64\b"
)
_CONDITIONAL = r"(?ms)^[ \t]*#[ \t]*if.*?(?:^[ \t]*#[ \t]*endif|\Z)"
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
    texts = [_without_comments(sources, text) for text in sources.texts.values()]

    def has(pattern: str) -> bool:
        return any(re.search(pattern, text) for text in texts)

    always = (re.sub(_CONDITIONAL, "", text) for text in texts)
    if has(_PORTED) or not any(re.search(WINDOWS_ONLY, text) for text in always):
        return sources
    for pattern, template in _LIBRARY.items():
        sources = sources.substituted(pattern, template)
    if has(_LONG_FORMAT):
        if has(_LONG_HERE):  # Its %ld may be meant for a type that keeps 64 bits.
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


def _without_comments(sources: Sources, text: str) -> str:
    return re.sub(sources.noise, lambda found: " " if found[0][0] == "/" else found[0], text)
