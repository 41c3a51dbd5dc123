"""A program's processes, watched through /proc: their time, memory and state.

What a program waits for is read from the system call that each of its threads is in.
"""

import contextlib
import os
import re
import signal
import struct
import time
from collections.abc import Collection, Iterable
from enum import Enum, auto

from arena.referees.process.linux.clock import CpuTime, reaped_totals
from arena.referees.process.linux.procfs import list_proc, read_proc, stat_fields
from arena.referees.process.process import MAX_PROCESSES, MAX_THREADS, Activity

_SIZES = re.compile(rb"VmHWM:\s*(\d+).*?VmRSS:\s*(\d+).*?VmStk:\s*(\d+)", re.DOTALL)
_SHARE = re.compile(rb"\nPss:\s*(\d+)")
_SHARES_EVERY = 0.05


# The system calls that matter, and their numbers. Any other may return by itself.
_NUMBERS = {
    #         x86_64, aarch64
    "read": ((0, 19), (63, 65)),
    "wait": ((61, 247), (260, 95)),
    "clone": ((56, 58, 435), (220, 435)),
    "futex": ((202,), (98,)),
    "poll": ((7,), ()),
    "ppoll": ((271,), (73,)),
    "select": ((23, 270), (72,)),
    "epoll": ((232, 281), (22,)),
}
_CALLS = {
    number: name
    for name, columns in _NUMBERS.items()
    for machine, numbers in zip(("x86_64", "aarch64"), columns, strict=True)
    if machine == os.uname().machine
    for number in numbers
}

# Which argument is the timeout, and its value for "never".
_NEVER = 0xFFFF_FFFF
_TIMEOUTS = {
    "futex": (3, 0),
    "poll": (2, _NEVER),
    "ppoll": (2, 0),
    "select": (4, 0),
    "epoll": (3, _NEVER),
}

# The JVM's own threads wake on timers, but never print a move.
_JVM_THREADS = (
    *(b"VM ", b"GC ", b"G1 ", b"C1 Compiler", b"C2 Compiler", b"Sweeper thread"),
    *(b"Common-Cleaner", b"Monitor Deflati", b"Service Thread", b"Signal Dispatch"),
)
# Go's monitor thread sleeps for exactly a minute when no goroutine can run or has a timer set.
_GO_IDLE_TIMEOUT = struct.pack("qq", 60, 0)
_FUTEX_WAIT_PRIVATE = 128


class _Thread(Enum):
    RUNNING = auto()
    TIMED = auto()
    BLOCKED = auto()
    POLLING = auto()
    READING = auto()
    GO_IDLE = auto()


def children(pid: int) -> list[int]:
    """The children of a process that has one thread."""
    return [int(child) for child in read_proc(f"/proc/{pid}/task/{pid}/children").split()]


class ProcTree:
    """All that descends from `parent`, which adopts orphans and is not itself counted.

    `reaped_before` is what `reaped_cpu(parent)` was before the program started. `stdin` is the
    inode of the program's input pipe.
    """

    sees_threads = True
    memory_interval = 0.01

    def __init__(self, parent: int, reaped_before: float, stdin: int) -> None:
        self.parent, self._stdin = parent, stdin
        self._time = CpuTime(reaped_before)
        self.cpu = self._time.total
        """Seconds of CPU that all its threads and children have used."""
        self._threads: list[tuple[int, str]] = []
        self._queued: dict[str, int] = {}
        self._shares_due = 0.0
        # A keeper's new child leads a group. A whole scan would take as long as a quick program.
        self._time.readings = dict.fromkeys(children(parent), 0.0)
        self.targets: Collection[int] = [-pid for pid in self.pids]
        self.peak_mb = self.stack_mb = 0.0
        self.too_many_processes = self.turn_ended = False

    @property
    def pids(self) -> list[int]:
        return list(self._time.readings)

    def scan(self) -> bool:
        """Look for new processes. Returns whether the program sleeps: no thread wants a core."""
        reaped = reaped_totals(stat_fields(f"/proc/{self.parent}"))
        pids, groups, states = children(self.parent), set(), set()
        threads: list[tuple[int, str]] = []
        for pid in pids:  # parents come first, so a child reaped meanwhile isn't counted twice
            if len(pids) > MAX_PROCESSES or len(threads) > MAX_THREADS:
                self.too_many_processes = True
                break
            # One that is being reaped shows group -1, which `kill` would take for process 1.
            if not (fields := stat_fields(f"/proc/{pid}")) or int(fields[2]) <= 1:
                states.add(b"R")  # Its parent is about to wake.
                continue
            groups.add(-int(fields[2]))
            reaped += reaped_totals(fields)
            alone = fields[17] == b"1"
            for thread in [str(pid)] if alone else list_proc(f"/proc/{pid}/task"):
                folder = f"/proc/{pid}/task/{thread}"
                threads.append((pid, folder))
                own_children = read_proc(f"{folder}/children").split()
                pids += map(int, own_children)
                if b"R" not in states:
                    state = ((fields if alone else stat_fields(folder)) or [b"R"])[0]
                    # After a vfork the parent shows as D, though it only waits for its child.
                    for_child = state == b"D" and own_children and waits_for_vfork(folder)
                    states.add(b"S" if for_child else state)
        self.too_many_processes |= len(threads) > MAX_THREADS
        self._time.update(pids, reaped, write_off=self.turn_ended)
        self.turn_ended = False
        self._threads = threads
        # The sandbox's init shares the program's group, and pausing it too would slow every turn.
        self.targets = pids if len(pids) == 1 and -self.parent in groups else groups
        # Waiting for the disk (D) is waiting for the machine, as waiting for a core (R) is.
        return bool(states - {b"Z"}) and not states & {b"R", b"D"}

    def queued(self) -> float:
        """Seconds that its living threads have waited for a core since the last call."""
        before, self._queued = self._queued, {}
        for _, folder in self._threads:
            if counts := read_proc(f"{folder}/schedstat").split():
                self._queued[folder] = int(counts[1])
        return sum(max(0, now - before.get(at, 0)) for at, now in self._queued.items()) / 1e9

    def measure_memory(self) -> None:
        """Bring `peak_mb` and `stack_mb` up to date."""
        found = (_SIZES.search(read_proc(f"/proc/{pid}/status")) for pid in self.pids)
        sizes = [[int(kb) / 1024 for kb in size.groups()] for size in found if size]
        self.peak_mb = max([self.peak_mb, *(most for most, _, _ in sizes)])
        self.stack_mb = max([self.stack_mb, *(stack for _, _, stack in sizes)])
        if sum(now for _, now, _ in sizes) > self.peak_mb and time.monotonic() >= self._shares_due:
            self._measure_shares()

    def activity(self) -> Activity:
        return activity(self._threads, self._stdin)

    def kill(self) -> None:
        """This is needed only if the keeper has gone."""
        for target in self.targets:
            with contextlib.suppress(OSError):
                os.kill(target, signal.SIGKILL)

    def _measure_shares(self) -> None:
        """Count each shared page once, which resident sizes don't. This is exact, but slow."""
        # During a vfork, two processes have one memory, and the parent shows as D.
        if any(stat_fields(folder)[:1] == [b"D"] for _, folder in self._threads):
            return
        found = [_SHARE.search(read_proc(f"/proc/{pid}/smaps_rollup")) for pid in self.pids]
        # If one exits meanwhile, its share of the pages passes to those read after it.
        if all(
            share is None or self._has_memory(pid)
            for pid, share in zip(self.pids, found, strict=True)
        ):
            self.peak_mb = max(self.peak_mb, sum(int(share[1]) for share in found if share) / 1024)
        self._shares_due = time.monotonic() + _SHARES_EVERY

    @staticmethod
    def _has_memory(pid: int) -> bool:
        return b"VmRSS" in read_proc(f"/proc/{pid}/status")


def activity(threads: Iterable[tuple[int, str]], stdin: int) -> Activity:
    """`threads` is each one's process and /proc folder; `stdin` is the inode of that pipe."""
    threads = list(threads)
    found = set()
    for pid, folder in threads:
        found.add(_classify(pid, folder, stdin))
        if _Thread.RUNNING in found:
            return Activity.BUSY
    if not found & {_Thread.READING, _Thread.POLLING}:
        return Activity.BUSY
    if _Thread.TIMED in found:
        return Activity.LISTENING
    if _Thread.POLLING in found:
        return Activity.WAITING
    if _Thread.GO_IDLE in found:  # Go catches every signal, so that is no sign of an alarm.
        return Activity.STUCK
    alarmed = any(_expects_alarm(pid) for pid in {pid for pid, _ in threads})
    return Activity.LISTENING if alarmed else Activity.STUCK


def waits_for_vfork(folder: str) -> bool:
    """For a thread that has a child, and is in an uninterruptible wait."""
    words = read_proc(f"{folder}/syscall").split()
    return len(words) >= 7 and _CALLS.get(int(words[0])) == "clone"


def _classify(pid: int, folder: str, stdin: int) -> _Thread:
    state = stat_fields(folder)[:1]
    if state == [b"Z"]:
        return _Thread.BLOCKED
    words = read_proc(f"{folder}/syscall").split()
    if state != [b"S"] or len(words) < 7:
        return _Thread.RUNNING
    call, arguments = _CALLS.get(int(words[0])), [int(word, 16) for word in words[1:7]]
    if call == "read":
        return _reader(pid, arguments[0], stdin)
    if call == "wait":
        return _Thread.BLOCKED
    if call in _TIMEOUTS:
        place, never = _TIMEOUTS[call]
        if (arguments[place] & _NEVER if never else arguments[place]) == never:
            return _Thread.BLOCKED if call == "futex" else _Thread.POLLING
        if call == "epoll" and not folder.endswith(f"/{pid}"):
            return _Thread.POLLING  # This is how Node schedules its garbage collector.
    relative_wait = call == "futex" and arguments[1] == _FUTEX_WAIT_PRIVATE
    if relative_wait and _holds(pid, arguments[3], _GO_IDLE_TIMEOUT):
        return _Thread.GO_IDLE
    of_the_jvm = read_proc(f"{folder}/comm").startswith(_JVM_THREADS)
    return _Thread.BLOCKED if of_the_jvm else _Thread.TIMED


def _holds(pid: int, address: int, data: bytes) -> bool:
    """Whether the process's memory has these bytes at this address."""
    try:
        with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), len(data), address) == data
    except (OSError, OverflowError):
        return False


def _reader(pid: int, descriptor: int, stdin: int) -> _Thread:
    try:
        source = os.readlink(f"/proc/{pid}/fd/{descriptor}")
    except OSError:
        return _Thread.RUNNING
    if source == f"pipe:[{stdin}]":
        return _Thread.READING
    # Only its own processes can write to any other nameless pipe.
    return _Thread.BLOCKED if source.startswith("pipe:") else _Thread.TIMED


def _expects_alarm(pid: int) -> bool:
    caught = read_proc(f"/proc/{pid}/status").partition(b"SigCgt:")[2].split()[:1]
    handles = bool(caught) and int(caught[0], 16) >> (signal.SIGALRM - 1) & 1
    return bool(handles or read_proc(f"/proc/{pid}/timers"))
