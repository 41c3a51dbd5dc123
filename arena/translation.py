"""Putting messages into the reader's language, with the catalogues under `locales/`.

This is for views. `referees/` and `tournaments/` make messages, and never word them.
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

from arena.messages import AnyText, msg, msg_plural

LOCALES = Path(__file__).with_name("locales")
ENGLISH = "en"

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def worded(text: AnyText) -> str:
    """A message in the language in use. A plain string stays as it is."""
    if isinstance(text, str):
        return text
    words = catalogue(language())
    if text.plural:
        template = words.ngettext(text.template, *text.plural)
    else:
        template = text.template and words.gettext(text.template)
    return text.filled(template, _worded_field)


def _worded_field(field: str, argument: AnyText) -> str:
    return regrouped(worded(argument)) if "," in field else worded(argument)


def tr(template: str, /, **arguments: object) -> str:
    return worded(msg(template, **arguments))


def tr_plural(one: str, many: str, n: int, /, **arguments: object) -> str:
    return worded(msg_plural(one, many, n, **arguments))


def regrouped(number: str) -> str:
    """A number like 1,234, with the mark that the language's catalogue has in a thousand."""
    return number.replace(",", tr("1,000")[1:-3])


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
