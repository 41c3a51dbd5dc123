"""What a file is: junk, an IDE's litter, an executable, or handed in but not a program."""

import os
import re
from pathlib import Path

from arena.archives import archive_stem, is_archive
from arena.errors import InputError, os_reason
from arena.messages import AnyText, msg, translatable
from arena.referees.process.system import tools
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import (
    CPP,
    PYTHON,
    C,
    hosts_languages,
    language_of,
    languages_to_try,
)
from arena.referees.programs.program import is_executable
from arena.textfiles import decode

MANIFEST = "bot.toml"

_JUNK_NAMES = ("__pycache__", "__macosx", "thumbs.db", "desktop.ini")
_JUNK_STARTS = (".", "#", "~$")
_JUNK_ENDS = ("~", ".swp", ".swo", ".bak", ".orig", ".tmp", ":zone.identifier")
GENERATED_FOLDER_MARKS = ("pyvenv.cfg", "CACHEDIR.TAG")
_IDE_FOLDERS = (
    *("debug", "release", "x64", "x86", "win32", "win64", "ipch", "obj", "bin", "out"),
    *("__history", "__recovery", "backup", "cmake-build-debug", "cmake-build-release"),
)
_IDE_ENDS = (".sdf", ".ncb", ".suo", ".vc.db", ".pdb", ".ilk", ".pch", ".obj", ".dcu", ".exe")
# What browsers and Explorer add to the name of a file that is already there.
COPY_MARK = r"(?i)(?: ?\(\d{1,3}\)| [-—–] (?:копия|copy))+$"

START_BYTES = 2**16
"""How much of a file it takes to tell what it is."""

_NOT_PROGRAMS = {
    ".exe": translatable(
        "{file} is a Windows program, which can't run here. Give its source instead."
    ),
    ".jar": translatable(
        '{file} is not executable. Run it by a command, or a bot.toml: "java -jar {file}".'
    ),
    ".class .pyc .obj .dcu .dll": translatable("{file} is compiled. Hand in its source instead."),
    ".rar .7z .gz .bz2 .xz": translatable(
        "{file} is an archive that arena can't open. Pack it as a zip instead."
    ),
    ".zip .tgz .tar": translatable("{file} is an archive inside the bot. Unpack it."),
    ".ipynb": translatable("{file} is a notebook. Export it as a .py file, and hand that in."),
    ".sb .sb2 .sb3": translatable(
        "{file} is a Scratch project, which can't read a position. Hand in a source ({suffixes})."
    ),
    ".doc .docx .odt .rtf .pdf .jpg .jpeg .png": translatable(
        "{file} is a document or a picture. Hand in the source file itself ({suffixes})."
    ),
    ".sln .vcxproj .csproj .dproj .lpi .cbp .dev .pabcproj .lnk .url": translatable(
        "{file} only points to a program's files. Hand in the sources, or their folder as a zip."
    ),
    ".pyw": translatable("{file} is Python. Rename it to {stem}.py."),
    ".sh .bash": translatable("{file} is a script, and needs a #! line, such as #!/bin/sh."),
    ".bas .vb .kum .hs .lua .php .rb .ts .pl .swift .scala .bat .cmd .ps1": translatable(
        "{file} is in a language that this machine doesn't have. Hand in one of {suffixes}, or"
        " ask the host to add the language to languages.toml."
    ),
}
_ADVICE_BY_SUFFIX = {
    suffix: text for suffixes, text in _NOT_PROGRAMS.items() for suffix in suffixes.split()
}
_QUOTES_CODE = (".md", ".rst", ".html", ".json", ".toml", ".log", ".h", ".hpp", ".inc")


def is_junk(name: str) -> bool:
    """Whether this is hidden, or left by an editor or a system."""
    name = name.lower()
    return name in _JUNK_NAMES or name.startswith(_JUNK_STARTS) or name.endswith(_JUNK_ENDS)


def litter_parts(name: str) -> list[str]:
    """The parts of a relative path that mark it as left by an IDE, in lower case."""
    *folders, file = name.lower().split("/")
    return [folder for folder in folders if folder in _IDE_FOLDERS] + [file] * file.endswith(
        _IDE_ENDS
    )


def is_manifest(name: str) -> bool:
    # Notepad adds .txt, and Explorer hides it.
    return name.lower() in (MANIFEST, f"{MANIFEST}.txt")


def entry_stem(path: Path) -> str:
    if os.path.isdir(path):
        return path.name
    return archive_stem(path.name) if is_archive(path.name) else path.stem


def is_generated(folder: Path) -> bool:
    """Whether this is a virtual environment, or a build tool's cache such as Cargo's `target`."""
    return any(os.path.exists(folder / mark) for mark in GENERATED_FOLDER_MARKS)


def starts_as_executable(path: Path) -> bool:
    return is_executable(first_bytes(path, 8))


def is_named_as_executable(name: str) -> bool:
    """Whether this system starts it because of its suffix, as Windows does an .exe.

    This is only a last resort, so that a folder has the same main file and hash on every system.
    """
    return bool(tools.SUFFIX) and name.lower().endswith(tools.SUFFIX)


def first_bytes(path: Path, count: int) -> bytes:
    """Nothing, unless this is an ordinary file that can be read."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(count)
    except OSError:
        return b""


def list_folder(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(
            msg("Can't read the folder {folder}: {reason}.", folder=folder, reason=os_reason(error))
        ) from error


def is_meant_as_program(name: str, start: bytes) -> bool:
    """Whether a file that can't be started is probably somebody's work, and not notes or data."""
    stem, suffix = os.path.splitext(name.lower())
    return stem != "readme" and (suffix in _ADVICE_BY_SUFFIX or bool(_language_inside(name, start)))


def why_not_a_program(name: str, start: bytes) -> AnyText:
    stem, suffix = os.path.splitext(name)
    suffixes = " ".join(dict.fromkeys(language.suffixes[0] for language in hosts_languages()))
    if known := _ADVICE_BY_SUFFIX.get(suffix.lower()):
        return msg(known, file=name, stem=stem, suffixes=suffixes)
    if language_of(stem):
        return msg(
            "{file} is not executable. If it is a source, rename it to {stem}.",
            file=name,
            stem=stem,
        )
    if language := _language_inside(name, start):
        return msg(
            "{file} has {language} inside. Rename it to {new}.",
            file=name,
            language=language.name,
            new=stem + language.suffixes[0],
        )
    if not suffix and re.search(rb"(?m)^\s*(?:echo|exec|while|read|cd|python3?) ", start):
        return msg(_ADVICE_BY_SUFFIX[".sh"], file=name)
    return msg(
        "{file} is not executable, and not a source file ({suffixes}).",
        file=name,
        suffixes=suffixes,
    )


def _language_inside(name: str, start: bytes) -> Language | None:
    if name.lower().endswith(_QUOTES_CODE) or languages_to_try(name):
        return None
    text = decode(start[:START_BYTES])
    seen = [each for each in hosts_languages() if each.looks_like and "\0" not in text]
    # C++ may include C's headers, and a line of several languages can pass for Python.
    seen.sort(key=lambda each: {CPP.name: 0, C.name: 2, PYTHON.name: 3}.get(each.name, 1))
    return next((each for each in seen if re.search(each.looks_like, text)), None)
