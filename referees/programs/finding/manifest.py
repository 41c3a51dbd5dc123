"""How to start a folder: by its bot.toml, or else by its one obvious main file."""

import shlex
from pathlib import Path, PurePosixPath

from arena.errors import InputError
from arena.referees.programs.finding.gather import is_program
from arena.referees.programs.imports import decode
from arena.referees.programs.languages import language_of
from arena.referees.programs.program import Files, Recipe, is_executable

MANIFEST = "bot.toml"
VERSION = 1
MAX_MANIFEST = 65_536

_KEYS = ("version", "build", "run")
_MAIN_STEMS = ("main", "__main__", "bot", "index")
_EXAMPLE = 'as in: run = "python3 main.py"'


def unwrapped(files: Files) -> Files:
    """Unpacking an archive often leaves the bot's folder alone inside another."""
    while len(tops := {name[: name.find("/") + 1] for name in files}) == 1 and tops != {""}:
        files = {name.partition("/")[2]: data for name, data in files.items()}
    return files


def folder_recipe(folder: Path, files: Files) -> Recipe:
    for name in files:
        # Notepad adds .txt, and Explorer hides it.
        if name.lower() in (MANIFEST, f"{MANIFEST}.txt"):
            return _read_manifest(files[name], folder / name, files)
    return Recipe(main=_main_file(folder, files))


def _main_file(folder: Path, files: Files) -> str:
    own = [name for name in files if "node_modules/" not in name]
    sources = [name for name in own if language_of(name)]
    choice = sources or [name for name in own if is_executable(files[name])]
    if not choice:
        raise InputError(f"{folder} holds no source file, no executable and no {MANIFEST}.")
    choice = [name for name in choice if _starts(name, files[name])] or choice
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
            f"{folder} has no one obvious main file: {listed}."
            f" Call one of them main, or add a {MANIFEST} that says what to run."
        )
    return choice[0]


def _starts(name: str, data: bytes) -> bool:
    language = language_of(name)
    if language is None or PurePosixPath(name).stem.lower() in ("main", "__main__"):
        return True
    return is_program(language, decode(data))


def _imports(name: str, data: bytes) -> set[str]:
    language, path = language_of(name), PurePosixPath(name)
    modules = language.imports(decode(data), path.stem) if language else ()
    return {str(path.parent / module) for module in modules} - {name}


def _read_manifest(data: bytes, path: Path, files: Files) -> Recipe:
    table = _parse(data, path)
    version = table.get("version", VERSION)
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: version must be the number {VERSION}, not {version!r}.")
    if version > VERSION:
        raise InputError(f"{path} has version {version}, and needs a newer arena.")
    for key in table:
        if key not in _KEYS:
            raise InputError(f"{path}: there is no key {key!r}. The keys are run, build, version.")
    build, run = (_command(table, key, path) for key in ("build", "run"))
    if not run:
        raise InputError(f"{path} must say how to start the bot, {_EXAMPLE}")
    try:
        words = shlex.split(run)
    except ValueError as error:
        raise InputError(f"{path}: run has a quote that is never closed.") from error
    if any(sign in run for sign in "&|;<>$*`(\n") or "=" in words[0]:
        words = ["sh", "-c", run]
    main = words[0].removeprefix("./")
    if not build and main in files and language_of(main):
        return Recipe(main=main, words=tuple(words[1:]))
    return Recipe(build=build, words=tuple(words))


def _parse(data: bytes, path: Path) -> dict[str, object]:
    import tomllib

    if len(data) > MAX_MANIFEST:
        raise InputError(f"{path} is over {MAX_MANIFEST // 1024} KB, the limit.")
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}. Put each command in plain quotes, {_EXAMPLE}") from None


def _command(table: dict[str, object], key: str, path: Path) -> str:
    value = table.get(key, "")
    if not isinstance(value, str) or "\0" in value:
        raise InputError(f"{path}: {key} must be one command in quotes, {_EXAMPLE}")
    return value.strip()
