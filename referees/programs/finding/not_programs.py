"""Files that are handed in as programs but can't be started, and what to hand in instead."""

import os
import re

from arena.messages import AnyText, msg, translatable
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import (
    CPP,
    PYTHON,
    C,
    hosts_languages,
    language_of,
    languages_to_try,
)
from arena.textfiles import decode

START_BYTES = 2**16
"""How much of a file it takes to tell what it is."""

_KINDS = {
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
_BY_SUFFIX = {suffix: text for suffixes, text in _KINDS.items() for suffix in suffixes.split()}
_QUOTES_CODE = (".md", ".rst", ".html", ".json", ".toml", ".log", ".h", ".hpp", ".inc")


def is_meant_as_program(name: str, start: bytes) -> bool:
    """Whether a file that can't be started is probably somebody's work, and not notes or data."""
    stem, suffix = os.path.splitext(name.lower())
    return stem != "readme" and (suffix in _BY_SUFFIX or bool(_language_inside(name, start)))


def why_not_a_program(name: str, start: bytes) -> AnyText:
    stem, suffix = os.path.splitext(name)
    suffixes = " ".join(dict.fromkeys(language.suffixes[0] for language in hosts_languages()))
    if known := _BY_SUFFIX.get(suffix.lower()):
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
        return msg(_BY_SUFFIX[".sh"], file=name)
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
