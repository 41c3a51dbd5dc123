"""What of this machine's files the sandbox shows, as options for bubblewrap."""

import functools
import glob
import os
from collections.abc import Iterator
from pathlib import Path

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32")
_CONFIGURATION = ("alternatives", "java*", "ld.so.cache", "fpc*.cfg", "mono", "localtime")

_OWN_BOTS = Path(__file__).resolve().parents[3] / "bots"
_INSTALLED_BOTS = ("arena/bots", "python*/*-packages/arena/bots")
"""Where an installed arena keeps its bots, under a folder of packages or of libraries."""


@functools.lru_cache(256)
def mounts(reads: tuple[str, ...]) -> list[str]:
    """Show the system and `reads`, but not the bundled bots, which an entry could play as."""
    configuration = [path for name in _CONFIGURATION for path in glob.glob(f"/etc/{name}")]
    options, shown = [], list[str]()
    for path in (*_SYSTEM, *configuration, *sorted(set(reads))):
        if any(
            f"{path}/".startswith(f"{folder}/") for folder in (*shown, *_SYSTEM) if folder != path
        ):
            continue
        if path in _SYSTEM and os.path.islink(path):
            options += ["--symlink", os.readlink(path), path]
        elif path in reads and os.path.islink(path) and os.path.isfile(path):
            # A tool finds its own files by where the link leads.
            options += ["--symlink", os.path.realpath(path), path]
        elif path in reads or os.path.exists(path):
            options += ["--ro-bind", path, path]
            shown.append(path)
    for bots in sorted({bots for folder in shown for bots in _bundled_bots(folder)}):
        options += ["--tmpfs", bots, "--remount-ro", bots]
    return options


def _bundled_bots(folder: str) -> Iterator[str]:
    """Where bundled bots would show under `folder`: this arena's, and other installations'."""
    real = Path(folder).resolve()
    libraries = [real / "lib", real / "local/lib"] if folder == "/usr" else [real]
    found = [bots for place in libraries for name in _INSTALLED_BOTS for bots in place.glob(name)]
    for bots in map(Path.resolve, (_OWN_BOTS, *found)):
        if bots.is_relative_to(real) and (bots / "starters").is_dir():
            yield str(folder / bots.relative_to(real))
