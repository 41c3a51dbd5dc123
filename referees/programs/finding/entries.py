"""A folder of handed-in programs: each source, executable or subfolder is a bot."""

import os
from collections import Counter
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from arena.archives import archive_stem, is_archive
from arena.errors import InputError
from arena.referees.programs.finding.find import distinct_names, path_program, why_not_a_program
from arena.referees.programs.finding.gather import (
    is_generated,
    is_junk,
    list_folder,
    starts_as_executable,
)
from arena.referees.programs.languages import language_of
from arena.referees.programs.program import Program, as_text

MAX_ITEMS = 10_000

# arena can't start these, but each is probably somebody's entry, so it is reported as unusable.
_MEANT_AS_ENTRIES = (
    *(".exe", ".jar", ".zip", ".rar", ".7z", ".tar", ".tgz", ".ipynb"),
    *(".cs", ".dpr", ".go", ".hs", ".kt", ".lua", ".php", ".rb", ".ts"),
)


class Unusable(Struct, frozen=True):
    name: str
    path: str
    reason: str


class Entries(Struct, frozen=True):
    """All names differ, and none depends on the order in which the files arrived."""

    programs: tuple[Program, ...]
    unusable: tuple[Unusable, ...]
    passed_over: tuple[str, ...]
    """The names of notes, data, hidden files and junk, unless a bot uses them."""


def read_entries(folder: Path, game: str | None = None) -> Entries:
    """An entry is read in the same way for every `game`."""
    folder = Path(os.path.abspath(folder))
    items = list_folder(folder)
    if len(items) > MAX_ITEMS:
        raise InputError(f"{folder} holds over {MAX_ITEMS:,} files, the limit for entries.")
    sources = {path.stem for path in items if language_of(path.name)}
    handed_in = [path for path in items if _is_handed_in(path)]
    others = {Path(os.path.realpath(path)) for path in handed_in}
    # What was built from a source beside it is not a second entry.
    paths = [
        path
        for path in handed_in
        if language_of(path.name) or path.is_dir() or path.stem not in sources
    ]
    programs, unusable = [], []
    for path, name in zip(paths, _names(paths), strict=True):
        try:
            programs.append(replace(_read(path, others), name=name))
        except InputError as error:
            unusable.append(Unusable(name, as_text(str(path)), as_text(str(error))))
    used = {path.name for path in paths}
    for program in programs:
        if not os.path.isdir(program.spec):
            used.update(program.file_names)
    passed_over = [as_text(path.name) for path in items if path.name not in used]
    return Entries(tuple(programs), tuple(unusable), tuple(passed_over))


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
    ):
        return path_program(path, others)
    raise InputError(f"{path.name} {why_not_a_program(path)}")


def _names(paths: list[Path]) -> list[str]:
    """Stems, except that `ann.py` and `ann.cpp` both go by their whole names."""
    stems = [path.name if os.path.isdir(path) else _stem(path) for path in paths]
    uses = Counter(stems)
    names = [
        stem if uses[stem] == 1 else path.name for stem, path in zip(stems, paths, strict=True)
    ]
    return distinct_names([as_text(name) for name in names])


def _stem(path: Path) -> str:
    return archive_stem(path.name) if is_archive(path.name) else path.stem
