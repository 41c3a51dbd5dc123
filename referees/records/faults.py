"""What a bot can do wrong. These are results: they never end a command."""

import re
from enum import StrEnum
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from arena.messages import AnyText, joined, msg, translatable


class Status(StrEnum):
    OK = "ok"
    TIMEOUT = "timeout"
    STALLED = "stalled"
    CRASH = "crash"
    MEMORY = "memory"
    BAD_OUTPUT = "bad-output"
    ILLEGAL_MOVE = "illegal-move"


FAULT_WORDS: dict[str, str] = {
    Status.TIMEOUT: translatable("out of time"),
    Status.STALLED: translatable("stalled"),
    Status.CRASH: translatable("crash"),
    Status.MEMORY: translatable("out of memory"),
    Status.BAD_OUTPUT: translatable("bad output"),
    Status.ILLEGAL_MOVE: translatable("illegal move"),
}


class Cause(StrEnum):
    """Why a bot faulted. Replays store these values, and `players/fault_messages.py` words them."""

    # bad-output
    REPLY_TOO_LONG = "reply-too-long"
    SEVERAL_LETTERS = "several-letters"
    LOWER_CASE = "lower-case"
    SPELT_OUT = "spelt-out"
    NOT_TEXT = "not-text"
    NOT_LATIN = "not-latin"
    UNKNOWN_LETTER = "unknown-letter"
    PUNCTUATED = "punctuated"
    DEBUG_OUTPUT = "debug-output"
    PROMPT = "prompt"
    EMPTY_FILE = "empty-file"
    MORE_THAN_A_MOVE = "more-than-a-move"
    UNREADABLE_MOVE = "unreadable-move"

    # illegal-move
    ILLEGAL_MOVE = "illegal-move"

    # crash
    SIGNAL = "signal"
    STACK_OVERFLOW = "stack-overflow"
    TOO_MANY_FILES = "too-many-files"
    SIGNAL_IN_SHELL = "signal-in-shell"
    ERROR_EXIT = "error-exit"
    PASCAL_ERROR = "pascal-error"
    EXITED_SILENTLY = "exited-silently"
    EXITED_WITHOUT_ANSWER = "exited-without-answer"
    EXITED_WITHOUT_FILE = "exited-without-file"
    EXITED_MID_GAME = "exited-mid-game"
    CLOSED_STREAM = "closed-stream"
    UNSTARTABLE = "unstartable"

    # memory
    TOO_MUCH_MEMORY = "too-much-memory"
    TOO_MANY_PROCESSES = "too-many-processes"

    # timeout
    COMPUTING = "computing"
    SLEEPING = "sleeping"
    RECURSING = "recursing"
    SLOW_START = "slow-start"
    SLOW = "slow"
    SLOW_OR_UNFLUSHED = "slow-or-unflushed"
    NEVER_READ = "never-read"
    NEVER_EXITED = "never-exited"
    NO_NEWLINE = "no-newline"
    OFTEN_LATE = "often-late"

    # stalled
    UNFLUSHED = "unflushed"
    SILENT = "silent"
    READS_TOO_MUCH = "reads-too-much"
    READS_AHEAD = "reads-ahead"
    READS_TO_THE_END = "reads-to-the-end"


Argument = str | int | float


def quoted(text: str) -> str:
    r"""As `repr`, but a stray byte, written like \xff, keeps its single backslash."""
    return re.sub(r"\\(\\x[89a-f][0-9a-f])", r"\1", repr(text))


class FaultText(Struct, frozen=True):
    """A fault's sentences, for a view to word. They hold no path and nothing from the log."""

    what: AnyText
    """What happened."""
    advice: AnyText = ""
    """The likely cause and its cure."""
    exit: AnyText = ""
    """How it ended, such as `exit code 1` or `signal SIGSEGV`."""


class ErrorLine(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where a program failed. Only its author may see this. Part of the replay format."""

    file: str
    line: int
    code: str = ""
    """That line of the source."""
    error: str = ""
    """In the words of the compiler or the runtime."""
    rerun: bool = False
    """Whether it took a second run, with run-time checks, to find it."""

    @property
    def text(self) -> AnyText:
        place = {"file": self.file, "line": self.line}
        if self.rerun:
            where = msg("Run again with checks, it stops in {file}, line {line:d}.", **place)
        else:
            where = msg("It stopped in {file}, line {line:d}.", **place)
        return joined(where, self.error and f"({self.error})")


class Fault(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One fault, with the evidence for its report. Part of the replay format.

    Code decides by `status` and `cause`. Views show `text`. Scripts read its English in `what`,
    `advice` and `exit`.
    """

    status: Status
    what: str
    advice: str = ""
    exit: str = ""
    messages: FaultText | None = None
    cause: str = ""
    """A `Cause`. It is kept as text, so that a replay with a newer cause still opens."""
    arguments: dict[str, Argument] = field(default_factory=dict)
    """What the sentences were made from. They may quote the bot."""
    printed: str = ""
    """The start of what the bot had on stdout."""
    stderr: str = ""
    """The end of its log, which may reach back into earlier turns."""
    error_line: ErrorLine | None = None
    turn: int = 0
    """Filled in by the match."""

    @classmethod
    def of(cls, status: Status, text: FaultText, **evidence: Any) -> Self:
        what, advice, exit = str(text.what), str(text.advice), str(text.exit)
        return cls(status=status, what=what, advice=advice, exit=exit, messages=text, **evidence)

    @property
    def text(self) -> FaultText:
        return self.messages or FaultText(self.what, self.advice, self.exit)

    @property
    def detail(self) -> AnyText:
        where = self.error_line.text if self.error_line else ""
        return joined(self.text.what, where, self.text.advice)

    @property
    def detail_with_turn(self) -> AnyText:
        return msg("Turn {turn:d}: {detail}", turn=self.turn, detail=self.detail)

    def with_error_line(self, found: ErrorLine) -> Self:
        if self.cause != Cause.ERROR_EXIT or "game_without_files" in self.arguments:
            return replace(self, error_line=found)
        # Its advice, to look at stderr, is no longer needed.
        return replace(self, error_line=found, advice="", messages=replace(self.text, advice=""))

    def with_exit(self, exit: AnyText) -> Self:
        return replace(self, exit=str(exit), messages=replace(self.text, exit=exit))


class Forfeit(Exception):
    """Raised by a player in place of a move. A `doubtful` timeout may be the machine's doing."""

    def __init__(
        self, fault: Fault, seconds: float = 0.0, log: str = "", *, doubtful: bool = False
    ) -> None:
        super().__init__(fault.what)
        self.fault, self.seconds, self.log, self.doubtful = fault, seconds, log, doubtful
