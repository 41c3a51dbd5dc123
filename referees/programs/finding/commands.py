"""A quoted command: which of its words are files, and what they are called in a scratch folder."""

import itertools
import os
import shlex
from collections.abc import Collection
from pathlib import Path

from arena.errors import InputError
from arena.messages import msg
from arena.referees.process.system import tools
from arena.referees.programs.building.toolchains import is_system, runtime_name
from arena.referees.programs.finding.file_kinds import starts_as_executable
from arena.referees.programs.finding.gather import PROTOCOL_FILES, FileCollector
from arena.referees.programs.languages.table import language_of
from arena.referees.programs.program import Program, Recipe, freeze

_OPERATORS = ("|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1")


def is_tool(word: str, base: Path) -> bool:
    """Whether a command's first word is something installed, and not a file of the bot's."""
    if not os.path.dirname(word):
        return word in ("python", "python3") or bool(tools.which(word))
    path = locate(word, base)
    installed = runtime_name(word) or is_system(word) or tools.which(path.name) == word
    return bool(installed and tools.which(str(path)) and not language_of(word))


def locate(word: str, base: Path) -> Path:
    """An absolute path. A link stays a link: a virtual environment's Python is one."""
    return Path(os.path.normpath(base / os.path.expanduser(word)))


def command_program(
    words: list[str], main: Path | None, base: Path, others: Collection[Path]
) -> Program:
    """`main` is the source or executable that the first word names, unless that is a tool."""
    for word in words:
        if word in _OPERATORS:
            raise InputError(
                msg("No shell runs a quoted command, so {word} won't work: use sh -c.", word=word)
            )
    named = {at: _named(word, base) for at, word in enumerate(words) if at}
    paths = {at: path for at, path in {0: main, **named}.items() if path}
    implied = _implied(words, base)
    anchors = [path.parent for path in paths.values()] + ([base] if implied else [])
    if len({anchor.drive.lower() for anchor in anchors}) > 1:
        raise InputError(msg("The files that a command names must all be on one drive."))
    collector = FileCollector(Path(os.path.commonpath(anchors or [base])), others)
    for path in [*paths.values(), *implied]:
        collector.add_with_needs(path)

    if not main and os.path.dirname(words[0]):
        words = [str(locate(words[0], base)), *words[1:]]
    relative, absolute = list(words), list(words)
    for at, path in paths.items():
        option = _split_option(words[at])[0]
        relative[at] = f"{option}./{path.relative_to(collector.root).as_posix()}"
        absolute[at] = f"{option}{path}"
    if main:
        recipe = Recipe(main=relative[0].removeprefix("./"), words=tuple(relative[1:]))
    else:
        recipe = Recipe(words=tuple(relative), typed=True)
    files = [path for path in [*paths.values(), *implied] if "$" not in path.name]
    name = (files[0] if files else Path(words[0])).stem
    return freeze(name, shlex.join(absolute), recipe, collector.files)


def _split_option(word: str) -> tuple[str, str]:
    """Split `--book=book.txt` into `--book=` and `book.txt`."""
    option, equals, value = word.partition("=")
    return (option + equals, value) if equals and word.startswith("-") else ("", word)


def _named(word: str, base: Path) -> Path | None:
    value = _split_option(word)[1]
    path = locate(value, base)
    if not value or not os.path.exists(path) or path.name.lower() in PROTOCOL_FILES:
        return None
    # The system's files are in every sandbox, and "." holds far more than the bot.
    if (is_system(value) and not language_of(value)) or path == base or path in base.parents:
        return None
    if runtime_name(word) and starts_as_executable(path):
        return None
    return path if path.is_dir() or path.is_file() else None


def _implied(words: list[str], base: Path) -> list[Path]:
    """Files that are named indirectly: `java Main`, `python3 -m bot`, `sh -c "./bot 3"`."""
    found: list[Path | None] = []
    for before, word in itertools.pairwise(words):
        if runtime_name(words[0]) == "java" and os.path.isfile(base / f"{word}.class"):
            found += [base / f"{word}.class", *sorted(base.glob("*.class"))]
        elif before == "-m":
            module = word.partition(".")[0]
            found.append(_named(f"{module}.py", base) or _named(module, base))
        elif before in ("-cp", "-classpath") and os.pathsep in word:
            found += [_named(part, base) for part in word.split(os.pathsep)]
        elif before == "-c" and words[0].endswith("sh"):
            found += [_named(part.strip("'\";"), base) for part in word.split()]
    return [path for path in found if path and base in path.parents]
