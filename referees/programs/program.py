"""A program: a bot's files, frozen at the moment they were read, and how to start them."""

import hashlib
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from arena.errors import RefereeError
from arena.messages import AnyText, msg
from arena.referees.programs.building import cache
from arena.referees.programs.parameters import (
    PLACEHOLDER,
    PREFIX,
    Values,
    merged,
    spec_with,
    split_values,
)
from arena.textfiles import as_bytes, as_text

Files = dict[str, bytes]
"""Contents by relative name."""

_PACKED_VERSION = 1
_DIGEST_LENGTH = 32
_BINARY_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0")


class Recipe(Struct, frozen=True, kw_only=True):
    """How to start a program's files, on any machine."""

    main: str = ""
    """The source or executable to start, unless a command does."""
    words: tuple[str, ...] = ()
    """The arguments of `main`, or else the whole command."""
    build: str = ""
    """A shell command to run first, from bot.toml."""
    typed: bool = False
    """Whether the command is the user's own, and not a contestant's."""
    bundled: bool = False


class Program(Struct, frozen=True, kw_only=True):
    name: str
    spec: str
    """What to type as BOT, from any folder, to get this program again."""
    digest: str
    """A hash of its files and recipe, followed by one of its parameters if it has any."""
    recipe: Recipe
    snapshot: str
    """The folder in the cache that holds exactly those files."""
    file_names: tuple[str, ...]
    warnings: tuple[AnyText, ...] = ()
    parameters: tuple[tuple[str, str], ...] = ()
    """Names and values."""

    @property
    def files_digest(self) -> str:
        """Its digest without its parameters, which no build depends on."""
        return self.digest[:_DIGEST_LENGTH]

    @property
    def placeholders(self) -> set[str]:
        return {name for word in self.recipe.words for name in PLACEHOLDER.findall(word)}

    def mentions(self, text: str) -> bool:
        """Whether a file has this text, as a source or a compiler would write it."""
        spellings = text.encode(), text.encode("utf-16-le")
        return any(each in data for data in map(self.read, self.file_names) for each in spellings)

    def may_read_parameters(self) -> bool:
        """An installed tool and a compressed jar can't be looked into, so they may."""
        unseen = self.recipe.typed or any(name.endswith(".jar") for name in self.file_names)
        return bool(unseen or self.placeholders or self.mentions(PREFIX.rstrip("_")))

    def with_parameters(self, values: Values) -> "Program":
        """The same files, with these parameters in place of any that it has."""
        values, digest = merged(values), self.files_digest
        if values:
            words = [part for name, value in values.items() for part in (name.upper(), value)]
            digest += "-" + digest_of(Recipe(words=tuple(words)), {})[:12]
        spec = spec_with(values, split_values(self.spec)[1])
        parameters = tuple(values.items())
        return msgspec.structs.replace(self, spec=spec, digest=digest, parameters=parameters)

    def files(self) -> Files:
        return {name: self.read(name) for name in self.file_names}

    def read(self, file_name: str) -> bytes:
        try:
            return Path(self.snapshot, file_name).read_bytes()
        except OSError as error:
            raise cache.damaged(self.snapshot) from error


def freeze(name: str, spec: str, recipe: Recipe, files: Mapping[str, bytes]) -> Program:
    """Hash the files and copy them to the cache, so that later edits don't change the program."""
    digest, names = digest_of(recipe, files), tuple(sorted(files, key=as_bytes))
    snapshot = cache.entry(f"files-{digest}", lambda folder: write_files(files, folder))
    name, spec = as_text(name), as_text(spec)
    return Program(
        name=name, spec=spec, digest=digest, recipe=recipe, snapshot=str(snapshot), file_names=names
    )


def earlier_version(program: Program, digest: str) -> Program | None:
    """The program with the files that gave this digest, if the cache still holds them."""
    if program.digest == digest:
        return program
    if not re.fullmatch("[0-9a-f]+", digest[:_DIGEST_LENGTH]):
        return None
    folder = Path(program.snapshot).with_name(f"files-{digest[:_DIGEST_LENGTH]}")
    with suppress(OSError):
        found = [path for path in folder.rglob("*") if path.is_file()]
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
        if digest.startswith(digest_of(program.recipe, files)):
            earlier = freeze(program.name, program.spec, program.recipe, files)
            return earlier.with_parameters(dict(program.parameters))
    return None


def digest_of(recipe: Recipe, files: Mapping[str, bytes]) -> str:
    # Leagues store digests: a change here makes every league play all its games again.
    parts = [*map(as_bytes, [recipe.main, recipe.build, str(len(recipe.words)), *recipe.words])]
    for name in sorted(files, key=as_bytes):
        parts += [as_bytes(name), files[name]]
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(b"%d:" % len(part))
        hashed.update(part)
    return hashed.hexdigest()[:_DIGEST_LENGTH]


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        # Zip files and USB sticks lose permissions, so a file's contents say if it is executable.
        if is_executable(data):
            path.chmod(0o755)


def is_binary(data: bytes) -> bool:
    return data.startswith(_BINARY_MARKS)


def is_executable(data: bytes) -> bool:
    return is_binary(data) or data.startswith((b"#!", b"\xef\xbb\xbf#!"))


class _Packed(msgspec.Struct, kw_only=True):
    """A program as it is sent to a cluster's worker, or kept in league.db.

    It is part of that file's format. Fields may be added, with defaults. File names and commands
    go as bytes, since they need not be text.
    """

    version: int
    name: str
    spec: str
    digest: str
    warnings: tuple[AnyText, ...]
    main: bytes
    words: tuple[bytes, ...]
    build: str
    typed: bool
    bundled: bool
    files: dict[bytes, bytes]
    parameters: dict[str, str] = {}


def pack(program: Program) -> bytes:
    recipe = program.recipe
    packed = _Packed(
        version=_PACKED_VERSION,
        name=program.name,
        spec=program.spec,
        digest=program.digest,
        warnings=program.warnings,
        main=as_bytes(recipe.main),
        words=tuple(map(as_bytes, recipe.words)),
        build=recipe.build,
        typed=recipe.typed,
        bundled=recipe.bundled,
        files={as_bytes(name): data for name, data in program.files().items()},
        parameters=dict(program.parameters),
    )
    return msgspec.msgpack.encode(packed)


def unpack(data: bytes) -> Program:
    """The same program, with its files in this machine's cache, ready to be built here."""
    try:
        packed = msgspec.msgpack.decode(data, type=_Packed)
    except msgspec.DecodeError as error:
        raise RefereeError(msg("A program arrived damaged: {reason}.", reason=error)) from error
    if packed.version != _PACKED_VERSION:
        raise RefereeError(msg("{name} was sent by another version of arena.", name=packed.name))
    files = {os.fsdecode(name): content for name, content in packed.files.items()}
    if any({"", ".", ".."} & set(name.split("/")) or "\0" in name for name in files):
        raise RefereeError(msg("{name} arrived with a file outside its folder.", name=packed.name))
    recipe = Recipe(
        main=os.fsdecode(packed.main),
        words=tuple(map(os.fsdecode, packed.words)),
        build=packed.build,
        typed=packed.typed,
        bundled=packed.bundled,
    )
    program = freeze(packed.name, packed.spec, recipe, files).with_parameters(packed.parameters)
    if program.digest != packed.digest:
        raise RefereeError(
            msg("{name} arrived damaged: its files don't match their hash.", name=packed.name)
        )
    return msgspec.structs.replace(program, warnings=packed.warnings)
