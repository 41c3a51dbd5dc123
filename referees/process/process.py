"""A running program: talking to it without ever blocking, and watching it meanwhile.

A quick turn costs a few system calls. /proc is read only as time passes: after a millisecond of
one move and then at widening gaps, or once in a while during a run of quick ones.
"""

import contextlib
import os
import select
import signal
import time
from time import perf_counter
from typing import TYPE_CHECKING

from arena.errors import RefereeError
from arena.referees.process.linux.clock import FairClock, WallClock
from arena.referees.process.linux.thread_states import Activity
from arena.referees.process.linux.tree import Tree
from arena.referees.process.log import Log
from arena.referees.process.posix.keeper_pool import Keeper
from arena.referees.process.posix.pipes import CHUNK, Pipes

if TYPE_CHECKING:
    from arena.referees.process.posix.psutil_tree import PortableTree

_FIRST_LOOK, _WIDEST_GAP = 0.001, 0.016
_WEIGH_EVERY, _PORTABLE_WEIGH_EVERY = 0.01, 0.1
_QUICK_TURNS_RESPITE = 0.04
_PORTABLE_SETTLING = 0.002
_SETTLING_WALL = 0.5
_PIPE_PAGE = 4096
# Plain numbers, since an enum costs more than the call that it is passed to.
_STOP, _CONTINUE = int(signal.SIGSTOP), int(signal.SIGCONT)


class Process:
    def __init__(
        self,
        keeper: Keeper,
        pipes: Pipes,
        tree: "Tree | PortableTree",
        clock: FairClock | WallClock,
        log: Log,
        memory_mb: int | None,
        init: int,
    ) -> None:
        """`init` is the pid of the sandbox's first process, or 0 outside one."""
        self._keeper, self._pipes, self._tree, self._clock = keeper, pipes, tree, clock
        self._log, self._memory_mb, self._init = log, memory_mb, init
        self._poller = select.poll()
        for source in (pipes.stdout, pipes.stderr, keeper.fileno()):
            self._poller.register(source, select.POLLIN)
        self._poller.register(pipes.stdin, 0)  # tells only of the other end's closing
        self._only_output = [(pipes.stdout, select.POLLIN)]
        self._unsent = b""
        self._stdin_open = True
        self._close_when_sent = False
        self._paused = self._init_paused = self._killed = False
        self._began = self._look_due = self._weigh_due = self._looked = 0.0
        self._gap = _FIRST_LOOK

        self.pid = tree.pids[0] if tree.pids else 0
        self.code: int | None = None
        """Its exit code, or minus the signal that killed it."""
        self.ended = False
        """It has exited, and all that it printed has been returned."""
        self.deaf = self.mute = False
        """It has closed its stdin; its stdout."""
        self.missed_input = False
        """It is deaf, and didn't read all that it was sent."""
        self.asleep = False
        """At the last look, no thread wanted a core."""
        self.over_memory = False
        self.slow = False
        """This turn has lasted long enough to be looked at."""
        self.waited = 0.0
        """How long we have watched this turn, without the times that we weren't running."""
        self.spent = clock.read
        """The seconds charged so far for this turn."""
        self.cpu = clock.cpu
        self.transparent = keeper.linux
        """Whether `activity` can tell anything."""

    def begin(self, data: bytes) -> None:
        """Send input, wake the program, and start its clock."""
        # A program that has left a pipeful unread gets no more, so that nothing piles up.
        if self._stdin_open and not self._unsent:
            self._write(data)
        elif self.deaf:
            self.missed_input = True
        self._began = self._looked = now = perf_counter()
        self._gap, self._look_due = _FIRST_LOOK, now + _FIRST_LOOK
        self.slow = self.asleep = False
        self.waited = 0.0
        self._clock.start(now)
        self.set_paused(False)

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            for target in self._tree.targets:
                try:  # noqa: SIM105 - runs twice every turn
                    os.kill(target, _STOP if paused else _CONTINUE)
                except (ProcessLookupError, PermissionError):
                    pass

    def close_stdin(self) -> None:
        """Let the program see the end of its input, once it has been sent all of it."""
        self._close_when_sent = True
        if self._stdin_open and not self._unsent:
            self._stdin_open = False
            self._poller.unregister(self._pipes.stdin)
            self._pipes.close_one(self._pipes.stdin)

    def pending(self) -> bytes:
        """What it has already printed."""
        events = self._poller.poll(0)
        return self._handle(events) if events else b""

    def has_news(self) -> bool:
        """Whether it has printed, logged or exited since we last read."""
        return bool(self._poller.poll(0))

    def exits_within(self, seconds: float) -> bool:
        """Wait for its exit, leaving its stdout unread. The time is on its clock."""
        until, give_up = self.spent() + seconds, perf_counter() + 50 * seconds
        while self.code is None and self.spent() < until and perf_counter() < give_up:
            events = self._poller.poll(0)
            self._handle([event for event in events if event[0] != self._pipes.stdout])
            self._look(heed_news=False)
            time.sleep(_FIRST_LOOK)
        return self.code is not None

    def wait(self) -> bytes:
        """The next of what it prints, or nothing after a few milliseconds or at its end."""
        exited = self.code is not None
        patience = 0.0 if exited else (self._look_due - perf_counter()) * 1000
        if output := self._handle(self._poller.poll(patience if patience > 0 else 0)):
            return output
        self.ended = exited
        self.keep_watch()
        return b""

    def exchange(self, data: bytes) -> bytes:
        """`begin` and the first `wait` in one, which is all that a quick turn needs."""
        self.begin(data)
        events = self._poller.poll(_FIRST_LOOK * 1000 if self.code is None else 0)
        if events == self._only_output:
            return self._read(self._pipes.stdout)
        return self._handle(events)

    def keep_watch(self) -> None:
        """Look at it, if that is due. `wait` does so only while it prints nothing."""
        if perf_counter() >= self._look_due:
            self._look()

    def finish(self, pause: bool) -> None:
        """End its turn."""
        if self.slow or self._began >= self._weigh_due + _QUICK_TURNS_RESPITE:
            self._tree.scan()
            if self.slow and self.transparent:
                self._weigh_due = 0.0  # or which turn went over the limit would be left to chance
            self._weigh_if_due()
        if self._init and pause and not (self.slow or self._init_paused):
            self._pause_init(True)
        self.set_paused(pause)

    def settle(self, most: float) -> bytes:
        """Let it run until it waits for input or exits, for `most` seconds on its clock.

        Returns what it printed meanwhile, up to a pipeful.
        """
        output = b""
        self._clock.excuse()
        until = self.spent() + (most if self._keeper.linux else min(most, _PORTABLE_SETTLING))
        give_up = perf_counter() + _SETTLING_WALL
        while True:
            settled = self.code is not None or self.activity() > Activity.BUSY
            output += self.pending()
            if settled:  # no look now: it is waiting for us, and that isn't sleep
                return output
            self.keep_watch()
            if self.spent() >= until or perf_counter() >= give_up or len(output) >= CHUNK:
                return output
            time.sleep(0.00005)

    def activity(self) -> Activity:
        """What it waits for. With input left to read, it counts as busy."""
        if not self._tree.scan() or self._unsent or self._pipes.unread():
            return Activity.BUSY
        return self._tree.activity(self._pipes.stdin_inode)

    def unread(self) -> int:
        return self._pipes.unread() + len(self._unsent)

    def weigh(self) -> float:
        """The most memory that it has used, in MB."""
        if not self._killed:  # its pids may be someone else's by now
            self._tree.weigh()
        self._judge_memory()
        return self._tree.peak_mb

    def describe_exit(self) -> str:
        if self.code is None:
            return ""
        if self.code >= 0:
            return f"exit code {self.code}"
        with contextlib.suppress(ValueError):
            return f"signal {signal.Signals(-self.code).name}"
        return f"signal {-self.code}"

    def kill(self) -> None:
        self._killed = True
        try:
            if not self._keeper.linux or not self._keeper.alive():
                self._tree.kill()
            self._keeper.clear()
        except RefereeError:
            self._tree.kill()
        finally:
            self._pipes.close()

    def _pause_init(self, paused: bool) -> None:
        """Every pause of the program would wake its init, so that rests while turns are quick.

        It is needed to report an exit, but a turn that waits for one is soon slow.
        """
        self._init_paused = paused
        if self.code is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._init, _STOP if paused else _CONTINUE)

    def _write(self, data: bytes) -> None:
        try:
            rest = data[os.write(self._pipes.stdin, data) :]
        except BlockingIOError:
            rest = data
        except BrokenPipeError:
            self._lose_stdin(missed=True)
            return
        if rest or self._unsent:
            self._unsent = rest
            self._poller.modify(self._pipes.stdin, select.POLLOUT if rest else 0)
            self._clock.excuse()
            if self._close_when_sent:
                self.close_stdin()

    def _lose_stdin(self, *, missed: bool) -> None:
        self.deaf, self.missed_input, self._unsent = True, missed, b""
        self.close_stdin()

    def _handle(self, events: list[tuple[int, int]]) -> bytes:
        output, pipes = b"", self._pipes
        for source, event in events:
            if source == pipes.stdout:
                output = self._read(source)
            elif source == pipes.stderr:
                self._log.add(self._read(source))
            elif source != pipes.stdin:
                self._note_exit()
            elif event & (select.POLLERR | select.POLLHUP):
                self._lose_stdin(missed=self.unread() > 0)
            else:
                self._write(self._unsent)
        return output

    def _read(self, source: int) -> bytes:
        try:
            data = os.read(source, CHUNK)
        except BlockingIOError:
            return b""
        except OSError:  # how a pseudo-terminal says that it has been closed
            data = b""
        if not data:
            self._poller.unregister(source)
            self.mute |= source == self._pipes.stdout
        elif len(data) >= _PIPE_PAGE - 1:
            self._clock.excuse()
        return data

    def _note_exit(self) -> None:
        _, code, cpu, peak_kb = self._keeper.receive()
        self._tree.peak_mb = max(self._tree.peak_mb, peak_kb / 1024)
        self._judge_memory()
        if self._init:
            # bubblewrap reports a signal as a shell does, and its CPU time includes its own work.
            self.code = 128 - code if 128 < code < 128 + signal.NSIG else code
            if code < 0:
                raise RefereeError("A program's sandbox was killed from outside.")
            return
        self.code = code
        self._clock.correct(cpu)

    def _look(self, *, heed_news: bool = True) -> None:
        if self._init_paused:
            self._pause_init(False)
        now = perf_counter()
        # If it has printed or exited since the last poll, then it is waiting for us.
        idle = self._tree.scan() and self.code is None
        self.asleep = idle and not (heed_news and self.has_news())
        self._clock.observe(now, self.asleep, self._gap)
        self._weigh_if_due()
        self.slow = True
        self.waited += min(now - self._looked, 10 * _WIDEST_GAP)
        self._gap = min(_WIDEST_GAP, max(_FIRST_LOOK, (now - self._began) / 8))
        self._looked, self._look_due = now, now + self._gap

    def _weigh_if_due(self) -> None:
        if (now := perf_counter()) >= self._weigh_due:
            self.weigh()
            self._weigh_due = now + (_WEIGH_EVERY if self._keeper.linux else _PORTABLE_WEIGH_EVERY)

    def _judge_memory(self) -> None:
        too_big = self._memory_mb is not None and self._tree.peak_mb > self._memory_mb
        self.over_memory = too_big or self._tree.crowded


def starved(process: Process, allowance: float) -> bool:
    """The last resort against a program that neither computes nor sleeps, as on a hung disk."""
    return process.waited > 60 + 30 * allowance
