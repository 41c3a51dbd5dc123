"""What a program is waiting for, read from the system call that each thread is in."""

import os
import signal
import struct
from collections.abc import Iterable
from enum import Enum, auto

from arena.referees.process.linux.procfs import read_proc, stat_fields
from arena.referees.process.tree import Activity


class _Thread(Enum):
    RUNNING = auto()
    TIMED = auto()
    BLOCKED = auto()
    POLLING = auto()
    READING = auto()
    GO_IDLE = auto()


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
