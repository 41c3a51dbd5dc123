"""A program: a bot's files, frozen at the moment they were read, and how to start them."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from arena.errors import RefereeError
from arena.messages import AnyText, msg
from arena.referees.programs.building import cache
from arena.textfiles import as_bytes, as_text

Files = dict[str, bytes]
"""Contents by relative name."""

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
            raise RefereeError(
                msg("{folder} in the cache is damaged: delete it.", folder=self.snapshot)
            ) from error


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
        # Content decides, since zip files and USB sticks lose permissions or give them to all.
        if is_executable(data):
            path.chmod(0o755)


def is_binary(data: bytes) -> bool:
    return data.startswith(_BINARY_MARKS)


def is_executable(data: bytes) -> bool:
    return is_binary(data) or data.startswith((b"#!", b"\xef\xbb\xbf#!"))
