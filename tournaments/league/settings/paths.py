"""Spelling paths from a league's folder, so that the league can be moved with its bots."""

import os
import re
import shlex
from pathlib import Path

from arena.referees.process.system import shell
from arena.referees.programs.finding.commands import is_tool


def portable_spec(spec: str, folder: Path) -> str:
    """A program's `spec`, with its files spelt from the league's folder."""
    if os.path.isabs(spec) and os.path.lexists(spec):
        return portable_path(Path(spec), folder)
    words = shell.split(spec)
    for at, word in enumerate(words):
        found = re.fullmatch(r"(-[^=]*=)?(.+)", word)
        path = found[2] if found and os.path.isabs(found[2]) else ""
        if found and os.path.exists(path) and not is_tool(path, folder):
            words[at] = (found[1] or "") + portable_path(Path(path), folder)
    return shlex.join(words)


def portable_path(path: Path, folder: Path) -> str:
    """`path` relative to `folder`, or absolute if the two have only the root in common.

    It has forward slashes on every system.
    """
    path, folder = path.absolute(), folder.resolve()
    path = path.resolve() if path.name == ".." else path.parent.resolve() / path.name
    if len(path.parts) < 2 or Path(*path.parts[:2]) != Path(*folder.parts[:2]):
        return path.as_posix()
    relative = Path(os.path.relpath(path, folder)).as_posix()
    return relative if relative.split("/")[0] in (".", "..") else f"./{relative}"
