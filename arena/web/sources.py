"""A handed-in file as the texts that a page shows, with their lines coloured."""

import re
from functools import cache
from typing import NamedTuple

from markupsafe import Markup, escape

from arena import textfiles
from arena.archives import ArchiveLimits, is_archive, read_archive
from arena.errors import InputError
from arena.referees.programs.finding.file_kinds import litter_parts
from arena.referees.programs.languages.language import Language
from arena.tournaments.copies.tokens import COMMENT_MARKS, is_keyword, source_language
from arena.views.text import printable

TEXT_BYTES = 256 << 10
"""The largest file that a page shows or edits."""
_SHOWN = ArchiveLimits(files=50, megabytes=1)
_BUILD_FILES = ("bot.toml", "makefile", ".sh")


class SourceFile(NamedTuple):
    name: str
    text: str | None
    """None if it is too large to show, or not text."""


def source_file(name: str, data: bytes) -> SourceFile:
    text = None if len(data) > TEXT_BYTES or is_archive(name) else textfiles.decode(data)
    return SourceFile(name, None if text and "\0" in text else text)


def source_files(name: str, data: bytes) -> list[SourceFile]:
    """Of an archive, only the sources. An IDE's own files may be many times their size."""

    def skip(path: str) -> bool:
        is_source = source_language(path) or path.lower().endswith(_BUILD_FILES)
        return not is_source or bool(litter_parts(path))

    if not is_archive(name):
        return [source_file(name, data)]
    try:
        files = read_archive(data, _SHOWN, name=name, skip=skip)
    except InputError:
        files = {}
    return [source_file(*each) for each in files.items()] or [SourceFile(name, None)]


def coloured_lines(text: str, file_name: str) -> list[Markup]:
    """Pygments only says which words are keywords, since its lexers can be made very slow."""
    text, language = printable(text).removesuffix("\n"), source_language(file_name)
    if not language:
        return [escape(line) for line in text.split("\n")]
    html = []
    for found in _pieces(language).finditer(text):
        piece, kind = found[0], found.lastgroup
        if kind == "word":
            kind = "keyword" if is_keyword(piece, language.name) else "plain"
        kind = kind or ("comment" if piece.startswith(COMMENT_MARKS) else "string")
        # Each line is whole markup by itself.
        rows = map(escape, piece.split("\n"))
        tagged = (row if kind == "plain" else f'<i class="{kind}">{row}</i>' for row in rows)
        html.append("\n".join(tagged))
    return [Markup(line) for line in "".join(html).split("\n")]


@cache
def _pieces(language: Language) -> re.Pattern[str]:
    others = r"(?P<number>\d[\w.]*)|(?P<word>\w+)|(?P<plain>\s+|\S)"
    return re.compile(f"{language.comments_and_strings}|{others}")
