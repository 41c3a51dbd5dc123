"""game.toml, which makes a game of a referee program.

A game's source is the text of that file, and then one comment that holds the referee's files and
the rules page. So a worker or a league can keep the game whole, as it does a Python file, and the
source is still a game.toml that loads.
"""

import base64
import hashlib
import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from arena import textfiles
from arena.errors import InputError, from_newer_arena
from arena.messages import msg, translatable
from arena.referees.external.java import jar_program, last_level, sdk_program
from arena.referees.external.starting import LEVEL, LEVELS, BrutaltesterReferee, CodinGameReferee
from arena.referees.games.extended import Rules
from arena.referees.games.refereed import RefereedGame, legend_of
from arena.referees.games.time_control import BY_REFEREE, parse_time
from arena.referees.programs.finding.commands import locate
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.program import Program, pack
from arena.referees.records.settings import MAX_MEMORY
from arena.tomlfiles import Hint, TomlFile

FORMAT = 1
MAX_SEATS = 8
_MAX_TEXT = 2**20
_MAX_SOURCE = 100 << 20
_PACKED = b"\n# The referee, as arena packed it. Delete this line to use its files again: "

_Text = Annotated[str, Meta(pattern=r"^[^\x00]+\Z")]
_Name = Annotated[str, Meta(pattern=r"^\w[\w-]{0,39}\Z")]


class _GameFile(Struct, forbid_unknown_fields=True):
    name: Annotated[_Name, Hint(translatable("up to 40 letters, digits, - and _"), '"bids"')]
    referee: Annotated[_Text, Hint(translatable("a program, written as a bot is"), '"referee.cpp"')]
    protocol: Annotated[
        Literal["brutaltester", "codingame"],
        Hint(translatable('"brutaltester" or "codingame"'), '"brutaltester"'),
    ]
    seats: Annotated[
        Annotated[tuple[Annotated[int, Meta(ge=1, le=MAX_SEATS)], ...], Meta(min_length=1)]
        | Annotated[int, Meta(ge=1, le=MAX_SEATS)],
        Hint(translatable("the numbers of players, each from 1 to 8"), "[2, 3, 4]"),
    ] = (2,)
    time: Annotated[str | float | None, Hint(translatable("a time control"), '"0.1"')] = None
    memory: Annotated[
        int, Meta(ge=1, le=MAX_MEMORY), Hint(translatable("a whole number of MB"), "256")
    ] = 0
    rules: Annotated[_Text, Hint(translatable("a file's name in quotes"), '"rules.md"')] = ""
    colours: Annotated[
        tuple[str, ...], Hint(translatable("each seat's characters of the board"), '["X", "O"]')
    ] = ()
    bots: Annotated[
        dict[_Name, _Text], Hint(translatable("names with their files"), '{ easy = "easy.cpp" }')
    ] = {}
    starters: Annotated[
        tuple[_Text, ...], Hint(translatable("a list of files"), '["bot.cpp", "bot.py"]')
    ] = ()
    level: Annotated[
        int, Meta(ge=1, le=LEVELS[-1]), Hint(translatable("a CodinGame league, from 1 to 19"), "2")
    ] = 0
    version: Annotated[int, Meta(ge=1), Hint(translatable("the format's number"), "1")] = FORMAT


class _Parts(Struct, frozen=True):
    """Part of fixed.json's format. Fields may be added, with defaults."""

    digest: str
    program: bytes
    rules: str
    level: int


def load_toml(path: Path, source: bytes | None = None) -> Rules:
    """`source` stands in for the files as they are now."""
    return _game(path.resolve(), source or _read_source(path))


def _read_source(path: Path) -> bytes:
    data = textfiles.read_bytes(path, _MAX_SOURCE, msg("the game {path}", path=path))
    if _PACKED in data:
        return data
    text = textfiles.read_text(path, _MAX_TEXT)
    file, values = _parse(text, path)
    folder = path.resolve().parent
    with file.about("referee"):
        program = _find_referee(values, folder)
    with file.about("rules"):
        rules = textfiles.read_text(folder / values.rules, _MAX_TEXT) if values.rules else ""
    # With no path in it, the source stays the same when the folder is moved.
    packed = pack(replace(program, spec="", warnings=()))
    level = values.level or last_level(locate(values.referee, folder)) or LEVELS[-1]
    parts = _Parts(program.digest, packed, re.sub("\r+\n?", "\n", rules), level)
    return text.encode() + _PACKED + base64.b64encode(msgspec.msgpack.encode(parts)) + b"\n"


def _parse(text: str, path: Path) -> tuple[TomlFile, _GameFile]:
    file = TomlFile(text, path)
    if file.is_newer("version", FORMAT):
        raise from_newer_arena(path)
    values = file.convert(_GameFile)
    is_sdk = values.protocol == "codingame"
    with file.about("time"):
        if values.time is not None and parse_time(values.time).by_referee and not is_sdk:
            raise InputError(msg("only a CodinGame referee sets the times."))
    with file.about("level"):
        if LEVEL in file.values and not is_sdk:
            raise InputError(msg("only a CodinGame referee has levels."))
    with file.about("seats"):
        if is_sdk and 1 in _seats(values):
            raise InputError(msg("CodinGame's games for one player are not supported."))
    return file, values


def _seats(values: _GameFile) -> tuple[int, ...]:
    return (values.seats,) if isinstance(values.seats, int) else tuple(sorted(set(values.seats)))


def _find_referee(values: _GameFile, folder: Path) -> Program:
    path, is_sdk = locate(values.referee, folder), values.protocol == "codingame"
    if path.suffix.lower() == ".jar" and os.path.isfile(path):
        return jar_program(path, sdk=is_sdk)
    if is_sdk and os.path.isdir(path) and (program := sdk_program(path)):
        return program
    return find_program(values.referee, None, folder)


@lru_cache(8)
def _game(path: Path, source: bytes) -> Rules:
    """One class for each source, so that a process builds and tries its referee once."""
    text, _, packed = source.partition(_PACKED)
    _, values = _parse(textfiles.decode(text), path)
    try:
        parts = msgspec.msgpack.decode(base64.b64decode(packed), type=_Parts)
    except (ValueError, msgspec.DecodeError) as error:
        raise InputError(
            msg("The referee that is packed in {path} is damaged.", path=path)
        ) from error
    is_sdk = values.protocol == "codingame"
    usual_time = BY_REFEREE if is_sdk else RefereedGame.time
    # Only what decides a game is in its version: a league has its own seats and limits.
    terms = f"{values.name} {values.protocol} {parts.digest} {parts.level}"
    attributes = {
        "__doc__": parts.rules,
        "name": values.name,
        "seats": _seats(values),
        "time": usual_time if values.time is None else str(values.time),
        "memory": values.memory or RefereedGame.memory,
        "colours": values.colours,
        "legend": legend_of(values.colours),
        "house_bots": values.bots,
        "starter_bots": values.starters,
        "default_options": {LEVEL: parts.level} if is_sdk else {},
        "program": (CodinGameReferee if is_sdk else BrutaltesterReferee)(
            parts.program, values.name
        ),
        "file": str(path),
        "version": hashlib.sha256(terms.encode()).hexdigest()[:16],
        "source": source,
    }
    return type(RefereedGame.__name__, (RefereedGame,), attributes)
