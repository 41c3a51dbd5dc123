"""A program's stdin, stdout and stderr. Our ends never block."""

import fcntl
import os
import sys
import termios

from arena.referees.process.launch import Stdout
from arena.referees.process.process import CHUNK


class Pipes:
    """Only Linux has `Stdout.PACKETS`.

    With `share_stdin`, we keep a reading end too: the program may then close its own, as those
    that use input.txt do, and we can still see on any system how much it has read.
    """

    def __init__(self, stdout: Stdout, *, share_stdin: bool) -> None:
        self._open: set[int] = set()
        try:
            their_stdin, self.stdin = self._track(os.pipe())
            self.stdout, their_stdout = self._track(_open_stdout(stdout))
            self.stderr, their_stderr = self._track(os.pipe())
        except OSError:
            self.close()
            raise
        if stdout is Stdout.TERMINAL:
            import tty

            tty.setraw(their_stdout)
        for ours in (self.stdin, self.stdout, self.stderr):
            os.set_blocking(ours, False)
        self.theirs = (their_stdin, their_stdout, their_stderr)
        self.stdin_inode = os.fstat(self.stdin).st_ino
        self._measured_end = their_stdin if share_stdin else self.stdin

    def unread(self) -> int:
        """How many bytes of its input the program has not taken."""
        if self._measured_end not in self._open:
            return 0
        return _bytes_held(self._measured_end)

    def drain_stderr(self) -> str:
        try:
            return os.read(self.stderr, CHUNK).decode(errors="replace").strip()
        except BlockingIOError:
            return ""

    def close_theirs(self) -> None:
        for descriptor in self.theirs:
            if descriptor != self._measured_end:
                self.close_one(descriptor)

    def close_one(self, descriptor: int) -> None:
        if descriptor in self._open:
            self._open.remove(descriptor)
            os.close(descriptor)

    def close(self) -> None:
        for descriptor in list(self._open):
            self.close_one(descriptor)

    def _track(self, pair: tuple[int, int]) -> tuple[int, int]:
        self._open.update(pair)
        return pair


def _bytes_held(end: int) -> int:
    """On macOS, FIONREAD gives 0 for a pipe's writing end, but its size counts at either end."""
    if sys.platform == "darwin":
        return os.fstat(end).st_size
    else:  # noqa: RET505 - mypy skips only a branch
        return int.from_bytes(fcntl.ioctl(end, termios.FIONREAD, bytes(4)), sys.byteorder)


def _open_stdout(kind: Stdout) -> tuple[int, int]:
    if sys.platform == "linux" and kind is Stdout.PACKETS:
        return os.pipe2(os.O_DIRECT | os.O_CLOEXEC)
    return os.openpty() if kind is Stdout.TERMINAL else os.pipe()
