"""Filling the templates, such that text from users and bots stays text."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import msgspec
from markupsafe import Markup

from arena import textfiles
from arena.durations import duration
from arena.errors import InputError, cant_write
from arena.messages import Message, text_of
from arena.translation import language, tr, tr_plural, worded
from arena.version import __version__
from arena.views.common.annotations import seat_colour
from arena.views.common.bracket_notes import decision, stage_title
from arena.views.common.league_notes import mean_text, ranking_rule, seat_remarks
from arena.views.common.text import points_text, printable, score_text

_HERE = Path(__file__).parent


class LanguageLink(NamedTuple):
    """Where a server has the same page in one of the languages."""

    code: str
    name: str
    address: str


def render(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)


def save_page(page: str, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        textfiles.write_bytes(path, page.encode())
    except OSError as error:
        raise InputError(cant_write(path, error)) from error


def asset_names() -> list[str]:
    return sorted(file.name for kind in ("css", "js") for file in _HERE.glob(f"static/*.{kind}"))


@cache
def asset(name: str) -> Markup:
    """A script or style sheet."""
    return Markup((_HERE / "static" / name).read_text(encoding="utf-8"))


def _script_json(document: object) -> Markup:
    """JSON for a script element, which only a `<` could end."""
    return Markup(msgspec.json.encode(document).decode().replace("<", "\\u003c"))


def _signed(number: float) -> str:
    return f"{round(number):+}".replace("-", "−") if round(number) else "0"


def _shown(value: object) -> object:
    """Word messages, and spell out control characters. Markup is a subclass of str, and passes."""
    return printable(text_of(value)) if type(value) in (str, Message) else value


@cache
def environment() -> jinja2.Environment:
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
        duration=duration, points=points_text, script_json=_script_json, signed=_signed
    )
    environment.filters.update(mean=mean_text, score=score_text, worded=worded)
    environment.globals.update(ranking_rule=ranking_rule)
    environment.globals.update(asset=asset, seat_colour=seat_colour, version=__version__)
    environment.globals.update(language=language, tr=tr, tr_plural=tr_plural)
    environment.globals.update(
        decision=decision, seat_remarks=seat_remarks, stage_title=stage_title
    )
    return environment
