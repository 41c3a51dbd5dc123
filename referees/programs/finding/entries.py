"""A folder of handed-in programs: each source, executable or subfolder is a bot."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Container, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from arena.archives import is_archive
from arena.errors import InputError
from arena.messages import AnyText, msg, replaced
from arena.referees.programs.finding.file_kinds import (
    COPY_MARK,
    START_BYTES,
    entry_stem,
    first_bytes,
    is_generated,
    is_junk,
    is_meant_as_program,
    is_named_as_executable,
    list_folder,
    starts_as_executable,
    why_not_a_program,
)
from arena.referees.programs.finding.find import distinct_names, path_program
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program
from arena.textfiles import as_text

MAX_ITEMS = 10_000

# Each of these is probably somebody's entry, so no other bot gets it as data.
_MEANT_AS_ENTRIES = (".exe", ".jar", ".rar", ".7z", ".ipynb", ".hs", ".lua", ".php", ".rb", ".ts")


class Unusable(Struct, frozen=True):
    name: str
    path: str
    reason: AnyText


class Entries(Struct, frozen=True):
    """All names differ, and none depends on the order in which the files arrived."""

    programs: tuple[Program, ...]
    unusable: tuple[Unusable, ...]
    passed_over: tuple[str, ...]
    """The names of notes, data, hidden files and junk, unless a bot uses them."""
    remarks: tuple[AnyText, ...] = ()
    """For the host: second downloads, and identical entries."""


def read_entries(folder: Path) -> Entries:
    folder = Path(os.path.abspath(folder))
    items = list_folder(folder)
    if len(items) > MAX_ITEMS:
        raise InputError(
            msg(
                "{folder} holds over {limit:,} files, the limit for entries.",
                folder=folder,
                limit=MAX_ITEMS,
            )
        )
    handed_in = [path for path in items if _is_handed_in(path)]
    others = {Path(os.path.realpath(path)) for path in handed_in}
    paths = _without_by_products(handed_in)
    programs, unusable = [], []
    for path, name in zip(paths, _names(paths), strict=True):
        try:
            programs.append(replace(_read(path, others), name=name))
        except InputError as error:
            unusable.append(Unusable(name, as_text(str(path)), replaced(error.text, as_text)))
    used = {path.name for path in paths}
    for program in programs:
        if not os.path.isdir(program.spec) and not is_archive(program.spec):
            used.update(program.file_names)
    rest = [path for path in items if path.name not in used]
    failed = _failed_entries(
        rest, paths, [each.name for each in programs] + [u.name for u in unusable]
    )
    passed_over = [as_text(path.name) for path in rest if path not in failed]
    unusable += failed.values()
    return Entries(
        tuple(programs), tuple(unusable), tuple(passed_over), tuple(likenesses(programs))
    )


def _without_by_products(paths: list[Path]) -> list[Path]:
    """What was built or packed from a source or a folder beside it is not a second entry."""
    sources = {path.stem for path in paths if language_of(path.name)}
    folders = {path.name for path in paths if os.path.isdir(path)}

    def is_by_product(path: Path) -> bool:
        if language_of(path.name) or os.path.isdir(path):
            return False
        stem = entry_stem(path)
        return stem in sources or (is_archive(path.name) and stem in folders)

    return [path for path in paths if not is_by_product(path)]


def _failed_entries(
    rest: list[Path], entries: list[Path], taken: list[str]
) -> dict[Path, Unusable]:
    """Unused files that look like somebody's only entry, such as code in a .txt."""
    authors = set(map(entry_stem, entries))
    reasons = {}
    for path in rest:
        if os.path.isfile(path) and not is_junk(path.name) and entry_stem(path) not in authors:
            start = first_bytes(path, START_BYTES)
            if is_meant_as_program(path.name, start):
                reasons[path] = replaced(why_not_a_program(path.name, start), as_text)
    names = distinct_names([*taken, *_names(list(reasons))])[len(taken) :]
    return {
        path: Unusable(name, as_text(str(path)), reason)
        for name, (path, reason) in zip(names, reasons.items(), strict=True)
    }


def is_stray(path: Path, authors: Container[Path]) -> bool:
    """Whether something that can't be started is notes, data or junk, and not somebody's work.

    `authors` are the paths of the usable programs, without suffixes.
    """
    if is_junk(path.name) or is_generated(path):
        return True
    if os.path.isdir(path) or language_of(path.name):
        return False
    if path.with_suffix("") in authors:
        return True
    return not (
        _is_handed_in(path) or is_meant_as_program(path.name, first_bytes(path, START_BYTES))
    )


def _is_handed_in(path: Path) -> bool:
    if is_junk(path.name):
        return False
    if os.path.isdir(path):
        return not is_generated(path) and not os.path.exists(path / "league.toml")
    named_as_one = language_of(path.name.removesuffix(".txt")) or is_archive(path.name)
    return bool(
        named_as_one or path.suffix.lower() in _MEANT_AS_ENTRIES or starts_as_executable(path)
    )


def _read(path: Path, others: set[Path]) -> Program:
    if (
        os.path.isdir(path)
        or language_of(path.name)
        or is_archive(path.name)
        or starts_as_executable(path)
        or is_named_as_executable(path.name)
    ):
        return path_program(path, others)
    raise InputError(why_not_a_program(path.name, first_bytes(path, START_BYTES)))


def _names(paths: list[Path]) -> list[str]:
    """Stems, except that `ann.py` and `ann.cpp` both go by their whole names."""
    stems = list(map(entry_stem, paths))
    uses = Counter(stems)
    names = [
        stem if uses[stem] == 1 else path.name for stem, path in zip(stems, paths, strict=True)
    ]
    return distinct_names([as_text(name) for name in names])


def likenesses(programs: Sequence[Program]) -> list[AnyText]:
    """Remarks for the host on a class's programs: second downloads, and identical ones."""
    by_stem: dict[Path, list[str]] = {}
    by_content: dict[tuple[object, ...], list[str]] = {}
    for program in programs:
        path = Path(program.spec)
        original = re.sub(COPY_MARK, "", entry_stem(path))
        by_stem.setdefault(path.parent / original, []).append(path.name)
        digests = sorted(hashlib.sha256(data).digest() for data in program.files().values())
        by_content.setdefault((*digests, *program.recipe.words), []).append(program.name)
    remarks: list[AnyText] = [
        msg(
            "{files} seem to be one author's, and each takes part. Remove the old one.",
            files=", ".join(names),
        )
        for names in by_stem.values()
        if len(set(names)) > 1 and any(re.search(COPY_MARK, entry_stem(Path(n))) for n in names)
    ]
    return remarks + [
        msg("These are identical, byte for byte: {names}.", names=", ".join(names))
        for names in by_content.values()
        if len(names) > 1
    ]
