"""What a person reads, in their language.

A message is a whole English sentence with fields in braces, as for `str.format`. It is its own key
in the catalogues under `locales/`. Translate when text is shown, and store the English, which
`retelling.retold` words for each reader.
"""

import gettext
import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter

LOCALES = Path(__file__).with_name("locales")
ENGLISH = "en"

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def tr(message: str, /, **fields: object) -> str:
    return _filled(catalogue(language()).gettext(message), fields)


def tr_plural(one: str, many: str, n: int, /, **fields: object) -> str:
    """As `tr`, in the form that suits the number. The message has it as the field `n`."""
    return _filled(catalogue(language()).ngettext(one, many, n), {"n": n, **fields})


def english(message: str, /, **fields: object) -> str:
    """As `tr`, for text that is stored or sent to another process. It is `retold` when shown."""
    return message.format(**fields)


def translatable(message: str) -> str:
    """Mark a message in a table for the catalogues. It is given to `tr` when it is shown."""
    return message


def regrouped(number: str) -> str:
    """A number like 1,234, with the mark that the language's catalogue has in a thousand."""
    return number.replace(",", tr("1,000")[1:-3])


class _Numbers(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return regrouped(text) if "," in format_spec else text


def _filled(message: str, fields: dict[str, object]) -> str:
    return _Numbers().vformat(message, (), fields)


def language() -> str:
    """The code of the language in use: one of `languages()`."""
    return _chosen.get() or _known(os.environ.get("ARENA_LANG") or _system_language())


@cache
def languages() -> tuple[str, ...]:
    """English, and each that has a catalogue."""
    return (ENGLISH, *sorted(file.parts[-3] for file in LOCALES.glob("*/LC_MESSAGES/arena.mo")))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use this language in the block, as for one request to the server."""
    token = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def _system_language() -> str:
    variables = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale as in Russian_Russia.
    return next(filter(None, variables), locale.setlocale(locale.LC_CTYPE))


@cache
def _known(name: str) -> str:
    """`ru` for `ru_RU.UTF-8` or `Russian_Russia`. A language with no catalogue gives English."""
    word = re.split("[^a-z]", name.lower())[0]
    code = word if word in languages() else locale.normalize(word).partition("_")[0]
    return code if code in languages() else ENGLISH


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("arena", LOCALES, [language], fallback=True)
