"""languages.toml, in which a host adds a language or changes how one is built."""

import functools
import os
import shlex
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from arena.errors import ArenaError, InputError, from_newer_arena
from arena.messages import msg, translatable
from arena.referees.process.system import shell
from arena.referees.programs.languages.language import BINARY, Language
from arena.textfiles import read_text
from arena.tomlfiles import Hint, TomlFile
from arena.user_dirs import NoHome, config_folder

VERSION = 1
MAX_BYTES = 2**20

_Text = Annotated[str, Meta(pattern=r"^[^\x00]*$")]
_Suffix = Annotated[str, Meta(pattern=r"^\.?[\w+-]+$")]


class BadLanguagesFile(ArenaError):
    """Not an InputError, so that it is never taken for the fault of a bot that is being read."""

    exit_code = 2


class _Section(Struct, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[_Text, Meta(min_length=1), Hint(translatable("text in quotes"), '"PyPy"')]
    suffixes: Annotated[
        tuple[_Suffix, ...], Hint(translatable("a list of suffixes in quotes"), '[".rb"]')
    ] = ()
    compile: Annotated[
        _Text | None, Hint(translatable("a command in quotes"), '"ghc -o {binary} {main}"')
    ] = None
    run: Annotated[_Text | None, Hint(translatable("a command in quotes"), '"ruby {main}"')] = None
    options: Annotated[_Text, Hint(translatable("the compiler's options in quotes"), '"-O3"')] = ""
    reads: Annotated[
        tuple[_Text, ...], Hint(translatable("a list of folders in quotes"), '["/opt/ghc"]')
    ] = ()
    flush: Annotated[_Text, Hint(translatable("a line of code in quotes"), '"STDOUT.flush"')] = ""


class _File(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1), Hint(translatable("the format's number"), "1")] = VERSION
    language: Annotated[
        tuple[_Section, ...], Hint("[[language]] sections", '[{ name = "C", options = "-O3" }]')
    ] = ()


def languages_file() -> Path:
    try:
        return Path(os.environ.get("ARENA_LANGUAGES") or config_folder() / "languages.toml")
    except NoHome:
        return Path("/etc/arena/languages.toml")


def with_hosts_changes(built_in: tuple[Language, ...]) -> tuple[Language, ...]:
    """The built-in languages as the host has changed them, and then the host's own."""
    path = languages_file()
    if not os.path.exists(path) and not os.environ.get("ARENA_LANGUAGES"):
        return built_in
    try:
        return _read(read_text(path, MAX_BYTES), path, built_in)
    except InputError as error:
        raise BadLanguagesFile(error.text) from error


@functools.lru_cache(maxsize=1)
def _read(text: str, path: Path, built_in: tuple[Language, ...]) -> tuple[Language, ...]:
    file = TomlFile(text, path)
    if file.is_newer("version", VERSION):
        raise from_newer_arena(path)
    languages = {language.name.lower(): language for language in built_in}
    for index, section in enumerate(file.convert(_File).language):
        with file.about("", file.section_line("language", index)):
            key = section.name.lower()
            languages[key] = _changed(languages.get(key) or _new(section), section)
    return tuple(languages.values())


def _new(section: _Section) -> Language:
    if not section.suffixes or not (section.run or "{binary}" in (section.compile or "")):
        raise InputError(
            msg(
                "{name} is a new language, so it needs suffixes, and either run or a compile that"
                " writes {{binary}}.",
                name=section.name,
            )
        )
    return Language(name=section.name, suffixes=(), compile="")


def _changed(language: Language, section: _Section) -> Language:
    try:
        run, _, _ = map(shell.split, (section.run or "", section.compile or "", section.options))
    except ValueError:
        raise InputError(msg("A command has a quote that is never closed.")) from None
    if section.compile is not None:
        command = section.compile.replace("{binary}", BINARY).strip()
        language = replace(language, compile=command, install="", needs=())
    if run:
        language = replace(language, run=run[0], target=shlex.join(run[1:]), run_options="")
    if section.options and "{options}" not in language.compile:
        raise InputError(
            msg("The compile command of {name} has no {{options}}.", name=language.name)
        )
    suffixes = ["." + suffix.lower().removeprefix(".") for suffix in section.suffixes]
    return replace(
        language,
        suffixes=tuple(dict.fromkeys([*language.suffixes, *suffixes])),
        optimised=f"{language.optimised} {section.options}",
        # Under --debug the options for debugging come last, so that they win.
        debugging=f"{section.options} {language.debugging}",
        reads=(*language.reads, *(os.path.abspath(os.path.expanduser(p)) for p in section.reads)),
        flush_line=section.flush or language.flush_line,
    )
