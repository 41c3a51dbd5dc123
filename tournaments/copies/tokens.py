"""A source as tokens, which new names, comments and layout don't change.

A pattern cuts the text up, and Pygments only says which words are keywords: its lexers are
several times slower on whole files.
"""

import re
import zlib
from functools import cache, lru_cache
from pathlib import PurePosixPath

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Keyword, Operator
from pygments.util import ClassNotFound

from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import CPP, JAVASCRIPT, PASCAL, C, language_of

NAME = 0
"""The kind of every name and string."""

_INCLUDED = {".h": CPP, ".hpp": CPP, ".inc": PASCAL}
COMMENT_MARKS = ("/", "#", "{", "(", '"""', "'''")
# Everybody writes these alike, or they are a matter of style.
_BOILERPLATE = (
    r"(?m:^)[ \t]*(?:#[ \t]*(?:include|pragma)|import|from[ \t]+[\w.]+[ \t]+import)\b[^\n;]*"
    r"|\busing\s+(?:namespace\s+)?[\w.]+\s*;|\bstd\s*::|[{};\\]"
)
_PASCAL_BOILERPLATE = r"\{\$[^}\n]*\}?|(?i:\b(?:begin|end|(?:program|uses)\b[\w\s,.]*)\b)|;"


Token = tuple[int, int, int]
"""Its kind, its distance and its offset in the text.

The kind is NAME, or else a hash of the keyword, number or sign. A name's distance is how many
tokens ago it was last used, or 0. So names keep their pattern of use, and lose their spelling.
"""


def source_language(file: str) -> Language | None:
    language = language_of(file) or _INCLUDED.get(PurePosixPath(file).suffix.lower())
    return CPP if language is C else language  # A C source may be handed in again as C++.


def tokens(text: str, language: Language) -> list[Token]:
    found: list[Token] = []
    last_use: dict[str, int] = {}
    for match in _pattern(language).finditer(text):
        word, group = match[0], match.lastgroup
        if group == "skip" or (not group and word.startswith(COMMENT_MARKS)):
            continue
        if language is PASCAL:
            word = word.lower()
        if group and (kind := _kind(word, language.name)):
            found.append((kind, 0, match.start()))
        else:
            at = len(found)
            found.append((NAME, at - last_use.get(word, at), match.start()))
            last_use[word] = at
    return found


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    noise = language.comments_and_strings
    if language is JAVASCRIPT:
        noise += r"|'(?:\\.|[^'\\\n])*'"
    skip = _PASCAL_BOILERPLATE if language is PASCAL else _BOILERPLATE
    return re.compile(rf"{noise}|(?P<skip>{skip})|(?P<word>\w+|\S)")


@lru_cache(maxsize=2**16)
def _kind(word: str, language: str) -> int:
    if word.isidentifier() and not is_keyword(word, language):
        return NAME
    return zlib.crc32(word.encode(errors="replace")) + 1


@lru_cache(maxsize=2**12)
def is_keyword(word: str, language: str) -> bool:
    """A type counts as a name, so that changing every `int` to `long` hides nothing."""
    if len(word) > 20 or not (lexer := _lexer(language)):
        return False
    kind, _ = next(iter(lexer.get_tokens(f"{word} ")))
    return kind in Operator.Word or (kind in Keyword and kind not in Keyword.Type)


@cache
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language.lower())
    except ClassNotFound:
        return None
