"""A program's stderr. Only its last 64 KB are held."""

import os

from arena.textfiles import decode_output

MAX_BYTES = 64 << 10
_CONTINUATIONS = bytes(range(0x80, 0xC0))
"""The bytes of a UTF-8 character after its first."""


class Log:
    """`scratch` is cut from paths, so that a traceback names the file as its author knows it."""

    def __init__(self, scratch: str) -> None:
        self._prefix = os.path.join(scratch, "").encode(errors="surrogateescape")
        self._held = bytearray()
        self.fresh = 0
        """How many bytes have come since the last `take`."""

    def add(self, data: bytes) -> None:
        self.fresh += len(data)
        self._held += data
        del self._held[:-MAX_BYTES]

    def take(self, most: int = MAX_BYTES, *, by_line: bool = False) -> str:
        """What has come since the last call; if that is over `most` bytes, its end.

        `by_line` is slower, and lets lines differ in encoding, as when a compiler names a file in
        UTF-8 and quotes its source in Windows-1251.
        """
        fresh, self.fresh = self.fresh, 0
        kept = min(fresh, most)
        text = self.end(kept, by_line=by_line)
        if kept == fresh:
            return text
        return f"[log capped: the first {fresh - kept:,} bytes were dropped]\n{text}"

    def peek(self) -> str:
        """What has come since the last `take`, which will still give it."""
        return self.end(self.fresh)

    def end(self, size: int, *, by_line: bool = False) -> str:
        start = max(0, len(self._held) - size)
        data = self._held[start:].replace(self._prefix, b"")
        # Half a character would make UTF-8 look like another encoding.
        if (start or len(self._held) == MAX_BYTES) and not self._held.endswith(b"\n", 0, start):
            data = data.lstrip(_CONTINUATIONS)
        text = "".join(map(decode_output, data.splitlines(keepends=True) if by_line else [data]))
        return text.replace(os.linesep, "\n")
