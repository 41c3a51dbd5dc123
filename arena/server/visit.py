"""One request, as a route's function sees it: who asks, what they sent, and how to answer."""

import hashlib
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from arena.referees.programs.building.toolchains import is_installed
from arena.server.addresses import is_local
from arena.server.guards import File, Form
from arena.server.language import language_links
from arena.server.rendering import render
from arena.starters import starter_files
from arena.tournaments.contest.cached import Cached
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.games.results import Standings
from arena.tournaments.contest.people.who import STRANGER, Who
from arena.tournaments.contest.practice.by_hand import HandGames
from arena.tournaments.contest.refusals import Refusal
from arena.translation import language, tr
from arena.web.render import LanguageLink


class Audience(Enum):
    """Who may use a route at all. The contest then decides whose things they may see."""

    ANYONE = auto()
    SIGNED_IN = auto()
    ENTRANTS = auto()
    HOST = auto()


class Route(NamedTuple):
    method: str
    path: str
    audience: Audience
    answer: Callable[["Visit"], Response]
    takes_bot: bool = False
    """Whether its form holds a submission, which may be large."""
    runs_bots: bool = False
    """Whether it has to wait for house bots."""
    quick: bool = False
    """Whether it only reads the table, and so needs no thread while that is kept ready."""


@dataclass
class Site:
    """What all requests share."""

    contest: Contest
    hand_games: HandGames
    address: str

    def __post_init__(self) -> None:
        folder = self.contest.folder.resolve()
        self.name = folder.name
        # A browser sends a cookie to every port of a host, so each league names its own.
        self.cookie = f"arena-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}"
        self._parts: dict[object, Cached[str]] = {}
        self.starters = Cached(self._buildable_starters, self._starters_stamp)
        """By the language's name. One that this machine can't build would only be rejected."""

    def shared(self, make: Callable[["Site", Standings], str]) -> Markup:
        """HTML that goes by the table alone, made once for all who read it in one language."""
        part = self.contest.made_from_table(partial(make, self))
        return Markup(self._parts.setdefault((make, language()), part).get())

    def _buildable_starters(self) -> dict[str, Path]:
        files = starter_files(self.contest.config.game)
        return {each.name: file for each, file in files.items() if is_installed(each)}

    def _starters_stamp(self) -> object:
        """PATH is searched for compilers once a minute, since that is too slow for each page."""
        return self.contest.config.game, time.monotonic() // 60


@dataclass
class Visit:
    request: Request
    site: Site
    who: Who = STRANGER
    token: str = ""
    form: Form = field(default_factory=dict)
    file: File | None = None

    @property
    def contest(self) -> Contest:
        return self.site.contest

    @property
    def id(self) -> int:
        """The number in the route's path."""
        return int(self.request.path_params["id"])

    @property
    def address(self) -> str:
        """The server's address for others. One that works only on this machine is no use."""
        url = self.request.url
        return self.site.address if is_local(url.hostname or "") else f"{url.scheme}://{url.netloc}"

    @property
    def languages(self) -> list[LanguageLink]:
        """The switch leads back to this page, unless it answers a form."""
        url = self.request.url
        here = f"{url.path}?{url.query}" if url.query else url.path
        return language_links(here if self.request.method == "GET" else "/")

    def link(self, token: str) -> str:
        return f"{self.address}/enter#{token}"

    def text(self, name: str) -> str:
        """A field of the form or the query."""
        return self.form.get(name) or self.request.query_params.get(name, "")

    def number(self, name: str) -> int | None:
        return whole_number(text) if (text := self.text(name).strip()) else None

    def page(self, template: str, code: int = 200, /, **values: object) -> Response:
        """A page that is unchanged since the browser last asked is not sent again."""
        html = render(
            template,
            league=self.site.name,
            config=self.contest.config,
            closed=self.contest.closed,
            who=self.who,
            languages=self.languages,
            **values,
        ).encode()
        tag = {"ETag": f'"{hashlib.sha256(html).hexdigest()[:32]}"'}
        if code == 200 and self.request.headers.get("if-none-match") == tag["ETag"]:
            return Response(status_code=304, headers=tag)
        return HTMLResponse(html, code, tag)


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 15):
        raise Refusal(tr("{text!r} is not a whole number.", text=text[:40]))
    return int(text)


def go_to(path: str, **query: object) -> Response:
    return RedirectResponse(f"{path}?{urlencode(query)}" if query else path, 303)
