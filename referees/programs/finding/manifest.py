"""How to start a folder: by its bot.toml, or else by its one obvious main file."""

import os
import re
import shlex
from pathlib import Path, PurePosixPath
from typing import Annotated

from msgspec import Meta, Struct

from arena.errors import InputError
from arena.messages import AnyText, joined, msg, translatable
from arena.referees.programs.finding.file_kinds import (
    COPY_MARK,
    MANIFEST,
    is_manifest,
    is_meant_as_program,
    is_named_as_executable,
    why_not_a_program,
)
from arena.referees.programs.finding.gather import can_be_main
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Files, Recipe, is_executable
from arena.textfiles import as_text, decode
from arena.tomlfiles import Hint, TomlFile

VERSION = 1
MAX_MANIFEST = 65_536

_MAIN_STEMS = ("main", "__main__", "bot", "index")
_EXAMPLE = 'run = "python3 main.py"'


_Command = Annotated[str, Meta(pattern=r"^[^\x00]*$")]


class _Manifest(Struct, forbid_unknown_fields=True):
    run: Annotated[_Command, Hint(translatable("one command in quotes"), '"python3 main.py"')] = ""
    build: Annotated[_Command, Hint(translatable("one command in quotes"), '"make"')] = ""
    version: Annotated[int, Meta(ge=1), Hint(translatable("the format's number"), "1")] = VERSION


def folder_recipe(folder: Path, files: Files) -> Recipe:
    for name in files:
        if is_manifest(name):
            return _read_manifest(files[name], folder / name, files)
    return Recipe(main=_main_file(folder, files))


def _main_file(folder: Path, files: Files) -> str:
    own = [name for name in files if "node_modules/" not in name]
    sources = list(filter(language_of, own))
    choice = sources or [name for name in own if is_executable(files[name])]
    choice = choice or list(filter(is_named_as_executable, own))
    if not choice:
        meant = (name for name in own if is_meant_as_program(name, files[name]))
        reason = next((why_not_a_program(name, files[name]) for name in meant), "")
        problem = msg(
            "{folder} holds no source file, no executable and no {manifest}.",
            folder=folder,
            manifest=MANIFEST,
        )
        raise InputError(joined(problem, reason))
    choice = [name for name in choice if can_be_main(name, files[name])] or choice
    top = min(name.count("/") for name in choice)
    choice = [name for name in choice if name.count("/") == top]
    for stem in _MAIN_STEMS:
        choice = [name for name in choice if PurePosixPath(name).stem.lower() == stem] or choice
    if len(choice) > 1:
        imported = {module for name in sources for module in _imports(name, files[name])}
        choice = [name for name in choice if name not in imported] or choice
    if len(choice) > 1:
        listed = ", ".join(sorted(choice)[:6]) + (", …" if len(choice) > 6 else "")
        raise InputError(
            msg(
                "{folder} has no one obvious main file: {listed}. Call one of them main, or"
                " add a {manifest} that says what to run.",
                folder=folder,
                listed=listed,
                manifest=MANIFEST,
            )
        )
    return choice[0]


def _imports(name: str, data: bytes) -> set[str]:
    language, path = language_of(name), PurePosixPath(name)
    modules = language.imports(decode(data), path.stem) if language else ()
    return {str(path.parent / module) for module in modules} - {name}


def _read_manifest(data: bytes, path: Path, files: Files) -> Recipe:
    manifest = _parse(data, path)
    build, run = manifest.build.strip(), manifest.run.strip()
    if not run:
        raise InputError(
            msg(
                "{path} must say how to start the bot, as in: {example}",
                path=path,
                example=_EXAMPLE,
            )
        )
    try:
        words = shlex.split(run)
    except ValueError as error:
        raise InputError(msg("{path}: run has a quote that is never closed.", path=path)) from error
    if any(sign in run for sign in "&|;<>$*`(\n") or "=" in words[0]:
        words = ["sh", "-c", run]
    main = words[0].removeprefix("./")
    if not build and main in files and language_of(main):
        return Recipe(main=main, words=tuple(words[1:]))
    return Recipe(build=build, words=tuple(words))


def _parse(data: bytes, path: Path) -> _Manifest:
    if len(data) > MAX_MANIFEST:
        raise InputError(
            msg("{path} is over {limit} KB, the limit.", path=path, limit=MAX_MANIFEST // 1024)
        )
    file = TomlFile(
        decode(data).replace("\xa0", " "),  # Commands are often copied from a web page.
        path,
        advice=msg("Put each command in plain quotes, as in: {example}", example=_EXAMPLE),
    )
    if file.is_newer("version", VERSION):
        raise InputError(
            msg(
                "{path} has version {version}, and needs a newer arena.",
                path=path,
                version=file.values["version"],
            )
        )
    return file.convert(_Manifest)


def unused_copies(place: Path, main: str, files: Files) -> tuple[AnyText, ...]:
    """Warnings for a folder or an archive that holds `main (1).py`, while `main.py` plays."""
    stem, suffix = os.path.splitext(main)
    copies = [
        name
        for name in files
        if name.endswith(suffix) and re.sub(COPY_MARK, "", os.path.splitext(name)[0]) == stem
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
