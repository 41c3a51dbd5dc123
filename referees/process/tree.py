"""What a back end can tell about a program's tree of processes."""

from enum import IntEnum, auto
from typing import Protocol

MAX_PROCESSES = 256
"""More than this count as too much memory: a fork bomb uses the kernel's memory, not its own."""
MAX_THREADS = 2048
"""Threads use up the machine's process numbers too."""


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
