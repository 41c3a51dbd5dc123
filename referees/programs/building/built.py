"""A program that is ready to start."""

from msgspec import Struct

from arena.messages import AnyText
from arena.referees.process.launch import Launch


class Built(Struct, frozen=True, kw_only=True):
    """Plain data, so that it can be sent to a worker. Later edits to the source don't touch it."""

    name: str
    spec: str
    """What to type as BOT, from any folder, to get this program again."""
    digest: str
    """A hash of its files and of how it is run, but not of where it lies or what it is called."""
    launch: Launch
    flush_line: str = ""
    """The line that flushes stdout in its language, if that is known."""
    log_line: str = ""
    """A line that writes to stderr in its language, if that is known."""
    warnings: tuple[AnyText, ...] = ()
    reads_legal_moves: bool = False
    """Whether it is the `random` of any game, which is sent those in place of a position."""
    dialect: str = ""
    """The dialect that it was built as, such as Delphi, unless that is its language's usual one."""
    hints: tuple[AnyText, ...] = ()
    """Sentences on flaws in the source, to show with a crash or a wrong answer."""
