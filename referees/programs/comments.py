"""The comments of arena's own starters, in the reader's language.

Each line of comment, and each docstring, is a message in the catalogues.
"""

import re
from pathlib import Path

from arena.translation import catalogue, language

# A comment with an equals sign is a setting to uncomment, and stays as it is.
_COMMENT = re.compile(r'(?<!\S)(?://|#) ([^=\n]+)$|"""([\s\S]+?)\s*"""', re.MULTILINE)
# Without a BOM, Visual Studio, Delphi and PascalABC.NET may take a file for Windows' code page.
# javac refuses one.
_NEED_A_BOM = (".c", ".cpp", ".cs", ".pas")


def comments(file: Path) -> list[str]:
    return [line or docstring for line, docstring in _COMMENT.findall(file.read_text("utf-8"))]


def with_translated_comments(file: Path) -> bytes:
    text = _COMMENT.sub(_translated, file.read_text("utf-8"))
    marked = file.suffix in _NEED_A_BOM and not text.isascii()
    return text.encode("utf-8-sig" if marked else "utf-8")


def _translated(found: re.Match[str]) -> str:
    comment = found[1] or found[2]
    return found[0].replace(comment, catalogue(language()).gettext(comment))
