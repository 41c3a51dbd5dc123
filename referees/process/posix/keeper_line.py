"""arena's end of the socket to a keeper, whose own code is in `keeper.py`."""

import os
import socket
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.posix import keeper as keeper_script


class KeeperLine(ABC):
    pid: int

    def __init__(self, line: socket.socket, adopts_orphans: bool) -> None:
        self._socket = line
        self.adopts_orphans = adopts_orphans
        """Only Linux allows that. Otherwise it can kill only the program's process group."""
        self._in_step = True
        """False once a message was cut off, or a wait for one was interrupted."""
        self._clears_asked = 0
        self.is_clear = True
        """Whether nothing that it started is still running, or all of that is being killed."""

    def fileno(self) -> int:
        """Readable when the program has exited."""
        return self._socket.fileno()

    def start(
        self,
        argv: Sequence[str],
        env: Mapping[str, str],
        cwd: str,
        fds: Mapping[int, int],
        rlimits: Mapping[int, int] = {},
        *,
        confined: bool = False,
    ) -> None:
        """Ask for a program to be started. `started` gives the answer.

        `fds` maps each descriptor number in the program to one of our descriptors. `rlimits` maps
        each of `resource`'s limits to its value.
        """
        details = (list(argv), dict(env), cwd, list(fds), dict(rlimits), confined)
        self.is_clear = False
        self._send(("start", *details), list(fds.values()))

    def started(self) -> int:
        """The program's pid. Raises OSError if it could not be started."""
        self._await_clears()
        verb, number = self._receive()
        if verb == "failed":
            raise OSError(number, os.strerror(number))
        return int(number)

    def exit_report(self) -> tuple[int, float, int]:
        """The program's status as in `subprocess`, its CPU seconds, and its peak in KB if known."""
        _, status, cpu, peak_kb, self.is_clear = self._receive()
        return status, cpu, peak_kb

    def clear(self) -> None:
        """Kill the program and all that it started."""
        if not self._in_step:
            self.close()
        elif not self.is_clear:
            self.clear_later()
            self._await_clears()

    def clear_later(self) -> None:
        """As `clear`, without waiting. The keeper starts nothing else until it has finished."""
        if self._in_step and not self.is_clear:
            self._send(("clear",))
            self._clears_asked, self.is_clear = self._clears_asked + 1, True

    def hang_up(self) -> None:
        self._in_step = False
        self._socket.close()

    def alive(self) -> bool:
        return self._in_step

    @abstractmethod
    def close(self) -> None:
        """End the keeper, and wait until its programs are gone."""

    def _await_clears(self) -> None:
        while self._clears_asked:
            self._clears_asked -= self._receive()[0] == "cleared"

    def _receive(self) -> tuple[Any, ...]:
        self._in_step = False
        try:
            message, _ = keeper_script.receive(self._socket)
        except (EOFError, OSError) as error:
            raise _lost() from error
        self._in_step = True
        return message

    def _send(self, message: tuple[Any, ...], fds: Sequence[int] = ()) -> None:
        self._in_step = False
        try:
            keeper_script.send(self._socket, message, fds)
        except OSError as error:
            raise _lost() from error
        self._in_step = True


def _lost() -> RefereeError:
    return RefereeError(msg("The process that watches over a program was killed."))
