"""Filling the templates, such that text from users and bots stays text."""

import base64
import hashlib
import re
from collections.abc import Callable
from contextvars import ContextVar
from datetime import datetime, timedelta, timezone
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import msgspec
from markupsafe import Markup

from arena import textfiles
from arena.errors import InputError, cant_write
from arena.messages import AnyText, Message, duration, text_of
from arena.referees.games.base import PLAIN_TEXT
from arena.tournaments.results.summary import winners
from arena.translation import language, tr, tr_plural, worded
from arena.version import __version__
from arena.views.colours import seat_colour
from arena.views.limits import game_limits, problem_limits
from arena.views.notes import (
    decision,
    mean_text,
    place_range,
    place_remarks,
    ranking_rule,
    rung_text,
    seat_name,
    seat_remarks,
    stage_title,
    table_remarks,
)
from arena.views.status import status_remarks, verdict_text
from arena.views.text import points_text, printable, score_text
from arena.web.sources import coloured_lines

_HERE = Path(__file__).parent
STATIC = _HERE / "static"


TASK_PATH = ContextVar("task_path", default="")
"""Where a club's server has the task whose page is being made. Templates call it `at()`."""


class LanguageLink(NamedTuple):
    """Where a server has the same page in one of the languages."""

    code: str
    name: str
    address: str


class Links(NamedTuple):
    """Where a league's pages are, from one of them. A site and a server differ in little else."""

    root: str
    """Leads to the folder that has assets/ in it."""
    table: str
    show: str
    bot: Callable[[str], str]
    game: Callable[[int], str]
    """Empty for a game that has no page."""


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def save_page(page: str, path: Path, kind: str) -> None:
    """A comment says what kind of page it is, so that only another such may replace it."""
    stamp = f"<!-- Written by arena: {kind} -->".encode()
    textfiles.refuse_other_kind(path, lambda file: stamp in file.read(200))
    doctype, _, rest = page.encode().partition(b">")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        textfiles.write_bytes(path, doctype + b">\n" + stamp + rest)
    except OSError as error:
        raise InputError(cant_write(path, error)) from error


def asset_names() -> list[str]:
    """Those of a static site. A server has the ones in `served/` too."""
    return sorted(file.name for kind in ("css", "js") for file in STATIC.glob(f"*.{kind}"))


@cache
def asset(name: str) -> Markup:
    """A script or style sheet."""
    return Markup((STATIC / name).read_text(encoding="utf-8"))


def slug(name: str) -> str:
    """A lasting file name for a bot, safe on any host and distinct where case is ignored."""
    readable = "-".join(re.findall("[a-z0-9]+", name.lower()))[:30] or "bot"
    return f"{readable}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:10]}"


def _script_json(document: object) -> Markup:
    """JSON for a script element, which only a `<` could end."""
    return Markup(msgspec.json.encode(document).decode().replace("<", "\\u003c"))


def _signed(number: float) -> str:
    return f"{round(number):+}".replace("-", "−") if round(number) else "0"


def _markdown(text: AnyText) -> Markup:
    from markdown_it import MarkdownIt

    return Markup(MarkdownIt("js-default").render(printable(text)))  # This preset escapes HTML.


@lru_cache(maxsize=512)
def _qr_code(link: str) -> Markup:
    import segno

    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3))


def _moment(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"


def _deadline(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} {timezone(time.utcoffset() or timedelta())}"


def _file_size(size: int) -> str:
    if size < 1 << 20:
        return tr("{size:,} KB", size=max(1, round(size / 1024)))
    return tr("{size:.3g} MB", size=size / (1 << 20))


def _shown(value: object) -> object:
    """Word messages, and spell out control characters. Markup is a subclass of str, and passes."""
    if type(value) is str and value.isprintable():
        return value
    return printable(text_of(value)) if type(value) in (str, Message) else value


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        base64=lambda data: base64.b64encode(data).decode(),
        coloured_lines=coloured_lines,
        deadline=_deadline,
        duration=duration,
        file_size=_file_size,
        markdown=_markdown,
        mean=mean_text,
        moment=_moment,
        points=points_text,
        qr_code=_qr_code,
        score=score_text,
        script_json=_script_json,
        signed=_signed,
        slug=slug,
        worded=worded,
    )
    environment.globals.update(
        asset=asset,
        at=TASK_PATH.get,
        table_remarks=table_remarks,
        verdict_text=verdict_text,
        decision=decision,
        game_limits=game_limits,
        language=language,
        problem_limits=problem_limits,
        rung_text=rung_text,
        seat_name=seat_name,
        place_range=place_range,
        place_remarks=place_remarks,
        plain_text=PLAIN_TEXT,
        ranking_rule=ranking_rule,
        seat_colour=seat_colour,
        seat_remarks=seat_remarks,
        stage_title=stage_title,
        status_remarks=status_remarks,
        tr=tr,
        tr_plural=tr_plural,
        version=__version__,
        winners=winners,
    )
    return environment
