"""A running program on Windows: a job object and three pipes, timed by the wall clock."""

from arena.errors import RefereeError
from arena.messages import msg
from arena.referees.process.clock import Clock
from arena.referees.process.exit import Exit
from arena.referees.process.launch import Limits
from arena.referees.process.log import Log
from arena.referees.process.process import CHUNK, Process
from arena.referees.process.tree import MAX_PROCESSES, Activity
from arena.referees.process.windows.job import Job
from arena.referees.process.windows.pipes import Input, Output, is_signalled, wait_for_any

_STACK_OVERFLOW = 0xC00000FD
# The exit codes of unhandled exceptions, and the signals that C gives for them.
_SIGNALS = {
    0xC0000005: "SIGSEGV",
    _STACK_OVERFLOW: "SIGSEGV",
    0xC000001D: "SIGILL",
    0xC0000094: "SIGFPE",
    0xC0000095: "SIGFPE",
    0xC0000409: "SIGABRT",
}


class JobTree:
    sees_threads = False
    memory_interval = 0.02

    def __init__(self, job: Job) -> None:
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
        self, job: Job, stdin: Input, stdout: Output, stderr: Output, log: Log, limits: Limits
    ) -> None:
        super().__init__(JobTree(job), Clock(cpu=job.cpu), limits)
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
