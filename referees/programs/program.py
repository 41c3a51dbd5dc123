"""A program: a bot's files, frozen at the moment they were read, and how to start them."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from arena.errors import RefereeError
from arena.messages import AnyText, msg
from arena.referees.programs.building import cache
from arena.textfiles import as_bytes, as_text

Files = dict[str, bytes]
"""Contents by relative name."""

_PACKED_VERSION = 1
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
    """A hash of its files and recipe."""
    recipe: Recipe
    snapshot: str
    """The folder in the cache that holds exactly those files."""
    file_names: tuple[str, ...]
    warnings: tuple[AnyText, ...] = ()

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


def digest_of(recipe: Recipe, files: Mapping[str, bytes]) -> str:
    # Leagues store digests: a change here makes every league play all its games again.
    parts = [*map(as_bytes, [recipe.main, recipe.build, str(len(recipe.words)), *recipe.words])]
    for name in sorted(files, key=as_bytes):
        parts += [as_bytes(name), files[name]]
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(b"%d:" % len(part))
        hashed.update(part)
    return hashed.hexdigest()[:32]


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
    program = freeze(packed.name, packed.spec, recipe, files)
    if program.digest != packed.digest:
        raise RefereeError(
            msg("{name} arrived damaged: its files don't match their hash.", name=packed.name)
        )
    return msgspec.structs.replace(program, warnings=packed.warnings)
