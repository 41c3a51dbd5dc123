"""From BOT, as the user typed it, to a program."""

import os
import re
from collections.abc import Callable, Collection, Container, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from arena.archives import archive_stem, is_archive
from arena.errors import InputError
from arena.messages import AnyText, joined, msg, replaced
from arena.referees.process.system import shell, tools
from arena.referees.programs.finding.commands import command_program, is_tool, locate
from arena.referees.programs.finding.file_kinds import (
    START_BYTES,
    entry_stem,
    first_bytes,
    is_junk,
    is_named_as_executable,
    starts_as_executable,
    why_not_a_program,
)
from arena.referees.programs.finding.gather import (
    FileCollector,
    files_with_litter,
    folder_files,
    unwrapped,
)
from arena.referees.programs.finding.manifest import folder_recipe, unused_copies
from arena.referees.programs.house_bots import BUNDLED, GameOrName, bundled_bots
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.parameters import exported_values, merged, split_values
from arena.referees.programs.program import Files, Program, Recipe, digest_of, freeze
from arena.textfiles import as_text

StoredBots = Callable[[str, Path], Program | None]
"""Gives the stored copy that a BOT names from a folder, or None if it is no such name."""


def find_program(
    spec: str,
    game: GameOrName | None,
    base: Path | None = None,
    others: Collection[Path] = (),
    stored: StoredBots = lambda spec, base: None,
) -> Program:
    """`game` picks the bundled bots, and `base` stands for the current folder.

    `others` are the resolved paths of a league's entries, which never become this bot's files.
    Without a game, it is a solution or a submission, and takes no parameters from the environment.
    """
    base = Path(os.path.abspath(base or "."))
    if not spec.strip() or "\0" in spec:
        raise InputError(
            msg("{spec!r} names no program. Give a file, a folder, a name or a command.", spec=spec)
        )
    name, values = "", dict[str, str]()
    if not os.path.lexists(locate(spec, base)):
        named = re.fullmatch(r"(?s)([^\s/=][^/=]*)=(.+)", spec)
        if named and not split_values(spec)[0] and _is_name(named[1], base):
            name, spec = as_text(named[1].strip()), named[2].lstrip()
        values, spec = split_values(spec)
    if not (program := stored(spec, base)):
        program = _find(spec, game, base, others)
        if game and (exported := exported_values()) and program.may_read_parameters():
            values = merged(exported, values)
    values = merged(dict(program.parameters), {key: as_text(values[key]) for key in values})
    return replace(program.with_parameters(values), name=name or program.name)


def _is_name(text: str, base: Path) -> bool:
    """Whether the text before an = names the bot, unlike the start of `bot.py --depth=3`."""
    if not re.search(r"\s", text):
        return True
    try:
        first, *rest = shell.split(text) or [""]
    except ValueError:  # an apostrophe in a name, or an = inside a command's quotes
        first, *rest = text.split()
    # Capitalised words are a person's name, even where a file is named after the first of them.
    if is_tool(first, base) or (not text.istitle() and _look_up(first, base)):
        return False
    return not (language_of(first) or any(word.startswith("-") for word in rest))


def distinctly_named(programs: Sequence[Program]) -> list[Program]:
    """The programs for one game or table, under names that differ."""
    names = distinct_names([program.name for program in programs])
    return [replace(program, name=name) for program, name in zip(programs, names, strict=True)]


def distinct_names(names: Sequence[str]) -> list[str]:
    """The second `bot` becomes `bot-2`, unless that is taken too."""
    given, distinct = set(names), dict[str, None]()
    for name in names:
        new, number = name, 1
        while new in distinct or (number > 1 and new in given):
            number += 1
            new = f"{name}-{number}"
        distinct[new] = None
    return list(distinct)


def bundled_program(name: str, game: GameOrName | None) -> Program | None:
    """An opponent that comes with arena or with the game."""
    if not (path := bundled_bots(game).get(name)):
        return None
    if not path.is_relative_to(BUNDLED):
        if not path.exists():
            raise InputError(msg("The game's bot {name} is missing: {path}", name=name, path=path))
        return replace(path_program(path), name=name, spec=name)
    # arena's own files are UTF-8, which spares a game the time to load the encoding detector.
    collector = FileCollector(path.parent, decode=bytes.decode)
    collector.add_source(path)
    return freeze(name, name, Recipe(main=path.name, bundled=True), collector.files)


def path_program(path: Path, others: Collection[Path] = ()) -> Program:
    """The program at an absolute path: a folder, an archive, a source or an executable."""
    if path.is_dir() or is_archive(path.name):
        return _folder_program(path, folder_files(path))
    collector = FileCollector(path.parent, others)
    collector.add_with_needs(path)
    program = freeze(path.stem, str(path), Recipe(main=path.name), collector.files)
    withheld = [
        msg(
            "{file} names {name}, which is another entry, so it doesn't get that file. A bot of"
            " several sources must be a folder.",
            file=as_text(path.name),
            name=as_text(name),
        )
        for name in sorted(collector.withheld)
    ]
    return replace(program, warnings=(*_staleness(path), *withheld))


def as_played(program: Program, digests: Container[str]) -> Program:
    """The program under the hash that a store has for it, so that its games are not played again.

    arena 0.2 hashed a folder or an archive with its IDE's litter. If `digests` has that hash, these
    very files were played, and the program keeps them until one of them changes.
    """
    path = Path(program.spec)
    if program.digest not in digests and path.is_absolute() and _is_folder_or_archive(path):
        with suppress(InputError):
            files = unwrapped(files_with_litter(path))
            if digest_of(folder_recipe(path, files), files) in digests:
                return replace(_folder_program(path, files), name=program.name)
    return program


def _is_folder_or_archive(path: Path) -> bool:
    return os.path.isdir(path) or (is_archive(path.name) and os.path.isfile(path))


def _folder_program(path: Path, files: Files) -> Program:
    files = unwrapped(files)
    recipe = folder_recipe(path, files)
    copies = unused_copies(path, recipe.main, files) if recipe.main else ()
    return replace(freeze(entry_stem(path), str(path), recipe, files), warnings=copies)


def _find(spec: str, game: GameOrName | None, base: Path, others: Collection[Path]) -> Program:
    if path := _look_up(spec, base):
        return path_program(_startable(path, spec), others)
    if program := bundled_program(spec, game):
        return program
    try:
        words = shell.split(spec)
    except ValueError:
        raise _not_found(spec, game, base, msg("As a command, it has an unclosed quote.")) from None
    if len(words) > 1 and is_tool(words[0], base):
        for word in words[1:]:
            plain = re.fullmatch(r"[^\s=-][^\s=]*", word)
            if plain and language_of(word) and not os.path.exists(locate(word, base)):
                raise _not_found(word if os.path.dirname(word) else f"./{word}", None, base)
        return command_program(words, None, base, others)
    if len(words) > 1 and words[0] and (main := _look_up(words[0], base)) and not main.is_dir():
        program = command_program(words, _startable(main, words[0]), base, others)
        return replace(program, warnings=_staleness(main))
    remark = (
        msg("Nor is {word!r} a command that is installed.", word=words[0]) if len(words) > 1 else ""
    )
    raise _not_found(spec, game, base, remark)


def _look_up(spec: str, base: Path) -> Path | None:
    if os.path.exists(path := locate(spec, base)):
        return path
    if os.path.dirname(spec) or is_junk(spec):
        return None
    for place in (base, base / "bots"):
        names = [name for name in _names_in(place) if _source_stem(name) == spec]
        if os.path.isdir(place / spec) or (not names and os.path.exists(place / spec)):
            names.append(spec)
        names = names or [
            name for name in _names_in(place) if is_archive(name) and archive_stem(name) == spec
        ]
        if len(names) > 1:
            listed = ", ".join(os.path.relpath(place / name, base) for name in names)
            raise InputError(
                msg(
                    "{spec!r} could be any of {listed}. Give the one that you mean.",
                    spec=spec,
                    listed=listed,
                )
            )
        if names:
            return place / names[0]
    return None


def _startable(path: Path, typed: str) -> Path:
    if _is_folder_or_archive(path) or language_of(path.name):
        return path
    if not (starts_as_executable(path) or is_named_as_executable(path.name)):
        problem = why_not_a_program(path.name, first_bytes(path, START_BYTES))
    elif not os.access(path, os.X_OK):
        problem = msg(
            "{file} is not executable. Run: chmod +x {path}",
            file=typed,
            path=shell.quote(str(path)),
        )
    else:
        return path
    sources = [name for name in _names_in(path.parent) if language_of(name)]
    raise InputError(replaced(joined(problem, _suggestion(path.name, sources), by="\n"), as_text))


def _staleness(path: Path) -> tuple[AnyText, ...]:
    if language_of(path.name):
        return ()
    sources = [name for name in _names_in(path.parent) if _source_stem(name) == path.stem]
    return tuple(
        msg(
            "{file} is older than {source}. Build it again, or give {source} as the bot.",
            file=as_text(path.name),
            source=as_text(name),
        )
        for name in sources
        if (source := path.with_name(name)).exists()
        and source.stat().st_mtime > path.stat().st_mtime
    )


def _source_stem(name: str) -> str | None:
    return os.path.splitext(name)[0] if language_of(name) else None


def _not_found(spec: str, game: GameOrName | None, base: Path, remark: AnyText = "") -> InputError:
    """The error, with the names that the user may have meant."""
    name = os.path.basename(spec)
    folder = spec.removesuffix(name)
    bundled = [] if folder else list(bundled_bots(game))
    places = [locate(folder, base)] if folder else [base, base / "bots"]
    near = [
        folder + entry
        for place in places
        for entry in _names_in(place)
        if language_of(entry) or os.path.isdir(place / entry) or tools.which(str(place / entry))
    ]
    if folder:
        missing = msg("Can't find {spec!r}.", spec=spec)
    else:
        missing = msg("Can't find {spec!r} here or in bots/.", spec=spec)
    message = joined(joined(missing, remark), _suggestion(name, near + bundled), by="\n")
    if bundled:
        listed = msg("The bundled bots are {names}.", names=", ".join(bundled))
        message = joined(message, listed, by="\n")
    return InputError(message)


def _suggestion(name: str, choices: list[str]) -> AnyText:
    import difflib

    def stem(file: str) -> str:
        return Path(file).stem.casefold()

    close = difflib.get_close_matches(stem(name)[:200], set(map(stem, choices)))
    near = [choice for match in close for choice in choices if stem(choice) == match]
    match list(dict.fromkeys(near)):
        case [a]:
            return msg("Did you mean {a}?", a=a)
        case [a, b]:
            return msg("Did you mean {a} or {b}?", a=a, b=b)
        case [a, b, c, *_]:
            return msg("Did you mean {a} or {b} or {c}?", a=a, b=b, c=c)
    return ""


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not is_junk(name))
    except OSError:
        return []
