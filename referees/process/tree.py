"""What a back end can tell about a program's tree of processes."""

from enum import IntEnum, auto
from typing import Protocol

MAX_PROCESSES = 256
"""More than this count as too much memory: a fork bomb uses the kernel's memory, not its own."""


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
    too_many_processes: bool

    @property
    def pids(self) -> list[int]:
        """The program's own comes first."""

    def scan(self) -> bool:
        """Look for new processes. Returns whether the program sleeps: no thread wants a core."""

    def measure_memory(self) -> None:
        """Bring `peak_mb` up to date."""

    def activity(self) -> Activity:
        """What the threads of the last scan wait for."""
