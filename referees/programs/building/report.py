"""How a build went, as the cache keeps it."""

from msgspec import Struct

from arena.messages import AnyText, Message, joined
from arena.referees.programs.building.complaints import shortened


class Report(Struct, frozen=True, kw_only=True):
    failure: AnyText = ""
    """The compiler's words, if it didn't build."""
    remarks: tuple[Message, ...] = ()
    """Advice on a failure, or else hints on what may go wrong when it runs."""
    dialect: str = ""
    target: str = ""
    """The dialect's own way to be started, if it has one."""
    reads: tuple[str, ...] = ()


class CompilerRun(Struct, frozen=True):
    built: bool
    output: str
    ending: AnyText
    """How its process ended, such as with which exit code."""

    @property
    def complaint(self) -> AnyText:
        return joined(self.ending, shortened(self.output), by=".\n")
