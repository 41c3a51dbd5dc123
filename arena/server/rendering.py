"""Filling the server's templates, which extend those in `web/`."""

from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import urlencode

import jinja2
import segno
from markdown_it import MarkdownIt
from markupsafe import Markup

from arena.referees.games.base import PLAIN_TEXT
from arena.translation import tr
from arena.views.common.text import printable
from arena.web.render import environment

_HERE = Path(__file__).parent


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def bot_address(name: str) -> str:
    """From the site's root. A name may hold any character, so it goes in the query."""
    return f"bot?{urlencode({'name': name}, errors='replace')}"


def _markdown(text: str) -> Markup:
    return Markup(MarkdownIt("js-default").render(printable(text)))  # This preset escapes HTML.


@lru_cache(maxsize=512)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3))


def _moment(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"


def _file_size(size: int) -> str:
    if size < 1 << 20:
        return tr("{size:,} KB", size=max(1, round(size / 1024)))
    return tr("{size:.3g} MB", size=size / (1 << 20))


@cache
def _environment() -> jinja2.Environment:
    shared = environment()
    assert shared.loader
    loader = jinja2.ChoiceLoader([jinja2.FileSystemLoader(_HERE / "templates"), shared.loader])
    own = shared.overlay(loader=loader)
    own.filters = shared.filters | {
        "bot_address": bot_address,
        "file_size": _file_size,
        "markdown": _markdown,
        "moment": _moment,
        "qr_code": _qr_code,
    }
    own.globals = {**shared.globals, "plain_text": PLAIN_TEXT}
    return own
