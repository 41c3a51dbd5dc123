"""A running program on a POSIX system: one `poll` watches its pipes and its keeper."""

import fcntl
import os
import select
import signal
import sys
import termios
from collections.abc import Collection
from typing import Protocol

from arena.errors import RefereeError
from arena.referees.process.launch import Exit, Limits, Stdout
from arena.referees.process.log import Log
from arena.referees.process.posix.keepers import KeeperConnection
from arena.referees.process.process import CHUNK, Clock, Process, Tree

# Plain numbers, since passing an enum costs more than the system call.
STOP, CONTINUE = int(signal.SIGSTOP), int(signal.SIGCONT)
_PIPE_PAGE = 4096


class Pipes:
    """A program's stdin, stdout and stderr. Our ends never block. Only Linux has `Stdout.PACKETS`.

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


class PosixTree(Tree, Protocol):
    targets: Collection[int]
    """What to signal to reach the whole tree, as `os.kill` takes them: mostly process groups."""

    def kill(self) -> None:
        """Kill the processes that it has seen, without the keeper's help."""


class PosixProcess(Process):
    _tree: PosixTree

    def __init__(
        self,
        keeper: KeeperConnection,
        pipes: Pipes,
        tree: PosixTree,
        clock: Clock,
        log: Log,
        limits: Limits,
    ) -> None:
        super().__init__(tree, clock, limits)
        self._keeper, self._pipes, self._log = keeper, pipes, log
        self._poller = select.poll()
        for source in (pipes.stdout, pipes.stderr, keeper.fileno()):
            self._poller.register(source, select.POLLIN)
        self._poller.register(pipes.stdin, 0)  # Linux reports a closed other end even so.
        self._only_stdout = [(pipes.stdout, select.POLLIN)]
        self._unsent = b""
        self._stdin_open = True
        self._close_when_sent = False

    def read(self, seconds: float = 0.0) -> bytes:
        events = self._poller.poll(seconds * 1000)
        if events == self._only_stdout:
            return self._read(self._pipes.stdout)
        return self._handle(events) if events else b""

    def feed(self, data: bytes) -> None:
        if self._unsent:
            self._unsent += data
        else:
            self._send(data)

    def wait_with(self, other: Process, seconds: float) -> None:
        assert isinstance(other, PosixProcess)
        poller = select.poll()
        for process in (self, other):
            if process.exit is None:
                poller.register(process._keeper.fileno(), select.POLLIN)
                if not process.closed_stdout:
                    poller.register(process._pipes.stdout, select.POLLIN)
                if process._unsent:
                    poller.register(process._pipes.stdin, select.POLLOUT)
        poller.poll(seconds * 1000)

    def has_events(self) -> bool:
        return bool(self._poller.poll(0))

    def unread(self) -> int:
        return self._pipes.unread() + len(self._unsent)

    def close_stdin(self) -> None:
        self._close_when_sent = True
        if self._stdin_open and not self._unsent:
            self._stdin_open = False
            self._poller.unregister(self._pipes.stdin)
            self._pipes.close_one(self._pipes.stdin)

    def _set_paused(self, paused: bool) -> None:
        for target in self._tree.targets:
            try:  # noqa: SIM105 - runs twice every turn
                os.kill(target, STOP if paused else CONTINUE)
            except (ProcessLookupError, PermissionError):
                pass

    def _send(self, data: bytes) -> None:
        # A program that has left a full pipe unread is sent no more, so that nothing piles up.
        if self._unsent or not self._stdin_open:
            self.missed_input |= self.closed_stdin
            return
        try:
            sent = os.write(self._pipes.stdin, data)
        except BlockingIOError:
            sent = 0
        except BrokenPipeError:
            self._note_closed_stdin(missed=True)
            return
        if sent < len(data):
            self._unsent = data[sent:]
            self._poller.modify(self._pipes.stdin, select.POLLOUT)
            self._clock.excuse()

    def _send_more(self) -> None:
        rest, self._unsent = self._unsent, b""
        self._poller.modify(self._pipes.stdin, 0)
        self._clock.excuse()
        self._send(rest)
        if self._close_when_sent:
            self.close_stdin()

    def _handle_all_but_stdout(self) -> None:
        self._handle([event for event in self._poller.poll(0) if event[0] != self._pipes.stdout])

    def _kill(self) -> None:
        try:
            if not (self._keeper.adopts_orphans and self._keeper.alive()):
                self._tree.kill()
            self._keeper.clear()
        except RefereeError:
            self._tree.kill()
        finally:
            self._pipes.close()

    def _handle(self, events: list[tuple[int, int]]) -> bytes:
        output, pipes = b"", self._pipes
        for source, event in events:
            if source == pipes.stdout:
                output = self._read(source)
            elif source == pipes.stderr:
                self._log.add(self._read(source))
            elif source != pipes.stdin:
                status, cpu, peak_kb = self._keeper.exit_report()
                self._tree.peak_mb = max(self._tree.peak_mb, peak_kb / 1024)
                self._judge_memory()
                self._note_exit(Exit.of(status), cpu)
            elif event & (select.POLLERR | select.POLLHUP):
                self._note_closed_stdin(missed=self.unread() > 0)
            else:
                self._send_more()
        return output

    def _read(self, source: int) -> bytes:
        try:
            data = os.read(source, CHUNK)
        except BlockingIOError:
            return b""
        except OSError:  # A pseudo-terminal reports its closing as an error.
            data = b""
        if not data:
            self._poller.unregister(source)
            self.closed_stdout |= source == self._pipes.stdout
        elif len(data) >= _PIPE_PAGE - 1:  # The pipe may have been full.
            self._clock.excuse()
        return data

    def _note_closed_stdin(self, *, missed: bool) -> None:
        self.closed_stdin, self.missed_input, self._unsent = True, missed, b""
        self.close_stdin()

    def _note_exit(self, exit: Exit, cpu: float) -> None:
        self.exit = exit
        self._clock.correct(cpu)


class PortableProcess(PosixProcess):
    """macOS reports nothing for an empty mask, so each sample asks whether stdin is still read."""

    def _sample(self, *, excuse_unread: bool = True) -> None:
        if self._stdin_open:
            probe = select.poll()
            probe.register(self._pipes.stdin, select.POLLOUT)
            if any(event & (select.POLLERR | select.POLLHUP) for _, event in probe.poll(0)):
                self._note_closed_stdin(missed=self.unread() > 0)
        super()._sample(excuse_unread=excuse_unread)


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
