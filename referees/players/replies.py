"""Cutting a bot's stdout into replies: words where moves are letters, and lines otherwise."""

import re
from collections.abc import Callable
from typing import NamedTuple

from arena.referees.games.base import IllegalMove, UnreadableMove, is_solo
from arena.referees.games.extended import ExtendedGame, Rules, has_long_replies
from arena.referees.games.mistakes import game_code
from arena.referees.games.refereed import BLANK, RefereedGame

BOM = b"\xef\xbb\xbf"
MAX_WORD, MAX_LINE = 64, 1024
"""Past this a reply is judged without waiting for its end."""
MAX_LONG_REPLY = 2**20

_GAP = re.compile(rb"(?:\s+|" + BOM + rb")*")
_WORD_END, _LINE_END = re.compile(rb"\s"), re.compile(rb"[\r\n]")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x85\u2028\u2029]")
_PLAIN_LINE = re.compile(rb"([!-~]+(?: [!-~]+)*)\r?\n")


class Reply(NamedTuple):
    text: str
    too_long: bool = False
    """If so, `text` is only its start."""


class Replies:
    def __init__(self, letters: str, encoding: str = "utf-8") -> None:
        self._encoding = encoding
        self.held = b""
        """Printed but not taken. It never starts with white space."""
        self._letters = frozenset(letters)
        self._end, self._longest = (_WORD_END, MAX_WORD) if letters else (_LINE_END, MAX_LINE)
        moves = {(letter + end).encode(): letter for letter in letters for end in ("\n", "\r\n")}
        self.usual: Callable[[bytes], str | None] = moves.get if letters else _plain_line
        """The move, for an output that is plainly one move and a newline."""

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
        text = self._decode(reply)
        if len(reply) > self._longest:
            return Reply(text[:MAX_WORD], too_long=True)
        return Reply(text if self._letters else " ".join(text.split()) or text)

    def has_several(self, output: bytes) -> bool:
        """Whether this output has more than one reply. What was held is lost."""
        if self._letters:
            return len(b"".join(output.split())) > 1
        while self.held:
            self.take()
        self.feed(output)
        self.take()
        return bool(self.held)

    def may_be_move(self, reply: Reply) -> bool:
        """Where moves are whole lines, only the game can tell for sure."""
        return reply.text in self._letters if self._letters else not reply.too_long

    def _decode(self, data: bytes) -> str:
        return data.decode(self._encoding, "backslashreplace")

    def _hold(self, data: bytes) -> None:
        gap = _GAP.match(data)
        self.held = data[gap.end() :] if gap else data


class LongReplies(Replies):
    """Replies of one long line or of several, whose end the game recognises."""

    def __init__(self) -> None:
        super().__init__("")
        self.usual = lambda output: None
        self.state: ExtendedGame | None = None
        """Without it, a reply ends only when the bot waits or exits."""
        self._lines: list[str] = []
        self._size = 0
        """How many of the held bytes those lines took."""
        self._whole = False

    def complete(self) -> bool:
        while not self._whole and (end := _LINE_END.search(self.held, self._size)):
            self._add_line(end.end())
        return self._whole or len(self.held) > MAX_LONG_REPLY

    def take(self) -> Reply:
        self.complete()
        if not self._whole:
            self._add_line(len(self.held))
        text, size = "\n".join(self._lines), self._size
        self._hold(self.held[size:])
        self._lines, self._size, self._whole = [], 0, False
        return Reply(text[:MAX_WORD], too_long=True) if size > MAX_LONG_REPLY else Reply(text)

    def _add_line(self, end: int) -> None:
        words = self._decode(self.held[self._size : end]).split()
        self._size = end
        if words:
            self._lines.append(" ".join(words))
            self._whole = self.state is not None and is_whole_reply(self.state, self._lines)


class CountedReplies(Replies):
    """Replies for a referee program, which says how many lines it wants, and gets them as they are.

    An empty line counts. Any other line break becomes a space, or the referee would read on into
    the next bot's reply.
    """

    def __init__(self) -> None:
        super().__init__("")
        self.usual = self._usual
        self.state: RefereedGame | None = None
        """Without it, a reply ends only when the bot waits or exits."""

    def complete(self) -> bool:
        return self.held.count(b"\n") >= self._wanted() or len(self.held) > MAX_LONG_REPLY

    def take(self) -> Reply:
        *lines, rest = self.held.split(b"\n", self._wanted())
        if rest and len(lines) < self._wanted():
            lines, rest = [*lines, rest], b""
        self.held, reply = rest, b"\n".join(line.removesuffix(b"\r") for line in lines)
        text = _CONTROL.sub(" ", self._decode(reply.removeprefix(BOM)))
        too_long = len(reply) > MAX_LONG_REPLY
        return Reply(text[:MAX_WORD], too_long=True) if too_long else Reply(text or BLANK)

    def _wanted(self) -> int:
        return self.state.step.lines if self.state else MAX_LONG_REPLY

    def _usual(self, output: bytes) -> str | None:
        return _plain_line(output) if self._wanted() == 1 else None

    def _hold(self, data: bytes) -> None:
        self.held = data


def _plain_line(output: bytes) -> str | None:
    line = _PLAIN_LINE.fullmatch(output) if len(output) <= MAX_LINE else None
    return line[1].decode() if line else None


def is_whole_reply(state: ExtendedGame, lines: list[str]) -> bool:
    """Lines that the game can't even count are whole, so that `play` refuses them at once."""
    with game_code(state.name):
        try:
            return state.reply_is_complete(lines)
        except (ValueError, IndexError, IllegalMove, UnreadableMove):
            return True


def replies_for(game: Rules, encoding: str) -> Replies:
    """`encoding` is the bot's. It serves only where all that isn't ASCII is a fault to quote.

    Other moves are UTF-8, as positions are, since a bot may copy its move from the position.
    """
    if issubclass(game, RefereedGame):
        return CountedReplies()
    if game.letters:
        return Replies(game.letters, encoding if game.letters.isascii() else "utf-8")
    return LongReplies() if has_long_replies(game) or is_solo(game) else Replies("")
