"""A program's stderr. Only its last 64 KB are held."""

import os

MAX_BYTES = 64 << 10


class Log:
    """`scratch` is cut from paths, so that a traceback names the file as its author knows it."""

    def __init__(self, scratch: str, encoding: str) -> None:
        self._encoding = encoding
        self._prefix = os.path.join(scratch, "").encode(errors="surrogateescape")
        self._held = bytearray()
        self.fresh = 0
        """How many bytes have come since the last `take`."""
        self.total = 0

    def add(self, data: bytes) -> None:
        self.fresh += len(data)
        self.total += len(data)
        self._held += data
        del self._held[:-MAX_BYTES]

    def take(self, most: int = MAX_BYTES) -> str:
        """What has come since the last call; if that is over `most` bytes, its end."""
        fresh, self.fresh = self.fresh, 0
        kept = min(fresh, most)
        text = self.end(kept)
        if kept == fresh:
            return text
        return f"[log capped: the first {fresh - kept:,} bytes were dropped]\n{text}"

    def peek(self) -> str:
        """What has come since the last `take`, which will still give it."""
        return self.end(self.fresh)

    def end(self, size: int) -> str:
        start = max(0, len(self._held) - size)
        data = self._held[start:].replace(self._prefix, b"")
        text = data.decode(self._encoding, "replace")
        is_cut = start or len(self._held) == MAX_BYTES
        if is_cut and not self._held.endswith(b"\n", 0, start):
            text = text.lstrip("\ufffd")  # The cut may have split a character.
        return text.replace(os.linesep, "\n")
