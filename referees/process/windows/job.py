"""A job object: a group of processes that Windows kills when arena's handle to it closes.

That happens however arena ends, so Windows needs no keeper process.
"""

import _winapi
import contextlib
import ctypes
import subprocess
import threading
from collections.abc import Sequence
from ctypes import wintypes
from typing import Any

from arena.referees.process.windows import api
from arena.referees.process.windows.api import checked, kernel, ntdll

_CREATE_SUSPENDED = 0x4
_LIMIT_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x200, 0x400, 0x2000
_NO_ERROR_DIALOGS = 0x8003
_DYING_MS = 5000


class Member:
    """One process of a job. While its handle is open, no other process can get its pid."""

    def __init__(self, pid: int) -> None:
        self.handle = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
        """It is signalled once the process has exited."""
        self._pointer = wintypes.HANDLE(self.handle)
        self._paused = False

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:  # Windows counts suspensions.
            self._paused = paused
            (ntdll.NtSuspendProcess if paused else ntdll.NtResumeProcess)(self._pointer)

    def memory(self) -> api.MemoryCounters:
        found = api.MemoryCounters()
        kernel.K32GetProcessMemoryInfo(self._pointer, ctypes.byref(found), ctypes.sizeof(found))
        return found

    def close(self) -> None:
        _winapi.CloseHandle(self.handle)


class JobObject:
    """Starts `argv` in a new job, with `subprocess.Popen`'s options. Raises OSError.

    With `memory_mb`, Windows refuses to commit more than that to the job.
    """

    def __init__(self, argv: Sequence[str], memory_mb: int | None = None, **options: Any) -> None:
        self._guard, self._closed = threading.Lock(), False
        self.killed = False
        # Children inherit this mode. A dialog about a missing DLL would wait for a click.
        kernel.SetErrorMode(_NO_ERROR_DIALOGS)
        with contextlib.ExitStack() as on_failure:
            self._handle = wintypes.HANDLE(checked(kernel.CreateJobObjectW(None, None)))
            on_failure.callback(kernel.CloseHandle, self._handle)
            self._set_limits(memory_mb)
            # It runs only once it is in the job, so no child of it can be outside. Its own
            # process group keeps Ctrl-C from reaching it.
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            self.process = subprocess.Popen(argv, creationflags=flags, **options)
            on_failure.callback(self.process.kill)
            self.first = Member(self.process.pid)
            on_failure.callback(self.first.close)
            first = wintypes.HANDLE(self.first.handle)
            checked(kernel.AssignProcessToJobObject(self._handle, first))
            ntdll.NtResumeProcess(first)
            on_failure.pop_all()
        self.members = {self.process.pid: self.first}
        """The first process, and the others that were alive at the last `scan`."""

    def scan(self) -> None:
        found = api.JobProcesses()
        self._query(found)
        alive = {self.process.pid, *found.pids[: found.listed]}
        for pid in self.members.keys() - alive:
            self.members.pop(pid).close()
        for pid in alive - self.members.keys():
            with contextlib.suppress(OSError):
                self.members[pid] = Member(pid)

    def cpu(self) -> float:
        """The seconds that its processes have computed, those that have ended included."""
        found = api.JobAccounting()
        self._query(found)
        return float(sum(found.times[:2])) / 1e7

    def kill(self) -> None:
        """Any thread may call this."""
        with self._guard:
            if not self._closed:
                self.killed = True
                kernel.TerminateJobObject(self._handle, 1)

    def close(self) -> None:
        """Kill it, and wait until its processes have let go of their files."""
        if self._closed:
            return
        self.scan()
        self.kill()
        with self._guard:
            self._closed = True
        while self.members:
            _, member = self.members.popitem()
            _winapi.WaitForSingleObject(member.handle, _DYING_MS)
            member.close()
        self.process.poll()
        kernel.CloseHandle(self._handle)

    def _set_limits(self, memory_mb: int | None) -> None:
        limits = api.JobLimits()
        limits.basic.flags = _KILL_ON_CLOSE | _NO_CRASH_DIALOG | (_LIMIT_MEMORY if memory_mb else 0)
        limits.job_memory = (memory_mb or 0) << 20
        where, size = ctypes.byref(limits), ctypes.sizeof(limits)
        checked(kernel.SetInformationJobObject(self._handle, limits.KIND, where, size))

    def _query(self, into: api.JobAccounting | api.JobProcesses) -> None:
        if not self._closed:
            where, size = ctypes.byref(into), ctypes.sizeof(into)
            kernel.QueryInformationJobObject(self._handle, into.KIND, where, size, None)
