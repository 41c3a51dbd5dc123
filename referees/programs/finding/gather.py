"""Which files are a bot's: all of a folder, or a source with what it names beside it."""

import os
import re
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from arena import textfiles
from arena.archives import ArchiveLimits, TooLarge, read_archive
from arena.errors import InputError, os_reason
from arena.messages import msg, translatable
from arena.referees.programs.finding.file_kinds import (
    GENERATED_FOLDER_MARKS,
    is_generated,
    is_junk,
    is_manifest,
    list_folder,
    litter_parts,
)
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.source_text import bare_code, quoted
from arena.referees.programs.languages.table import (
    CPP,
    JAVA,
    PASCAL,
    PYTHON,
    C,
    language_of,
)
from arena.referees.programs.program import Files

MAX_FILES = 2000
MAX_MB = 64
MAX_SOURCE_MB = 4
MAX_PATH = 400

PROTOCOL_FILES = ("input.txt", "output.txt")
_WORD = r"[\w.+-][\w./+-]*"


def folder_files(path: Path) -> Files:
    """What a folder or an archive holds, without an IDE's litter unless the bot may need that."""
    litter: list[str] = []

    def skip(name: str) -> bool:
        litter.extend(found := litter_parts(name))
        return bool(found)

    files = _read_all(path, skip)
    if litter and _may_need(files, set(litter)):
        with suppress(TooLarge):
            return files_with_litter(path)
    return files


def files_with_litter(path: Path) -> Files:
    return _read_all(path, lambda name: False)


def _may_need(files: Files, litter: set[str]) -> bool:
    """Whether a bot.toml or something in the litter may be what starts, or a source names it."""
    sources = {name: data for name, data in files.items() if language_of(name)}
    has_manifest = any(is_manifest(os.path.basename(name)) for name in files)
    if has_manifest or not any(can_be_main(name, data) for name, data in sources.items()):
        return True
    before = r"""["'/\\]|\b(?:import|from|mod)\s+(?:[\w.]{0,200}\.)?"""
    named = rf"(?i)(?:{before})(?:{'|'.join(map(re.escape, litter))})\b"
    return any(re.search(named, textfiles.decode(data)) for data in sources.values())


def _read_all(path: Path, skip: Callable[[str], bool]) -> Files:
    return _read_folder(path, skip) if path.is_dir() else _read_archive(path, skip)


def _read_folder(folder: Path, skip: Callable[[str], bool]) -> Files:
    collector = FileCollector(folder)
    collector.add_folder(folder, skip)
    return collector.files


def _read_archive(path: Path, skip: Callable[[str], bool]) -> Files:
    def unwanted(name: str) -> bool:
        parts = name.split("/")
        return skip(name) or any(map(is_junk, parts)) or "/site-packages/" in name

    limits = ArchiveLimits(MAX_FILES, MAX_MB, MAX_PATH)
    files = read_archive(path, limits, skip=unwanted)
    marks = [name for name in files if os.path.basename(name) in GENERATED_FOLDER_MARKS]
    generated = tuple(os.path.dirname(mark) + "/" for mark in marks)
    files = unwrapped({name: files[name] for name in files if not name.startswith(generated)})
    for name, data in files.items():
        _check_source_size(path / name, len(data))
    return {name: data for name, data in files.items() if name.lower() not in PROTOCOL_FILES}


def unwrapped(files: Files) -> Files:
    """Unpacking an archive often leaves the bot's folder alone inside another."""
    while len(tops := {name[: name.find("/") + 1] for name in files}) == 1 and tops != {""}:
        files = {name.partition("/")[2]: data for name, data in files.items()}
    return files


def _check_source_size(path: Path, size: int) -> None:
    if language_of(path.name) and size > MAX_SOURCE_MB << 20:
        raise TooLarge(
            msg(
                "{path} is over {limit} MB, the limit for a source file.",
                path=path,
                limit=MAX_SOURCE_MB,
            )
        )


def is_program(language: Language, text: str) -> bool:
    """Whether a source starts by itself, as a module doesn't."""
    return bool(re.search(language.main_pattern, text if language is PYTHON else bare_code(text)))


def can_be_main(name: str, data: bytes) -> bool:
    """Whether a folder's source or executable may be the one to start."""
    language, path = language_of(name), PurePosixPath(name)
    # Top-level statements, in Visual Studio's Program.cs, have no Main.
    if not language or path.stem.lower() in ("main", "__main__") or path.name == "Program.cs":
        return True
    return is_program(language, textfiles.decode(data))


_TOO_MANY_FILES = translatable("{folder} has over {limit:,} files, the limit for a bot.")
_TOO_MANY_FOLDERS = translatable("{folder} has over {limit:,} folders, the limit for a bot.")


class FileCollector:
    """A bot's files, read one by one under `root`, within the limits.

    `others` are the absolute paths of other entries, which are left out even if a source
    names them.
    """

    def __init__(
        self,
        root: Path,
        others: Collection[Path] = (),
        decode: Callable[[bytes], str] = textfiles.decode,
    ) -> None:
        self.root, self.others, self._decode = root, others, decode
        self.files: Files = {}
        self.withheld: set[str] = set()
        """The other entries that its sources import."""
        self._bytes = 0
        self._folders = 0
        self._listings: dict[Path, set[str]] = {}

    def add(self, path: Path) -> bytes:
        name = path.relative_to(self.root).as_posix()
        if name not in self.files:
            self._count(len(self.files), _TOO_MANY_FILES)
            if len(name) > MAX_PATH:
                raise InputError(
                    msg(
                        "{folder} has a path of over {limit} characters, the limit.",
                        folder=self.root,
                        limit=MAX_PATH,
                    )
                )
            self.files[name] = self._read(path)
            self._bytes += len(self.files[name])
        return self.files[name]

    def add_folder(self, folder: Path, skip: Callable[[str], bool] = lambda name: False) -> None:
        paths = list(self._walk(folder, folder.resolve(), skip))
        for path in paths:
            self.add(path)

    def add_with_needs(self, path: Path) -> None:
        """Add a folder's files, a source or a script with what it names, or another file alone."""
        if path.is_dir():
            self.add_folder(path)
        elif language_of(path.name) or path.suffix == ".sh" or self.add(path).startswith(b"#!"):
            self.add_source(path)

    def add_source(self, main: Path) -> None:
        """Add a source or a script, and recursively the modules and data that it names."""
        language = language_of(main.name)
        pending = [main]
        self.add(main)
        while pending:
            source = pending.pop()
            text = self._decode(self.add(source)[: MAX_SOURCE_MB << 20])
            places = {source.parent, main.parent}
            names = language.imports(text, source.stem) if language else re.findall(_WORD, text)
            for path in self._beside(main, places, names):
                if self._has(path) or not self._is_module(path, language, text):
                    continue
                if self._is_in_another_entry(main, path):
                    self.withheld.add(path.relative_to(main.parent).as_posix())
                    continue
                self.add(path)
                if language:
                    pending.append(path)
                elif language_of(path.name):
                    self.add_source(path)
            self._add_data(main, places, quoted(text))

    def _add_data(self, main: Path, places: set[Path], names: set[str]) -> None:
        # A name may be put together, as in os.path.join("data", "book.txt").
        named = [self._find(main, place, name) for place in places for name in names]
        folders = {path for path in named if path and path.is_dir()}
        for path in self._beside(main, places | folders, names):
            # Only an import brings a source in: quoting a classmate's file doesn't.
            if not language_of(path.name) and not self._is_in_another_entry(main, path):
                self.add(path)

    def _is_module(self, path: Path, language: Language | None, importer: str) -> bool:
        """Java, Pascal and C use files without naming them. Those must not be whole programs."""
        if not language_of(path.name) or language is None:
            return True
        guessed = language in (JAVA, PASCAL) or (language in (C, CPP) and path.name not in importer)
        return not (guessed and is_program(language, self._decode(self._read(path))))

    def _has(self, path: Path) -> bool:
        return path.relative_to(self.root).as_posix() in self.files

    def _beside(self, main: Path, places: set[Path], names: Iterable[str]) -> list[Path]:
        found = {self._find(main, place, name) for name in set(names) for place in places}
        return sorted(path for path in found if path and path.is_file())

    def _find(self, main: Path, place: Path, name: str) -> Path | None:
        """The path that a name means, unless it is junk or outside the main source's folder."""
        first = name.partition("/")[0]
        if first not in (".", "..") and first not in self._listing(place):
            return None
        path = Path(os.path.normpath(place / name))
        if main.parent not in path.parents or not os.path.exists(path):
            return None
        home, real = main.parent.resolve(), path.resolve()
        if home not in real.parents or path.name.lower() in PROTOCOL_FILES:
            return None
        return None if any(map(is_junk, real.relative_to(home).parts)) else path

    def _is_in_another_entry(self, main: Path, path: Path) -> bool:
        home, real = main.parent.resolve(), path.resolve()
        return any(at in self.others and home in at.parents for at in (real, *real.parents))

    def _listing(self, folder: Path) -> set[str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = set(os.listdir(folder))
            except OSError:
                self._listings[folder] = set()
        return self._listings[folder]

    def _walk(self, top: Path, real_top: Path, skip: Callable[[str], bool]) -> Iterator[Path]:
        pending, files = [top], 0
        while pending:
            folder = pending.pop()
            self._count(self._folders, _TOO_MANY_FOLDERS)
            self._folders += 1
            for path in list_folder(folder):
                if is_junk(path.name) or (folder == top and path.name.lower() in PROTOCOL_FILES):
                    continue
                if skip(path.relative_to(top).as_posix() + "/" * os.path.isdir(path)):
                    continue
                if path.is_symlink() and real_top not in Path(os.path.realpath(path)).parents:
                    raise InputError(
                        msg(
                            "{path} is a link out of the bot's folder: copy the file in.", path=path
                        )
                    )
                if os.path.isdir(path) and not is_generated(path):
                    pending.append(path)
                elif os.path.isfile(path):
                    self._count(files, _TOO_MANY_FILES)
                    files += 1
                    yield path

    def _count(self, so_far: int, refusal: str) -> None:
        if so_far >= MAX_FILES:
            raise TooLarge(msg(refusal, folder=self.root, limit=MAX_FILES))

    def _read(self, path: Path) -> bytes:
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise InputError(msg("{path} is not an ordinary file.", path=path))
            _check_source_size(path, status.st_size)
            if self._bytes + status.st_size > MAX_MB << 20:
                raise TooLarge(
                    msg(
                        "With {path}, the bot's files pass the limit of {limit} MB.",
                        path=path,
                        limit=MAX_MB,
                    )
                )
            return path.read_bytes()
        except OSError as error:
            raise InputError(
                msg("Can't read {path}: {reason}.", path=path, reason=os_reason(error))
            ) from error
