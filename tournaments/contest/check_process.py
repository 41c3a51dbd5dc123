"""A process of its own for one piece of work on an entrant's program: a check, a try or a climb.

A stranger's file is unpacked, built and played there, so neither its size nor the load on a server
can disturb the other. The process ends with its owner.
"""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import psutil

from arena.errors import ArenaError, RefereeError, unexpected
from arena.messages import AnyText, msg
from arena.referees.process.workers import WorkerProcess, connection_to_parent
from arena.tournaments.contest.limits import CHECK_SECONDS

T = TypeVar("T")
_TICK_SECONDS = 0.5
_MAIN = f"from {__name__} import main; main()"


class CheckProcess:
    def __init__(self) -> None:
        self._pid = 0
        self.stopped = False
        try:
            self._process = WorkerProcess(_MAIN)
        except OSError as error:
            raise RefereeError(msg("Can't start a check: {why}.", why=error.strerror)) from error

    def run(self, work: Callable[[], Iterable[T]]) -> Iterator[T]:
        """What `work` yields there. It must be something that can be pickled.

        Raises TimeoutError after CHECK_SECONDS, and RefereeError if the machine failed.
        """
        line, seconds = self._process.connection, 0.0
        try:
            line.send(work)
            while seconds < CHECK_SECONDS:
                if not line.poll(_TICK_SECONDS):
                    # Ticks are counted, and no clock is read, so time spent suspended is free.
                    seconds += 0 if self._is_suspended() else _TICK_SECONDS
                elif (answer := line.recv()) is None:
                    return
                elif isinstance(answer, int):
                    self._pid = answer
                elif isinstance(answer, AnyText):
                    raise RefereeError(answer)
                else:
                    yield answer
        except (OSError, EOFError):
            ended = msg("The process that was checking it ended without a verdict.")
            raise RefereeError(ended) from None
        finally:
            self._process.kill()
            self._process.close()
        raise TimeoutError

    def stop(self) -> None:
        """Any thread may call this."""
        self.stopped = True
        self._process.kill()

    def _is_suspended(self) -> bool:
        with contextlib.suppress(psutil.Error):
            return self._pid != 0 and psutil.Process(self._pid).status() == psutil.STATUS_STOPPED
        return False


def main() -> None:
    """The process itself. It sends its pid, the results, and then None or why it failed."""
    with connection_to_parent() as line, contextlib.suppress(EOFError, ConnectionError):
        work = line.recv()
        line.send(os.getpid())
        try:
            for result in work():
                line.send(result)
            line.send(None)
        except ArenaError as error:
            line.send(error.text)
        except Exception as error:
            line.send(unexpected(error))
