"""Reading and writing users' files: one bounded read, one decoder and one atomic write."""

import codecs
import contextlib
import os
import re
import stat
import sys
import time
from collections.abc import Callable
from pathlib import Path

from arena.errors import InputError, os_reason
from arena.messages import AnyText, msg

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251")
_PATIENCE = (0.001, 0.01, 0.05, 0.1, 0.3, 0.5, 1.0)
_IN_USE = (5, 32, 145)
"""Windows' errors for a file that is open elsewhere, and for a folder that holds one."""


def decode(data: bytes) -> str:
    """The text of a file, however an editor saved it. Line endings are left as they are."""
    # chardet goes by letters, so it misreads a puzzle's board in UTF-16 without a BOM.
    if b"\0\0" in (data[0:4:2], data[1:4:2]):
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    import chardet  # Importing it takes longer than some whole commands.

    # An editor may have kept a UTF-8 BOM while it saved the rest in another encoding.
    data = data.removeprefix(codecs.BOM_UTF8)
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="cp1251"
    )
    # chardet names no encoding for 8-bit text with control characters, such as DOS's Ctrl-Z.
    return data.decode(found["encoding"] or "cp1251", errors="replace")


def decode_output(data: bytes | bytearray) -> str:
    """What a program printed, which is in the encoding of its source. ASCII needs no import."""
    return data.decode() if data.isascii() else decode(bytes(data))


def decode_name(name: bytes, likeliest: str = "cp1251") -> str:
    """A file's name in UTF-8, CP866 or Windows-1251, which is too short for chardet to tell."""
    with contextlib.suppress(UnicodeDecodeError):
        return name.decode()
    readings = [name.decode(each, errors="replace") for each in (likeliest, "cp866", "cp1251")]
    return max(readings, key=lambda text: len(re.findall("[А-яЁё]", text)))


def read_bytes(path: Path | None, limit: int, name: AnyText = "") -> bytes:
    """A file, or stdin for None. Reading stops just past `limit` bytes, so it always ends.

    Errors call the file `name`, or else by its path.
    """
    name = name or str(path or "stdin")
    try:
        if path is None:
            data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InputError(
            msg("Can't read {name}: {reason}.", name=name, reason=os_reason(error))
        ) from error
    if len(data) > limit:
        size = f"{limit / 2**20:g}"
        raise InputError(
            msg(
                "Can't read {name}: too large. Nothing larger than {size} MB is read.",
                name=name,
                size=size,
            )
        )
    return data


def read_text(path: Path | None, limit: int, name: AnyText = "") -> str:
    return decode(read_bytes(path, limit, name))


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all. Raises OSError, for the caller to word."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # A pipe or a device must not be replaced, and a read-only file must refuse the write.
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".arena-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        retry_while_in_use(lambda: draft.replace(path))
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def retry_while_in_use(step: Callable[[], object]) -> None:
    """Rename or delete, with two seconds for a reader or a virus scanner to close the file."""
    for pause in _PATIENCE:
        try:
            step()
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            time.sleep(pause)
        else:
            return
    step()
