"""Cutting a bot's stdout into replies: words where moves are letters, and lines otherwise."""

import re
from typing import NamedTuple

BOM = b"\xef\xbb\xbf"
MAX_WORD, MAX_LINE = 64, 1024
"""Past this a reply is judged without waiting for its end."""

_GAP = re.compile(rb"(?:\s+|" + BOM + rb")*")
_WORD_END, _LINE_END = re.compile(rb"\s"), re.compile(rb"[\r\n]")


class Reply(NamedTuple):
    text: str
    too_long: bool = False
    """If so, `text` is only its start."""


class Replies:
    def __init__(self, letters: str) -> None:
        self.held = b""
        """Printed but not taken. It never starts with white space."""
        self._letters = frozenset(letters)
        self._end, self._longest = (_WORD_END, MAX_WORD) if letters else (_LINE_END, MAX_LINE)
        self.usual = {
            (letter + end).encode(): letter for letter in letters for end in ("\n", "\r\n")
        }
        """The move for each output that is exactly one letter and a newline."""

    def feed(self, data: bytes) -> None:
        self._hold(self.held + data)

    def complete(self) -> bool:
        """Whether a whole reply is held."""
        return len(self.held) > self._longest or bool(self._end.search(self.held))

    def take(self) -> Reply:
        """The next reply, even if its end hasn't come."""
        end = self._end.search(self.held, 0, self._longest + 1)
        size = end.start() if end else self._longest + 1
        reply = self.held[:size]
        self._hold(self.held[size:])
        text = reply.decode(errors="replace")
        if len(reply) > self._longest:
            return Reply(text[:MAX_WORD], too_long=True)
        return Reply(text if self._letters else " ".join(text.split()) or text)

    def may_be_move(self, reply: Reply) -> bool:
        """Where moves are whole lines, only the game can tell for sure."""
        return reply.text in self._letters if self._letters else not reply.too_long

    def _hold(self, data: bytes) -> None:
        gap = _GAP.match(data)
        self.held = data[gap.end() :] if gap else data
