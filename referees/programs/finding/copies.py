"""Pointing out a second download of a file, and entries that are the same."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from arena.archives import archive_stem, is_archive
from arena.messages import AnyText, msg
from arena.referees.programs.program import Files, Program
from arena.textfiles import as_text

# What browsers and Explorer add to the name of a file that is already there.
_COPY_MARK = r"(?i)(?: ?\(\d{1,3}\)| [-—–] (?:копия|copy))+$"


def entry_stem(path: Path) -> str:
    if os.path.isdir(path):
        return path.name
    return archive_stem(path.name) if is_archive(path.name) else path.stem


def unused_copies(place: Path, main: str, files: Files) -> tuple[AnyText, ...]:
    """Warnings for a folder or an archive that holds `main (1).py`, while `main.py` plays."""
    stem, suffix = os.path.splitext(main)
    copies = [
        name
        for name in files
        if name.endswith(suffix) and re.sub(_COPY_MARK, "", os.path.splitext(name)[0]) == stem
        if files[name] != files[main] and not _is_older(place / name, place / main)
    ]
    return tuple(
        msg(
            "{main} is what runs, and {copy} is not used. If that is the newer one, give it the"
            " name {main}.",
            main=as_text(main),
            copy=as_text(copy),
        )
        for copy in copies
    )


def _is_older(path: Path, other: Path) -> bool:
    try:
        return path.stat().st_mtime < other.stat().st_mtime
    except OSError:
        return False


def likenesses(programs: Sequence[Program]) -> list[AnyText]:
    """Remarks for the host on a class's programs: second downloads, and identical ones."""
    by_stem: dict[Path, list[str]] = {}
    by_content: dict[tuple[object, ...], list[str]] = {}
    for program in programs:
        path = Path(program.spec)
        original = re.sub(_COPY_MARK, "", entry_stem(path))
        by_stem.setdefault(path.parent / original, []).append(path.name)
        digests = sorted(hashlib.sha256(data).digest() for data in program.files().values())
        by_content.setdefault((*digests, *program.recipe.words), []).append(program.name)
    remarks: list[AnyText] = [
        msg(
            "{files} seem to be one author's, and each takes part. Remove the old one.",
            files=", ".join(names),
        )
        for names in by_stem.values()
        if len(set(names)) > 1 and any(re.search(_COPY_MARK, entry_stem(Path(n))) for n in names)
    ]
    return remarks + [
        msg("These are identical, byte for byte: {names}.", names=", ".join(names))
        for names in by_content.values()
        if len(names) > 1
    ]
