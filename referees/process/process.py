"""A running program: arena talks to it without ever blocking, and watches it meanwhile.

A turn starts with `begin`, which sends input, resumes the program and starts its clock. The caller
then calls `wait` in a loop, and between calls decides whether to go on: `wait` returns within a few
milliseconds, with or without output. `finish` ends the turn and pauses the program.

Watching costs far more than a quick turn does, so it is done only as time passes. A turn that has
lasted a millisecond is *slow*. From then on the program is *sampled* at widening intervals: does it
sleep, and how much memory does it use? In a run of quick turns, memory is measured now and then.

Pausing costs as much as a quick turn too. So in a run of quick rounds, `finish` can leave a program
running and add it to the game's `LeftRunning`, which the caller pauses once a turn is slow. The
fair clock charges what it computes meanwhile to its next turn. A program that is seen to compute
out of turn is always paused from then on.

| State    | Seen as                     | Leads to                                              |
|----------|-----------------------------|-------------------------------------------------------|
| Running  | `exit` is None              | Paused, by `finish`; exited, by itself                |
| Paused   | The same                    | Running, by `begin`                                   |
| Exited   | `exit` is set               | Ended, once `wait` has returned all its output        |
| Ended    | `ended`                     | Nothing                                               |

`kill` may be called in any state. This class holds what is the same on every system. A back end's
subclass moves the bytes and sends the signals, and supplies the `Tree` and the `Clock`.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum, auto
from time import perf_counter
from typing import Protocol

from arena.referees.process.launch import Exit, Limits

CHUNK = 65536
"""The most that is read at once, which is what a pipe holds."""
QUICK_TURN = 0.001

_WIDEST_INTERVAL = 0.016
_MEMORY_DELAY_IN_QUICK_TURNS = 0.04
_PONDERING = 0.0002
"""More CPU time than a program needs to get from its answer back to reading."""
_BLIND_SETTLING = 0.002
"""How long `settle` waits where it can't see whether the program has finished."""
_LONGEST_SETTLING = 0.5
_HELD_UP = 0.05


MAX_PROCESSES = 256
"""More than this count as too much memory: a fork bomb uses the kernel's memory, not its own."""
MAX_THREADS = 2048
"""Threads use up the machine's process numbers too."""


TimeSource = Callable[[], float]


class Activity(IntEnum):
    """What a program waits for, in rising order of certainty that only input would wake it."""

    BUSY = auto()
    """It computes or sleeps, or we can't tell."""
    LISTENING = auto()
    """A thread waits for input, but a timer will wake another."""
    WAITING = auto()
    """It waits for events, with no timer set. Node does so when it wants input."""
    STUCK = auto()
    """It is reading stdin, and nothing else can wake it."""


class Tree(Protocol):
    """What a back end can tell about a program and the processes that it has started."""

    sees_threads: bool
    """Whether it can tell that a program sleeps, and what for. If not, it always seems busy."""
    memory_interval: float
    """The seconds between two measurements of memory, which differ in cost."""
    peak_mb: float
    stack_mb: float
    """The largest stack that a main thread has been seen to have, or 0 if that can't be seen."""
    too_many_processes: bool
    turn_ended: bool
    """Set when a turn ends. The CPU time that the next scan finds is charged to no later turn."""

    @property
    def pids(self) -> list[int]:
        """The program's own comes first."""

    def scan(self) -> bool:
        """Look for new processes. Returns whether the program sleeps: no thread wants a core."""

    def measure_memory(self) -> None:
        """Bring `peak_mb` and `stack_mb` up to date."""

    def activity(self) -> Activity:
        """What the threads of the last scan wait for."""


class Clock(ABC):
    """Charges a program for its turns: Linux's `FairClock`, and elsewhere the `WallClock`."""

    is_fair = False
    """Whether it charges a program's own work alone, whenever that is done."""

    @abstractmethod
    def start(self, now: float) -> None:
        """Begin a turn."""

    @abstractmethod
    def read(self) -> float:
        """The seconds charged so far for this turn."""

    @abstractmethod
    def slept(self) -> float:
        """The part of this turn's charge in which the program wasn't computing."""

    @abstractmethod
    def observe(self, now: float, asleep: bool, planned: float) -> None:
        """Take in one sample, which was meant to come `planned` seconds after the last."""

    def cpu(self) -> float:
        """All the CPU time that the program had used at the last reading, if that is known."""
        return 0.0

    def uncharged(self) -> float:
        """The CPU time used since the last `read`, which the next one will charge."""
        return 0.0

    def may_have_starved(self, allowance: float) -> bool:
        """Whether a charge over the allowance could be time spent waiting for a core."""
        return False

    def excuse(self) -> None:  # noqa: B027 - only the fair clock needs it
        """Since the last sample the program may have been waiting for arena, as on a full pipe."""

    def correct(self, cpu: float) -> None:  # noqa: B027 - likewise
        """Take the total CPU time that the system reported when the program exited."""


class Process(ABC):
    def __init__(self, tree: Tree, clock: Clock, limits: Limits) -> None:
        self._tree, self._clock, self._limits = tree, clock, limits
        self._began = self._sampled = self._sample_due = self._memory_due = self._scan_due = 0.0
        self._interval = QUICK_TURN
        self._killed = self._paused = self._quick_round = False
        self._may_run_on = clock.is_fair

        self.pid = tree.pids[0] if tree.pids else 0
        self.sees_threads = tree.sees_threads
        self.spent = clock.read
        """The seconds charged so far for this turn."""
        self.slept = clock.slept
        """The part of `spent` in which it wasn't computing."""
        self.cpu = clock.cpu
        self.exit: Exit | None = None
        self.ended = False
        self.closed_stdin = self.closed_stdout = False
        self.missed_input = False
        """It closed its stdin without reading all that it was sent."""
        self.over_memory = False
        """It has too much memory, too many processes, or more files than `over_quota` allows."""
        self.over_quota: Callable[[], bool] = lambda: False
        self.runs_on = False
        """Its last turn left it running."""
        self.slow = False
        self._held_up_at = 0.0
        self.asleep = False
        """At the last sample, no thread wanted a core."""
        self.waited = 0.0
        """The wall time of this turn, less any long stretch in which arena itself didn't run."""

    def begin(self, data: bytes) -> None:
        """Send input, resume the program, and start its clock."""
        now = perf_counter()
        self._quick_round = now < self._began + QUICK_TURN
        if self.runs_on and not self._quick_round:
            self._look_for_pondering()
            now = perf_counter()
        self.runs_on = False
        self._send(data)
        self._began = self._sampled = now
        self._sample_due = now + QUICK_TURN
        if self.slow:  # Only a sample changes these.
            self.slow = self.asleep = False
            self._interval, self.waited = QUICK_TURN, 0.0
        self._clock.start(now)
        if self._paused:
            self.set_paused(False)

    def wait(self) -> bytes:
        """Its next output, or nothing after a few milliseconds or at its end."""
        exited = self.exit is not None
        if output := self.read(0.0 if exited else max(0.0, self._sample_due - perf_counter())):
            return output
        self.ended = exited
        self.sample_if_due()
        return b""

    def finish(self, pause: bool, left_running: "LeftRunning | None" = None) -> None:
        """End its turn. Given `left_running`, a quick program joins that instead of pausing."""
        self._tree.turn_ended = True
        if self.slow or self._began >= self._scan_due:
            self._tree.scan()
            # Measuring after every slow turn ties a memory fault to the turn that caused it.
            if self.slow and self.sees_threads:
                self._memory_due = 0.0
            self._measure_memory_if_due()
        if not pause:
            return
        if left_running is not None and self._quick_round and self._may_run_on and not self.slow:
            self.runs_on = True
            left_running.add(self)
        else:
            self._pause()

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            self._set_paused(paused)

    def pause_late(self) -> None:
        """Pause it, if its last turn left it running."""
        if self.runs_on:
            self.runs_on = False
            self._look_for_pondering()
            self._pause()

    def settle(self, most: float) -> bytes:
        """Let it run until it waits for input or exits, for at most `most` seconds on its clock.

        Returns what it printed meanwhile, up to about a CHUNK.
        """
        output = b""
        self._clock.excuse()
        until = self.spent() + (most if self.sees_threads else min(most, _BLIND_SETTLING))
        give_up = perf_counter() + _LONGEST_SETTLING
        while True:
            settled = self.exit is not None or self.activity() > Activity.BUSY
            output += self.read()
            if settled:  # A sample now would charge its wait for input as sleep.
                return output
            self.sample_if_due()
            if self.spent() >= until:
                self._may_run_on = False  # It goes on working after its answer.
                return output
            if perf_counter() >= give_up or len(output) >= CHUNK:
                return output
            time.sleep(0.00005)

    def exits_within(self, seconds: float) -> bool:
        """Wait for its exit, leaving its stdout unread. The time is on its clock."""
        until, give_up = self.spent() + seconds, perf_counter() + 50 * seconds
        while self.exit is None and self.spent() < until and perf_counter() < give_up:
            self._handle_all_but_stdout()
            self._sample(excuse_unread=False)
            time.sleep(QUICK_TURN)
        return self.exit is not None

    def sample_if_due(self) -> None:
        """`wait` calls this only when there is no output, so a caller's loop must call it too."""
        if perf_counter() >= self._sample_due:
            self._sample()

    def overran(self, allowance: float, seconds: float | None = None) -> bool:
        """Whether the turn's time, or `seconds` if given, is over the allowance.

        The wall clock is the last resort against a program that is charged nothing while it
        waits, as on a hung disk.
        """
        charged = self.spent() if seconds is None else seconds
        return charged > allowance or self.waited > 60 + 30 * allowance

    def activity(self) -> Activity:
        """What it waits for. With input left to read, it counts as busy."""
        if not self._tree.scan() or self.unread():
            return Activity.BUSY
        return self._tree.activity()

    def measure_memory(self) -> float:
        """The most memory that it has used, in MB."""
        if not self._killed:  # Its pids may belong to other processes by now.
            self._tree.measure_memory()
        self._judge_memory()
        return self._tree.peak_mb

    def may_have_starved(self, allowance: float) -> bool:
        return self._clock.may_have_starved(allowance)

    @property
    def was_held_up(self) -> bool:
        """Whether arena itself stood still in this turn, as when the machine is suspended."""
        return self._held_up_at > self._began

    @property
    def stack_mb(self) -> float:
        return self._tree.stack_mb

    @property
    def overflowed_stack(self) -> bool:
        """Whether a bad address or its memory limit stopped it because its stack was full.

        The stack is only sampled, but the kernel keeps the peak of memory, stacks included.
        """
        bad_address = self.exit and (self.exit.signal or self.exit.shell_signal) == "SIGSEGV"
        limit = self._limits.stack_mb
        if bad_address and self._tree.peak_mb >= 0.98 * limit:
            return True
        return bool(bad_address or self.over_memory) and self.stack_mb > 0.75 * limit

    def kill(self) -> None:
        """Kill it and all that it started."""
        self._killed, self.runs_on = True, False
        self._kill()

    @abstractmethod
    def read(self, seconds: float = 0.0) -> bytes:
        """Wait this long at most for any event, and return what came on stdout.

        It also moves stderr to the log, sends more input, and notes an exit or a closed pipe.
        """

    @abstractmethod
    def feed(self, data: bytes) -> None:
        """Add to its input within a turn. The caller keeps `unread` from growing without end."""

    @abstractmethod
    def wait_with(self, other: "Process", seconds: float) -> None:
        """Wait this long at most, until either program prints, takes input or exits."""

    @abstractmethod
    def has_events(self) -> bool:
        """Whether it has printed, logged or exited since the last `read`."""

    @abstractmethod
    def unread(self) -> int:
        """How many bytes of its input it has not taken."""

    @abstractmethod
    def close_stdin(self) -> None:
        """Let the program see the end of its input, once it has been sent all of it."""

    @abstractmethod
    def _set_paused(self, paused: bool) -> None: ...

    @abstractmethod
    def _send(self, data: bytes) -> None: ...

    @abstractmethod
    def _handle_all_but_stdout(self) -> None: ...

    @abstractmethod
    def _kill(self) -> None: ...

    def _pause(self) -> None:
        self.set_paused(True)

    def _look_for_pondering(self) -> None:
        self._tree.scan()
        if self._clock.uncharged() > _PONDERING or len(self._tree.pids) > 1:
            self._may_run_on = False

    def _sample(self, *, excuse_unread: bool = True) -> None:
        """With `excuse_unread`, a program whose output is unread doesn't count as asleep."""
        now = perf_counter()
        # Processes are read one by one, so a single scan could find a parent waiting for a child
        # and then the child finished.
        idle = self._tree.scan() and self.exit is None and self._tree.scan()
        self.asleep = idle and not (excuse_unread and self.has_events())
        self._clock.observe(now, self.asleep, self._interval)
        self._measure_memory_if_due()
        self.slow = True
        if now > self._sample_due + _HELD_UP:
            self._held_up_at = now
        self.waited += min(now - self._sampled, 10 * _WIDEST_INTERVAL)
        self._interval = min(_WIDEST_INTERVAL, max(QUICK_TURN, (now - self._began) / 8))
        self._sampled, self._sample_due = now, now + self._interval

    def _measure_memory_if_due(self) -> None:
        if (now := perf_counter()) >= self._memory_due:
            self.measure_memory()
            self._memory_due = now + self._tree.memory_interval
            self._scan_due = self._memory_due + _MEMORY_DELAY_IN_QUICK_TURNS

    def _judge_memory(self) -> None:
        limit = self._limits.memory_mb
        too_big = limit is not None and self._tree.peak_mb > limit
        self.over_memory = too_big or self._tree.too_many_processes or self.over_quota()


class LeftRunning(set[Process]):
    """The programs of one game that were not paused after their last turns."""

    def pause(self) -> None:
        while self:
            self.pop().pause_late()
