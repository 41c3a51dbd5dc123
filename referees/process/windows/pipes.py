"""A program's stdin, stdout and stderr, as named pipes whose ends on arena's side never block."""

import _winapi
import contextlib
import math
import msvcrt
import os
from collections import deque

from arena.referees.process.process import CHUNK

_MOST_READS, _MOST_WRITES = 4, 8
_READ_ATTRIBUTES = 0x80


class _Pipe:
    def __init__(self, *, inbound: bool, buffer: int) -> None:
        name = new_name()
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


def new_name() -> str:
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
