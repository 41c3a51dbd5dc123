"""The bubblewrap command line that confines a program."""

import functools
import glob
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

from arena.errors import InputError
from arena.referees.process.linux.procfs import has_proc

SCRATCH = "/scratch"
TEMPORARY_BYTES = 64 << 20
SHARED_MEMORY_BYTES = 16 << 20

READY, STDIN, STDOUT = 3, 4, 5
# The program is started through a small shell script, the shim, for two reasons. bubblewrap's own
# processes keep descriptors 0 to 2 open, which would hide a program's closing them, so the pipes
# come in as 4 and 5 and the shim moves them. The shim also reports on 3 that the sandbox is ready,
# and waits while arena fills the scratch folder. A failure before that is not the program's.
_SHIM = 'echo >&3 && read -r go <&3 && exec "$@" <&4 >&5 3>&- 4<&- 5>&-'

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32")
_CONFIGURATION = ("alternatives", "java*", "ld.so.cache", "fpc*.cfg", "mono", "localtime")

PORTABLE_NOTICE = (
    "Note: this system has no /proc, so bots are timed by the wall clock, a missing flush shows"
    " only as a timeout, and a child that detaches itself may outlive its game."
)


def choose_sandbox(asked: bool | None, *, default: bool) -> tuple[bool, list[str]]:
    """Whether to use the sandbox, and what to tell the user that this machine can't enforce."""
    remarks = [] if has_proc() else [PORTABLE_NOTICE]
    wanted = default if asked is None else asked
    if not wanted or not (problem := sandbox_problem()):
        return wanted, remarks
    if asked:
        raise InputError(f"The sandbox was asked for, but {problem}.")
    warning = f"There is no sandbox, so programs can do all that you can: {problem}."
    return False, [f"{remarks[0]} {warning}" if remarks else f"Note: {warning}"]


def sandbox_problem() -> str | None:
    """Why the sandbox can't be used here, or None if it can."""
    if not has_proc():
        return "it needs Linux"
    bwrap = shutil.which("bwrap")
    if not bwrap:
        return "bubblewrap is not installed (on Debian or Ubuntu: apt install bubblewrap)"
    return _probe(bwrap)[1]


def confine(argv: Sequence[str], reads: Sequence[str], scratch_bytes: int) -> list[str]:
    """The command that runs `argv` in the sandbox, through the shim."""
    bwrap = shutil.which("bwrap") or "/usr/bin/bwrap"
    options = _options(reads, scratch_bytes)
    return [bwrap, *options, *_probe(bwrap)[0], "/bin/sh", "-c", _SHIM, "sh", *argv]


def _options(reads: Sequence[str], scratch_bytes: int) -> list[str]:
    options = ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--hostname", "arena"]
    options += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    # Files in memory escape the memory limit, so each place that can be written has a size.
    sizes = {SCRATCH: scratch_bytes, "/tmp": TEMPORARY_BYTES, "/dev/shm": SHARED_MEMORY_BYTES}
    for place, size in sizes.items():
        options += ["--size", str(size), "--tmpfs", place]
    options += _system()
    for path in sorted(set(reads)):
        if not any(f"{path}/".startswith(f"{shown}/") for shown in _SYSTEM):
            options += ["--ro-bind", path, path]
    return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", SCRATCH]


@functools.cache
def _system() -> list[str]:
    options = []
    for path in (*_SYSTEM, *(p for name in _CONFIGURATION for p in glob.glob(f"/etc/{name}"))):
        if path in _SYSTEM and os.path.islink(path):
            options += ["--symlink", os.readlink(path), path]
        elif os.path.exists(path):
            options += ["--ro-bind", path, path]
    return options


@functools.cache
def _probe(bwrap: str) -> tuple[list[str], str | None]:
    """The strictest extra options that work here, or why none do."""
    # In a namespace of its own making, a program could mount a file system without a size.
    for extra in (["--disable-userns"], []):
        command = [bwrap, *_options((), 1 << 20), *extra, "/bin/sh", "-c", ":"]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env={})
        except OSError as error:
            return [], f"bubblewrap can't be started ({error.strerror})"
        if done.returncode == 0:
            return extra, None
    said = done.stderr.decode(sys.getfilesystemencoding(), "replace").strip()
    return [], f"bubblewrap doesn't work on this machine ({said})"
