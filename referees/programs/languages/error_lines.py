"""Finding the line at fault in what a compiler or a crashed program printed."""

import re
from collections.abc import Callable, Collection

from arena.messages import AnyText, msg, translatable
from arena.referees.records.faults import ErrorLine
from arena.textfiles import decode

CHECKED_SECONDS = 10
"""About how long a crashed program is run again, with run-time checks, to find its line."""
_LONGEST = 200
_PYTHON_TRACEBACK = "Traceback (most recent call last):"
# The first line of each runtime's report. What comes before it is the program's own log.
_REPORT = re.compile(
    rf"(?m)^(?:{re.escape(_PYTHON_TRACEBACK)}|An unhandled exception|Unhandled Exception"
    r"|Exception in thread|panic: |fatal error: |terminate called|\S+\.[cm]?js:\d+$"
    r"|.{0,300}?(?:: runtime error: |: Assertion |ERROR: AddressSanitizer| panicked at ))"
)
# For each kind of report, the words that say what went wrong. The first pattern that matches wins.
_ERRORS = (
    r"runtime error: (.*)",
    r"(Assertion .* failed)",
    r"what\(\): +(.*)",
    r"AddressSanitizer: ([a-zA-Z-]+)(?= on | \()",
    r"(?m)^(E[A-Z]\w+: .*)",
    r"(?m)^(?:Exception in thread \S+ )?([\w.]*(?:Error|Exception)\b(?::.*)?)$",
    r"panicked at (?:'(.*)', |.*\n(.*))",
    r"(?m)^(?:panic|fatal error): (.*)",
)
_COMPILERS_ERROR = r"(?i)\b(?:error|fatal)(?:\[\w+\]| CS\d+)?: *(.*)"

_PASCAL_ERRORS = {
    2: translatable("file not found. Check its name, and whether this task has files at all"),
    3: translatable("path not found. Name a file without its folder"),
    5: translatable("access to a file was denied"),
    100: translatable("it read past the end of a file"),
    102: translatable("a file was not assigned a name"),
    103: translatable("a file is not open"),
    104: translatable("a file is not open for reading"),
    105: translatable("a file is not open for writing"),
    106: translatable("it read something that is not a number into a numeric variable"),
    200: translatable("a division by zero"),
    201: translatable("an index or a value is out of range"),
    203: translatable("it ran out of memory"),
    204: translatable("it freed a bad pointer"),
    205: translatable("a real number is too large"),
    207: translatable("an impossible operation on real numbers, such as the root of a negative"),
    208: translatable("a division by zero"),
    215: translatable("a whole number overflowed"),
    216: translatable("an index far out of range, or a bad pointer"),
}

Read = Callable[[str], bytes]
"""Gives one of the program's files by its name."""


def crash_line(log: str, files: Collection[str], read: Read) -> ErrorLine | None:
    """The innermost place in the program's own `files` that its crash report names."""
    if not (start := _REPORT.search(log)):
        return None
    report = log[start.start() :]
    if start[0] == _PYTHON_TRACEBACK:  # It alone lists the innermost call last.
        error = next((row for row in report.splitlines()[::-1] if row[:1].isalpha()), "")
        return _error_line(_mentions(report, files)[-1:], error, read)
    found = next(filter(None, (re.search(pattern, report) for pattern in _ERRORS)), None)
    return _error_line(_mentions(report, files), "".join(found.groups("")) if found else "", read)


def build_error_line(output: str, files: Collection[str], read: Read) -> ErrorLine | None:
    """The first place in the program's own `files` that a compiler complains of."""
    found = re.search(_COMPILERS_ERROR, output) or re.search(r"(?m)^(\w+Error: .*)", output)
    return _error_line(_mentions(output, files), found[1] if found else "", read)


def pascal_error(exit_code: int, log: str) -> AnyText:
    """What the number means, if the program ended with one of Pascal's run-time errors."""
    if exit_code not in _PASCAL_ERRORS or f"Runtime error {exit_code} at " not in log:
        return ""
    meaning = msg(_PASCAL_ERRORS[exit_code])
    return msg("Runtime error {code:d} means: {meaning}.", code=exit_code, meaning=meaning)


def _mentions(text: str, files: Collection[str]) -> list[tuple[str, int]]:
    """Each own file and line that the text names. Reports give a file with or without folders."""
    own = {name.rpartition("/")[2]: name for name in files}
    names = "|".join(map(re.escape, sorted(own, key=len, reverse=True)))
    pattern = (
        rf'(?<![\w.-])({names})(?:", line |[:(])(\d{{1,7}})'
        rf"|line (\d{{1,7}}) of (?:\S*/)?({names})"
    )
    return [
        (own[file or file_last], int(line or line_first))
        for file, line, line_first, file_last in (re.findall(pattern, text) if own else [])
    ]


def _error_line(mentions: list[tuple[str, int]], error: str, read: Read) -> ErrorLine | None:
    if not mentions:
        return None
    file, line = mentions[0]
    rows = decode(read(file)).split("\n")
    line = max(1, min(line, len(rows)))  # A compiler may point past the end.
    code = rows[line - 1].strip()[:_LONGEST]
    return ErrorLine(file=file, line=line, code=code, error=error.strip()[:_LONGEST])
