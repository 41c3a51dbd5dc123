"""How one run of a program went."""

from dataclasses import dataclass

from arena.messages import AnyText, msg
from arena.referees.process.exit import Exit
from arena.referees.process.launch import Unstartable
from arena.referees.records.faults import Status


@dataclass(frozen=True)
class Outcome:
    status: Status
    """`ok`, `timeout`, `memory` or `crash`."""
    exit: Exit | None
    """None if it had to be stopped, or never started."""
    stdout: bytes = b""
    """Its first megabyte."""
    stderr: str = ""
    """Its last 64 KB."""
    seconds: float = 0.0
    peak_mb: float = 0.0
    problem: AnyText = ""
    """Why it counts as a crash, if its exit doesn't say."""

    @property
    def ending(self) -> AnyText:
        """How a crash ended, in a few words."""
        return self.problem or (self.exit.text if self.exit else "")


def unstarted(error: Unstartable) -> Outcome:
    return Outcome(Status.CRASH, None, problem=msg("not started: {reason}", reason=error))
