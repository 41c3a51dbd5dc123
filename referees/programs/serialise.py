"""A program as bytes, to send to a cluster's worker or to keep in league.db.

It is part of that file's format. Fields may be added, with defaults.
"""

import os

import msgspec

from arena.errors import RefereeError
from arena.messages import AnyText, msg
from arena.referees.programs.program import Program, Recipe, freeze
from arena.textfiles import as_bytes

VERSION = 1


class _Packed(msgspec.Struct, kw_only=True):
    """File names and commands go as bytes, since they need not be text."""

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
        version=VERSION,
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
    if packed.version != VERSION:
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
