"""Reading a puzzle's input. One byte past the limit is enough to refuse an endless one."""

import sys
from pathlib import Path

from arena.errors import InputError
from arena.referees.puzzles.input_lines import MAX_BYTES


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None


def read_stdin() -> bytes:
    try:
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise InputError(f"Can't read stdin: {error.strerror}.") from None
