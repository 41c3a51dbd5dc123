"""What a bot can do wrong. These are results: they never end a command."""

from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    OK = "ok"
    TIMEOUT = "timeout"
    STALLED = "stalled"
    CRASH = "crash"
    MEMORY = "memory"
    BAD_OUTPUT = "bad-output"
    ILLEGAL_MOVE = "illegal-move"


class Fault(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One fault, with the evidence for its report. Part of the replay format."""

    status: Status
    what: str
    """What happened, as a sentence. It holds no path and nothing from the log."""
    advice: str = ""
    """The likely cause and its cure, on the same terms."""
    printed: str = ""
    """The start of what the bot had on stdout."""
    exit: str = ""
    """How it ended, such as `exit code 1` or `signal SIGSEGV`."""
    stderr: str = ""
    """The end of its log, which may reach back into earlier turns."""
    turn: int = 0
    """Filled in by the match."""

    @property
    def detail(self) -> str:
        return f"{self.what} {self.advice}".strip()


class Forfeit(Exception):
    """Raised by a player in place of a move."""

    def __init__(self, fault: Fault, seconds: float = 0.0, log: str = "") -> None:
        super().__init__(fault.what)
        self.fault, self.seconds, self.log = fault, seconds, log
