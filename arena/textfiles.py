"""Reading and writing users' files: one bounded read, one decoder and one atomic write."""

import contextlib
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from arena.errors import InputError, os_reason
from arena.messages import AnyText, msg

FILE_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251")
NAME_ENCODINGS = ("utf-8", "cp866", "cp1251")
"""Those of files' names, which come out of old archives in Windows' two code pages."""

DRAFT_PREFIX = ".arena-"

_RETRY_PAUSES = (0.001, 0.01, 0.05, 0.1, 0.3, 0.5, 1.0)
_IN_USE = (5, 32, 145)
"""Windows' errors for a file that is open elsewhere, and for a folder that holds one."""


def encoding_of(data: bytes, among: Sequence[str] = FILE_ENCODINGS) -> str:
    """Binary data has none, and is given cp1251, in which each byte is one character."""
    import chardet  # Importing it takes longer than some whole commands.

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=among,
        no_match_encoding="cp1251",
        compat_names=False,
    )
    return found["encoding"] or "cp1251"


def decode(data: bytes, among: Sequence[str] = FILE_ENCODINGS) -> str:
    """The text of a file, however an editor saved it. Line endings are left as they are."""
    return data.decode(encoding_of(data, among), errors="replace")


def as_bytes(text: str) -> bytes:
    """The bytes that the system gave for a name. Python keeps those outside UTF-8 as surrogates."""
    return text.encode(errors="surrogateescape")


def as_text(name: str) -> str:
    """A name or a path without surrogates, which JSON and SQLite would refuse."""
    undecoded = r"(?<![^/])[^/]*[\udc80-\udcff][^/]*"
    return re.sub(undecoded, lambda part: decode(as_bytes(part[0]), NAME_ENCODINGS), name)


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
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Replace a file whole or not at all. Raises OSError, for the caller to word."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        # A pipe or a device must not be replaced, and a read-only file must refuse the write.
        with path.open("wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f"{DRAFT_PREFIX}{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as new:
            with contextlib.suppress(OSError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            yield new
            new.flush()
            os.fsync(new.fileno())
        retry_while_in_use(lambda: draft.replace(path))
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def refuse_other_kind(path: Path, is_same_kind: Callable[[BinaryIO], bool]) -> None:
    """arena writes over a file only if it is empty, or arena wrote it as the same kind of file."""
    with contextlib.suppress(OSError):
        if not (path.is_file() and path.stat().st_size):
            return
        with path.open("rb") as file:
            if is_same_kind(file):
                return
    if os.path.isfile(path):
        raise InputError(
            msg(
                "{path} is not a file of this kind that arena wrote, so it won't be replaced."
                " Give another name, or delete it first.",
                path=path,
            )
        )


def retry_while_in_use(step: Callable[[], object]) -> None:
    """Rename or delete, with two seconds for a reader or a virus scanner to close the file."""
    for pause in _RETRY_PAUSES:
        try:
            step()
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            time.sleep(pause)
        else:
            return
    step()
