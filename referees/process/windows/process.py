"""A running program on Windows: a job object and three pipes, timed by the wall clock."""

import _winapi
import contextlib
import math
import msvcrt
import os
from collections import deque

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.launch import Exit, Limits
from arena.referees.process.log import Log
from arena.referees.process.process import CHUNK, MAX_PROCESSES, Activity, Process
from arena.referees.process.wall_clock import WallClock
from arena.referees.process.windows.job import JobObject

_STACK_OVERFLOW = 0xC00000FD
_CONSOLE_CLOSED = 0xC000013A
"""Windows ends every process of a console with this, at Ctrl-Break or when its window closes."""
# The exit codes of unhandled exceptions, and the signals that C gives for them.
_SIGNALS = {
    0xC0000005: "SIGSEGV",
    _STACK_OVERFLOW: "SIGSEGV",
    0xC000001D: "SIGILL",
    0xC0000094: "SIGFPE",
    0xC0000095: "SIGFPE",
    0xC0000409: "SIGABRT",
}


_MOST_READS, _MOST_WRITES = 4, 8
_READ_ATTRIBUTES = 0x80


class _Pipe:
    """A named pipe to or from a program, whose end on arena's side never blocks."""

    def __init__(self, *, inbound: bool, buffer: int) -> None:
        name = new_pipe_name()
        mode = _winapi.FILE_FLAG_OVERLAPPED | _winapi.FILE_FLAG_FIRST_PIPE_INSTANCE
        mode |= _winapi.PIPE_ACCESS_INBOUND if inbound else _winapi.PIPE_ACCESS_DUPLEX
        self._handle = _winapi.CreateNamedPipe(
            name, mode, _winapi.PIPE_WAIT, 1, buffer, buffer, 0, 0
        )
        self.closed = False
        access = _winapi.GENERIC_WRITE | _READ_ATTRIBUTES if inbound else _winapi.GENERIC_READ
        theirs = _winapi.CreateFile(name, access, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
        self.theirs = msvcrt.open_osfhandle(theirs, 0)
        """The program's end, as a descriptor. The caller closes it once the program has started."""

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            _winapi.CloseHandle(self._handle)


class Output(_Pipe):
    """A read is always under way, and `events` has the handle that is signalled when it ends."""

    def __init__(self) -> None:
        super().__init__(inbound=True, buffer=CHUNK)
        self._reading: _winapi.Overlapped | None = None
        self._read_ahead()

    @property
    def events(self) -> list[int]:
        return [self._reading.event] if self._reading else []

    def take(self) -> bytes:
        """What has come, up to about a CHUNK, without waiting."""
        data = b""
        for _ in range(_MOST_READS):
            if len(data) >= CHUNK or not self._reading or not is_signalled(self._reading.event):
                break
            try:
                self._reading.GetOverlappedResult(True)
            except OSError:
                self.close()
                break
            data += self._reading.getbuffer() or b""
            self._read_ahead()
        return data

    def close(self) -> None:
        if self._reading:
            _cancel(self._reading)
        self._reading = None
        super().close()

    def _read_ahead(self) -> None:
        try:
            self._reading, _ = _winapi.ReadFile(self._handle, CHUNK, overlapped=True)
        except OSError:
            self.close()


class Input(_Pipe):
    """The pipe has no buffer, so a write ends only when the program has read it.

    That is how arena sees what is unread. Peeking at the program's end would block while the
    program waits on it.
    """

    def __init__(self) -> None:
        super().__init__(inbound=False, buffer=0)
        self._writes: deque[tuple[_winapi.Overlapped, int]] = deque()
        self._unsent = bytearray()
        self._is_first = True
        self.unread = 0
        self.broken = False
        """The program has closed its end. What it had not read stays counted in `unread`."""

    @property
    def events(self) -> list[int]:
        return [self._writes[0][0].event] if self._writes else []

    def write(self, data: bytes) -> None:
        self.unread += len(data)
        if not self.closed:
            self._unsent += data
            self.update()

    def update(self) -> None:
        """Note the writes that have ended, and begin more."""
        try:
            while self._writes and is_signalled(self._writes[0][0].event):
                writing, size = self._writes.popleft()
                writing.GetOverlappedResult(True)
                self.unread -= size
            while self._unsent and len(self._writes) < _MOST_WRITES:
                # The first byte goes alone, so that the program's first read shows, however short.
                piece = bytes(self._unsent[: 1 if self._is_first else CHUNK])
                self._is_first = False
                del self._unsent[: len(piece)]
                writing, _ = _winapi.WriteFile(self._handle, piece, overlapped=True)
                self._writes.append((writing, len(piece)))
        except OSError:
            self._break()

    def probe(self) -> None:
        """With no write under way, only this shows that the program has closed its end."""
        try:
            if not (self.closed or self._writes):
                _winapi.PeekNamedPipe(self._handle)
        except OSError:
            self._break()

    def close(self) -> None:
        self._unsent.clear()
        while self._writes:
            _cancel(self._writes.pop()[0])
        super().close()

    def _break(self) -> None:
        self.broken = True
        self.close()


class JobTree:
    sees_threads = False
    memory_interval = 0.02

    def __init__(self, job: JobObject) -> None:
        self._job = job
        self.pids = [job.process.pid]
        self.peak_mb = self.stack_mb = 0.0
        self.too_many_processes = self.turn_ended = False

    def scan(self) -> bool:
        self._job.scan()
        self.too_many_processes = len(self._job.members) > MAX_PROCESSES
        return False

    def measure_memory(self) -> None:
        self.scan()
        sizes = [member.memory() for member in self._job.members.values()]
        most = max([sum(size.resident for size in sizes), *(size.peak for size in sizes)])
        self.peak_mb = max(self.peak_mb, most / 2**20)

    def activity(self) -> Activity:
        return Activity.BUSY


class WindowsProcess(Process):
    def __init__(
        self, job: JobObject, stdin: Input, stdout: Output, stderr: Output, log: Log, limits: Limits
    ) -> None:
        super().__init__(JobTree(job), WallClock(job.cpu), limits)
        self._job, self._log = job, log
        self._stdin, self._stdout, self._stderr = stdin, stdout, stderr
        self._close_when_read = False

    @property
    def overflowed_stack(self) -> bool:
        return self._job.process.returncode == _STACK_OVERFLOW

    def read(self, seconds: float = 0.0) -> bytes:
        wait_for_any(self._events() + self._stdin.events, seconds)
        self._handle_all_but_stdout()
        output = self._stdout.take()
        self.closed_stdout = self._stdout.closed
        return output

    def feed(self, data: bytes) -> None:
        self._stdin.write(data)
        self._update_stdin()

    def wait_with(self, other: Process, seconds: float) -> None:
        assert isinstance(other, WindowsProcess)
        running = [process for process in (self, other) if process.exit is None]
        wait_for_any([event for p in running for event in p._events() + p._stdin.events], seconds)

    def has_events(self) -> bool:
        return any(map(is_signalled, self._events()))

    def unread(self) -> int:
        self._update_stdin()
        return self._stdin.unread

    def close_stdin(self) -> None:
        self._close_when_read = True
        self._update_stdin()

    def _set_paused(self, paused: bool) -> None:
        if paused:
            self._job.scan()
        for member in self._job.members.values():
            member.set_paused(paused)

    def _send(self, data: bytes) -> None:
        # A program that has left this much unread is sent no more, so that nothing piles up.
        if self.unread() < CHUNK:
            self.feed(data)

    def _sample(self, *, excuse_unread: bool = True) -> None:
        self._stdin.probe()
        self._update_stdin()
        super()._sample(excuse_unread=excuse_unread)

    def _handle_all_but_stdout(self) -> None:
        if self.exit is None and (code := self._job.process.poll()) is not None:
            if self._job.killed:  # Another thread closed the back end, so this is no crash.
                raise RefereeError(msg("A program was stopped, since arena is stopping."))
            if code == _CONSOLE_CLOSED:
                raise RefereeError(msg("A program was stopped, since its console was closed."))
            self.exit = Exit(signal=_SIGNALS[code]) if code in _SIGNALS else Exit(code)
            self.measure_memory()  # Its peak may have come and gone between two samples.
        if logged := self._stderr.take():
            self._log.add(logged)
        self._update_stdin()

    def _kill(self) -> None:
        self._job.close()
        for pipe in (self._stdin, self._stdout, self._stderr):
            pipe.close()

    def _events(self) -> list[int]:
        exits = [self._job.first.handle] if self.exit is None else []
        return self._stdout.events + self._stderr.events + exits

    def _update_stdin(self) -> None:
        self._stdin.update()
        self.closed_stdin = self._stdin.broken
        self.missed_input = self.closed_stdin and self._stdin.unread > 0
        if self._close_when_read and not self._stdin.unread:
            self._stdin.close()


def new_pipe_name() -> str:
    return rf"\\.\pipe\arena-{os.urandom(12).hex()}"


def is_signalled(handle: int) -> bool:
    return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_OBJECT_0


def wait_for_any(handles: list[int], seconds: float) -> None:
    if handles and seconds > 0:
        _winapi.WaitForMultipleObjects(handles, False, math.ceil(seconds * 1000))


def _cancel(operation: _winapi.Overlapped) -> None:
    """Windows uses an operation's memory until the cancelling has ended."""
    with contextlib.suppress(OSError):
        operation.cancel()
        operation.GetOverlappedResult(True)
