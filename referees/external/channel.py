"""The pipes to a running referee. Whatever it does wrong is a RefereeError, and stops it."""

import codecs
import re
import weakref
from collections.abc import Iterator
from typing import NoReturn

from arena.errors import RefereeError
from arena.messages import AnyText, joined, msg, text_of
from arena.referees.process.launch import Unstartable
from arena.referees.process.process import QUICK_TURN, Activity
from arena.referees.process.runner import Runner
from arena.referees.process.stalls import StallWatch

MEMORY_MB = 1024
SECONDS = 10.0
"""For each thing that it has to say, on its own clock."""
TURN_MB, GAME_MB = 4, 32
"""What it may print between two moves, and in a game, whose replay must still open."""
_SURELY_WAITING = 0.5
"""After sleeping this long it is taken to wait for input, where that can't be seen."""
_MEASURE_EVERY = 256
_STDERR_LINES = 15
_LINE_END = re.compile("\n")


class Channel:
    def __init__(self, runner: Runner, game: str) -> None:
        self._runner, self._game, self._encoding = runner, game, runner.launch.encoding
        self.log = runner.log
        # Also for a game that is only looked at and dropped, as for a sample turn.
        self.close = weakref.finalize(self, runner.close)
        self._decode = codecs.getincrementaldecoder(self._encoding)("replace").decode
        self._text, self._at = "", 0
        self._printed = self._turns = 0
        self._allowed = TURN_MB << 20
        self._last_move = ""
        try:
            self._process = runner.start()
        except Unstartable as error:
            self.fail(msg("it can't be started: {reason}", reason=text_of(error)))

    def send(self, text: str) -> None:
        self._process.feed(text.encode(self._encoding, "replace"))

    def begin_turn(self, move: str) -> None:
        self._last_move = move
        self._allowed = self._printed + (TURN_MB << 20)
        self._turns += 1
        if not self._turns % _MEASURE_EVERY:  # Quick turns are not watched.
            self._process.measure_memory()
            self._check_memory()

    def read_line(self) -> str:
        return self.read_through(_LINE_END)[:-1]

    def read_through(self, end: re.Pattern[str]) -> str:
        """Its output up to the end of the next match, which must lie within a line."""
        found = end.search(self._text, self._at)
        if not found and (output := self._process.read(QUICK_TURN)):
            self._add(output)
            found = end.search(self._text)
        found = found or self._wait_for(end)
        start, self._at = self._at, found.end()
        return self._text[start : self._at]

    def waits_before(self, pattern: re.Pattern[str]) -> bool:
        """Whether it reads all its input and waits for more, without printing such a line."""
        process = self._process
        for _ in self._watch():
            slept = process.slept() > _SURELY_WAITING and not process.unread()
            waits = slept or process.activity() > Activity.BUSY
            self._add(process.read())
            if pattern.search(self._text):
                return False
            if waits and process.exit is None:
                return True
        return self._fail_by_exit()

    def fail(self, what: AnyText, details: str = "") -> NoReturn:
        """`details` stand in for its stderr."""
        try:
            stderr = "\n".join(self.log.end(4000).rstrip().split("\n")[-_STDERR_LINES:])
            self._runner.check_host()
        finally:
            self.close()
        parts: list[AnyText] = [
            msg("The referee of {game} failed: {what}.", game=self._game, what=what)
        ]
        if self._last_move:
            parts.append(msg("The last move that it got was {move!r}.", move=self._last_move[:200]))
        if details or stderr:
            parts += [details] if details else [msg("The end of its stderr:"), stderr]
        raise RefereeError(joined(*parts, by="\n"))

    def refuse(self, line: str) -> NoReturn:
        self.fail(msg("it printed {line!r}, which its protocol doesn't allow", line=line[:200]))

    def _wait_for(self, end: re.Pattern[str]) -> re.Match[str]:
        self._text, self._at = self._text[self._at :], 0
        stall, searched = StallWatch(self._process), 0
        for _ in self._watch():
            if found := end.search(self._text, searched):
                return found
            searched = max(searched, self._text.rfind("\n", searched) + 1)
            if stall.is_stalled():
                self.fail(
                    msg(
                        "it waits for input, but has not asked for a move. It must flush its"
                        " output, and read only the lines that it asked for"
                    )
                )
        if self._text[searched:]:  # Its last line needs no newline.
            self._add(b"\n")
        return end.search(self._text, searched) or self._fail_by_exit()

    def _watch(self) -> Iterator[None]:
        """Take in its output and hold it to its limits, until it ends. Yields after each look."""
        process = self._process
        process.begin(b"")
        while not process.ended:
            self._add(process.wait())
            yield
            process.sample_if_due()
            self._check_memory()
            if process.overran(SECONDS):
                self.fail(msg("it asked for no move within {seconds:g} s", seconds=SECONDS))

    def _add(self, output: bytes) -> None:
        if not output:
            return
        self._printed += len(output)
        if self._printed > self._allowed:
            self.fail(msg("it printed over {limit} MB between two moves", limit=TURN_MB))
        if self._printed > GAME_MB << 20:
            self.fail(msg("it printed over {limit} MB in one game", limit=GAME_MB))
        self._text = self._text[self._at :] + self._decode(output).replace("\r", "")
        self._at = 0

    def _check_memory(self) -> None:
        if self._process.over_memory:
            self.fail(msg("it passed its limits, such as {limit:,} MB of memory", limit=MEMORY_MB))

    def _fail_by_exit(self) -> NoReturn:
        exit = self._process.exit
        self.fail(msg("it ended before the game did, with {exit}", exit=exit.text if exit else ""))
