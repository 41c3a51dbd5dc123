"""Showing stored text in the reader's language.

Records, leagues and caches hold English, whoever made them. Since a message is its own key in the
catalogues, stored text needs no other form: each message in it is recognised, with its fields,
and worded again. The rest, such as a compiler's output, stays as it is.

A field with a format is a number, or one word if the format is `s`. Any other may be any text.
"""

import re
import struct
from functools import cache, lru_cache
from string import Formatter
from typing import NamedTuple

from arena.translation import ENGLISH, LOCALES, catalogue, language, regrouped

_NUMBER = r"[-+]?\d+(?:[,.]\d+)*"
_WORD = r"\w[\w.]*?"
_TEXT = ".{0,2000}?"
_WITHIN_A_SENTENCE = r"(?:(?!\. ).){0,300}?"
_MAX_NESTING = 5
_ENOUGH_TO_RECOGNISE = 10
"""With fewer characters of its own, a phrase like `{a} in {b}` would match anybody's text."""
_ALSO_A_COMPILERS = "Error: {message}"
"""arena never stores this message, and Free Pascal and Java start their own lines with it."""


def retold(text: str) -> str:
    """Stored English text, in the language in use."""
    return text if language() == ENGLISH else _retold(text, language())


class _Message(NamedTuple):
    keys: list[str]
    """The message, and its plural if it has one."""
    literals: list[str]
    """What stands between its fields."""
    pattern: str


@lru_cache(maxsize=1024)
def _retold(text: str, language: str, depth: int = 0) -> str:
    likely = [each for each in _messages(language) if all(part in text for part in each.literals)]
    told = []
    while matches := [(found, each) for each in likely if (found := re.search(each.pattern, text))]:
        # The first message is taken, and of two that start together, the one that says more.
        found, message = min(matches, key=lambda m: (m[0].start(), -len("".join(m[1].literals))))
        told += [text[: found.start()], _worded(message, found.groupdict(), language, depth)]
        likely, text = [each for _, each in matches], text[found.end() :]
    return "".join([*told, text])


def _worded(message: _Message, fields: dict[str, str], language: str, depth: int) -> str:
    if len(message.keys) == 1:
        translation = catalogue(language).gettext(message.keys[0])
    else:
        one, many = message.keys
        n = int(re.sub(r"\D", "", fields.get("n", "1"))[-9:])
        translation = catalogue(language).ngettext(one, many, n)
    words = []
    for literal, name, spec, conversion in Formatter().parse(translation):
        value = fields.get(name, "1") if name else ""
        if spec and "," in spec:
            value = regrouped(value)
        # A field may hold a message too, but a single word or a quotation is somebody's own.
        elif " " in value and not conversion and depth < _MAX_NESTING:
            value = _retold(value, language, depth + 1)
        words += [literal, value]
    return "".join(words)


@cache
def _messages(language: str) -> list[_Message]:
    """gettext can't list a catalogue's keys, so they are read from the table in its file."""
    data = (LOCALES / language / "LC_MESSAGES" / "arena.mo").read_bytes()
    count, table = struct.unpack_from("2I", data, 8)
    spans = struct.iter_unpack("2I", data[table : table + 8 * count])
    entries = [data[start : start + size].decode().split("\0") for size, start in spans if size]
    return [message for keys in entries for form in keys if (message := _message(keys, form))]


def _message(keys: list[str], form: str) -> _Message | None:
    """None for a message that has too little of its own to be recognised."""
    parts = list(Formatter().parse(form))
    literals = [literal for literal, *_ in parts]
    own = "".join(literals)
    fields = {name: _value(name, spec) for _, name, spec, _ in parts if name}
    opens, closes = re.match("[A-Z(]", form), form.endswith((".", "?", ")"))
    vague = [*fields.values()][:1] == [_TEXT] and not opens and len(own) < _ENOUGH_TO_RECOGNISE
    if vague or form == _ALSO_A_COMPILERS or not re.search("[A-Za-z]", own):
        return None
    # A sentence may stand among others, but a phrase must end its line, and a label fill it.
    if opens and closes:
        start = r"(?<!\S)"
    elif closes or fields:
        start = r"(?:^|(?<=^ )|(?<=[.:] ))(?! )"
    else:
        start = "^"
    end = r"(?!\S)" if closes else "$" if fields.get(parts[-1][1] or "") == _TEXT else r"(?=\.?$)"
    # Each field is matched atomically with the words after it, so that no text makes this slow.
    pattern = ""
    for literal, name, _, _ in parts:
        pattern += re.escape(literal)
        if name in fields:
            value = fields.pop(name)
            leads = value == _TEXT and not pattern
            pattern += f")(?>(?P<{name}>{_WITHIN_A_SENTENCE if leads else value})"
        elif name:
            pattern += f"(?P={name})"
    return _Message(keys, literals, f"(?m){start}(?>{pattern}{end})")


def _value(name: str, spec: str | None) -> str:
    return _WORD if spec == "s" else _NUMBER if spec or name == "n" else _TEXT
