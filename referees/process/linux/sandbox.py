"""The bubblewrap command line that confines a program, and what it shows of this machine."""

import functools
import glob
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from arena.messages import AnyText, msg
from arena.referees.process.linux import hidden_package, seccomp
from arena.referees.process.linux.procfs import has_proc, read_proc

SCRATCH = "/scratch"
TEMPORARY = {"/tmp": 64 << 20, "/dev/shm": 16 << 20}
"""The other folders that can be written, and their bytes."""

READY, STDIN, STDOUT, FILTER = 3, 4, 5, 6
# The program is started through a small shell script, the shim, for two reasons. bubblewrap's own
# processes keep descriptors 0 to 2 open, which would hide a program's closing them, so the pipes
# come in as 4 and 5 and the shim moves them. The shim also reports on 3 that the sandbox is ready,
# and waits while arena fills the scratch folder. A failure before that is not the program's.
_SHIM = 'echo >&3 && read -r go <&3 && exec "$@" <&4 >&5 3>&- 4<&- 5>&-'

_APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"


_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32")
_CONFIGURATION = ("alternatives", "java*", "ld.so.cache", "fpc*.cfg", "mono", "localtime")

_THIS_ARENA = Path(__file__).resolve().parents[3]
"""The installed package, or the whole clone."""
_INSTALLED = ("arena", "python*/*-packages/arena")
"""Where arena may be installed, under a folder of packages or of libraries."""


class _Abilities(NamedTuple):
    """What a version of bubblewrap can do. Ubuntu 22.04's, 0.6.1, can do neither."""

    sizes: bool
    """Files in memory escape the memory limit, so each place that can be written has a size."""
    bars_namespaces: bool
    """In a namespace of its own making, a program could mount a file system without a size."""


def sandbox_problem() -> AnyText | None:
    """Why the sandbox can't be used here, or None if it can."""
    if os.name == "nt":
        return msg(
            "it needs Linux (on Windows, install WSL2 with `wsl --install`, and run arena"
            " and bubblewrap there)"
        )
    if not has_proc():
        return msg("it needs Linux with bubblewrap, which may be a virtual machine")
    bwrap = shutil.which("bwrap")
    if not bwrap:
        return msg("bubblewrap is not installed (on Debian or Ubuntu: apt install bubblewrap)")
    return None if isinstance(found := _probe(bwrap), _Abilities) else found


def sandbox_gap() -> AnyText | None:
    """What a working sandbox can't cap on this machine, as a note for the user."""
    if sandbox_problem() or caps_folders():
        return None
    return msg(
        "Note: programs are confined, but this bubblewrap is too old to cap a folder's size. Each"
        " file is capped and the working folder is watched, but the total in a program's private"
        " /tmp and /dev/shm, which take up memory, is not capped. A newer bubblewrap caps it."
    )


def caps_folders() -> bool:
    return _bubblewrap()[1].sizes


def open_filter() -> BinaryIO:
    """The filter of system calls, for one sandbox. Its command must get this as `FILTER`."""
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(seccomp.program())
    return open(reading, "rb", 0)


def confine(argv: Sequence[str], reads: Sequence[str], scratch_bytes: int) -> list[str]:
    """The command that runs `argv` in the sandbox, through the shim."""
    bwrap, abilities = _bubblewrap()
    return [bwrap, *_options(reads, scratch_bytes, abilities), "/bin/sh", "-c", _SHIM, "sh", *argv]


def confine_as_init(argv: Sequence[str], reads: Sequence[str], scratch_bytes: int) -> list[str]:
    """The command that runs `argv` as the sandbox's process 1."""
    bwrap, abilities = _bubblewrap()
    return [bwrap, *_options(reads, scratch_bytes, abilities), "--as-pid-1", *argv]


def _bubblewrap() -> tuple[str, _Abilities]:
    bwrap = _find_bubblewrap(os.environ.get("PATH"))
    found = _probe(bwrap)
    return bwrap, found if isinstance(found, _Abilities) else _Abilities(True, True)


@functools.cache
def _find_bubblewrap(path: str | None) -> str:
    return shutil.which("bwrap", path=path) or "/usr/bin/bwrap"


def _options(
    reads: Sequence[str], scratch_bytes: int, abilities: _Abilities, filter_fd: int = FILTER
) -> list[str]:
    options = ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--hostname", "arena"]
    options += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    options += ["--disable-userns"] * abilities.bars_namespaces
    options += ["--seccomp", str(filter_fd)] * seccomp.is_supported()
    sizes = {SCRATCH: scratch_bytes, **TEMPORARY}
    for place, size in sizes.items():
        options += ["--size", str(size)] * abilities.sizes + ["--tmpfs", place]
    options += mounts(tuple(reads))
    return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", SCRATCH]


@functools.cache
def _probe(bwrap: str) -> _Abilities | AnyText:
    """The most that works here, or why nothing does."""
    for abilities in (_Abilities(True, True), _Abilities(True, False), _Abilities(False, False)):
        try:
            with open_filter() as rules:
                options = _options((), 1 << 20, abilities, rules.fileno())
                done = subprocess.run(
                    [bwrap, *options, "/bin/sh", "-c", ":"],
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    env={},
                    pass_fds=[rules.fileno()],
                )
        except OSError as error:
            return msg("bubblewrap can't be started ({reason})", reason=error.strerror)
        if done.returncode == 0:
            return abilities
    said = done.stderr.decode(sys.getfilesystemencoding(), "replace").strip()
    if "RTM_NEWADDR" in said or read_proc(_APPARMOR_SWITCH).strip() == b"1":
        return msg(
            "AppArmor keeps bubblewrap from using a namespace, as it does on Ubuntu 24.04 ({said})."
            " To allow it, run `{cure}`",
            said=said,
            cure=_apparmor_cure(os.path.realpath(bwrap)),
        )
    return msg("bubblewrap doesn't work on this machine ({said})", said=said)


def _apparmor_cure(bwrap: str) -> str:
    """A command that lifts the restriction for bubblewrap alone, and lasts over a restart."""
    profile = f"abi <abi/4.0>, profile bwrap {bwrap} flags=(unconfined) {{ userns, }}"
    file = "/etc/apparmor.d/bwrap"
    return f"echo {shlex.quote(profile)} | sudo tee {file} && sudo apparmor_parser -r {file}"


@functools.lru_cache(256)
def mounts(reads: tuple[str, ...]) -> list[str]:
    """Show the system and `reads`, but not arena, whose bots and solvers an entry could use."""
    configuration = [path for name in _CONFIGURATION for path in glob.glob(f"/etc/{name}")]
    system = [path for path in (*_SYSTEM, *configuration) if os.path.exists(path)]
    return _show([*system, *sorted(set(reads))], reads)


def _show(paths: Sequence[str], reads: Sequence[str]) -> list[str]:
    """A folder comes before what it holds. Of arena, only the `reads` inside it are shown."""
    options, shown, hidden = [], list[str](), set[str]()
    for path in paths:
        if _is_within(path, shown):
            continue
        shown.append(path)
        if path in _SYSTEM and os.path.islink(path):
            options += ["--symlink", os.readlink(path), path]
        elif path in reads and os.path.islink(path) and os.path.isfile(path):
            # A tool finds its own files by where the link leads.
            options += ["--symlink", os.path.realpath(path), path]
        else:
            options += ["--ro-bind", path, path]
            hidden.update(_arenas_under(path))
    for arena in sorted(each for each in hidden if not _is_within(each, hidden - {each})):
        options += ["--tmpfs", arena, "--ro-bind", hidden_package.__file__, f"{arena}/__init__.py"]
        options += _show([path for path in paths if path.startswith(f"{arena}/")], reads)
        options += ["--remount-ro", arena]
    return options


def _is_within(path: str, folders: Iterable[str]) -> bool:
    return any(f"{path}/".startswith(f"{folder}/") for folder in folders)


def _arenas_under(folder: str) -> Iterator[str]:
    """Where arena would show under `folder`: this one, and other installations."""
    real = Path(folder).resolve()
    libraries = [real / "lib", real / "local/lib"] if folder == "/usr" else [real]
    found = [each for place in libraries for name in _INSTALLED for each in place.glob(name)]
    for arena in map(Path.resolve, (_THIS_ARENA, *found)):
        if arena.is_relative_to(real) and (arena / "bots/starters").is_dir():
            yield str(folder / arena.relative_to(real))
