"""The calls into Windows that Python's `_winapi` lacks."""

import ctypes
from ctypes import c_int64, c_size_t, wintypes

kernel = ctypes.WinDLL("kernel32", use_last_error=True)
kernel.CreateJobObjectW.restype = wintypes.HANDLE
ntdll = ctypes.WinDLL("ntdll")

MAX_LISTED = 1024


class BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_sets", c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", c_size_t),
        ("priorities", wintypes.DWORD * 2),
    )


class JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    KIND = 9
    _fields_ = (
        ("basic", BasicLimits),
        ("io_counters", c_int64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class JobAccounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION"""

    KIND = 1
    _fields_ = (("times", c_int64 * 4), ("counts", wintypes.DWORD * 4))


class JobProcesses(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST"""

    KIND = 3
    _fields_ = (
        ("assigned", wintypes.DWORD),
        ("listed", wintypes.DWORD),
        ("pids", c_size_t * MAX_LISTED),
    )


class MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS"""

    _fields_ = (
        ("size", wintypes.DWORD),
        ("page_faults", wintypes.DWORD),
        ("peak", c_size_t),
        ("resident", c_size_t),
        ("quotas", c_size_t * 6),
    )


class Overlapped(ctypes.Structure):
    """OVERLAPPED"""

    _fields_ = (
        ("internal", c_size_t * 2),
        ("offset", wintypes.DWORD),
        ("offset_high", wintypes.DWORD),
        ("event", wintypes.HANDLE),
    )


def checked(result: int | None) -> int:
    """Raise the system's last error as an OSError, if a call has returned 0."""
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
