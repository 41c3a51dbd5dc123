"""How a program ended."""

import contextlib
import signal
from typing import NamedTuple

from arena.messages import Message, msg

COMMAND_NOT_FOUND = 127
"""The exit code of a shell that can't find a command."""


class Exit(NamedTuple):
    code: int = 0
    signal: str = ""
    """The name of the signal that killed it, such as SIGSEGV, if one did."""

    @classmethod
    def of(cls, status: int) -> "Exit":
        """`status` is an exit code, or minus a signal's number, as in `subprocess`."""
        return cls(code=status) if status >= 0 else cls(signal=_signal_name(-status))

    @property
    def failed(self) -> bool:
        return bool(self.code or self.signal)

    @property
    def shell_signal(self) -> str:
        """The signal that this exit code stands for, if the program was started by a shell."""
        return _signal_name(self.code - 128) if 128 < self.code < 128 + signal.NSIG else ""

    @property
    def text(self) -> Message:
        if self.signal:
            return msg("signal {signal:s}", signal=self.signal)
        return msg("exit code {code:d}", code=self.code)


def _signal_name(number: int) -> str:
    with contextlib.suppress(ValueError):
        return signal.Signals(number).name
    return str(number)
