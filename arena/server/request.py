"""One request, as a route's function sees it: who asks, what they sent, and how to answer."""

import hashlib
import os
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import quote, urlencode

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from arena.referees.games.extended import Rules
from arena.referees.process.backend import Backend
from arena.referees.programs.building.toolchains import is_installed
from arena.referees.records.timeline import Timeline
from arena.server.addresses import is_local
from arena.server.guards import File, Form
from arena.server.language import language_links
from arena.starters import starter_files
from arena.tournaments.contest.access import STRANGER, Audience, Refusal, Who
from arena.tournaments.contest.accounts import Card
from arena.tournaments.contest.by_hand import HandGames
from arena.tournaments.contest.club import Club
from arena.tournaments.contest.contest import Contest, VisibleGame
from arena.tournaments.league.snapshot import Snapshot
from arena.translation import language, tr
from arena.web.render import TASK_PATH, LanguageLink, Links, render
from arena.web.replay_page import Place, replay_page

T = TypeVar("T")


def task_path(name: str) -> str:
    return f"/{quote(name, errors='replace')}"


def links() -> Links:
    at = TASK_PATH.get()
    return Links(
        "/",
        table=f"{at}/",
        show=f"{at}/show",
        # A name may hold any character, so it goes in the query.
        bot=lambda name: f"{at}/bot?{urlencode({'name': name}, errors='replace')}",
        game=lambda id: f"{at}/games/{id}",
    )


class Route(NamedTuple):
    method: str
    path: str
    audience: Audience
    answer: Callable[["RouteRequest"], Response | Awaitable[Response]]
    takes_bot: bool = False
    """Whether its form holds a submission, which may be large."""
    takes_text: bool = False
    """Whether its form holds the editor's text."""
    runs_bots: bool = False
    """Whether it has to wait for house bots."""
    for_games: bool = False
    """Whether a problem's contest lacks it."""


@dataclass
class Server:
    """What all requests share."""

    people: Contest | Club
    backend: Backend
    addresses: Sequence[str]
    """Where it can be reached. The contest's own address is one of them."""
    listening: str = ""
    """The machine's address that it listens on."""
    self_signed: bool = False

    def __post_init__(self) -> None:
        folder = self.people.folder.resolve()
        self.name = folder.name
        # A browser sends a cookie to every port of a host, so each league names its own.
        self.cookie = f"arena-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}"
        kept = self.people.address
        self.address = kept if kept in self.addresses else self.addresses[0]
        """For links and cards."""
        # Cards are stored only as hashes, so these are what a reloaded page can show.
        self.invited: list[dict[str, Card | None]] = []
        self.joined: dict[str, Card] = {}
        """By the cookie of the browser that joined."""
        self._shared: dict[object, tuple[object, Any]] = {}
        self._hand_games: dict[Contest, HandGames] = {}

    def close(self) -> None:
        for each in self._hand_games.values():
            each.close()

    def hand_games(self, contest: Contest) -> HandGames:
        if contest not in self._hand_games:
            self._hand_games.setdefault(contest, HandGames(self.backend))
        return self._hand_games[contest]

    def shared(self, key: object, table: object, make: Callable[[], T]) -> T:
        """What goes by a table alone is made once for all who read it in one language."""
        key = key, TASK_PATH.get(), language()
        kept = self._shared.get(key)
        if not kept or kept[0] is not table:
            kept = self._shared[key] = table, make()
        return cast(T, kept[1])


@lru_cache(16)
def _buildable_starters(game: Rules, minute: int) -> dict[str, Path]:
    """PATH is searched for compilers once a minute, since that is too slow for each page."""
    return {each.name: file for each, file in starter_files(game).items() if is_installed(each)}


@dataclass
class RouteRequest:
    http: Request
    server: Server
    who: Who = STRANGER
    form: Form = field(default_factory=dict)
    file: File | None = None

    task: Contest | None = None
    """None on a club's own pages."""

    @property
    def contest(self) -> Contest:
        assert self.task
        return self.task

    @property
    def people(self) -> Contest | Club:
        return self.server.people

    @property
    def club(self) -> Club:
        assert isinstance(self.people, Club)
        return self.people

    @property
    def title(self) -> str:
        return self.contest.folder.name if TASK_PATH.get() else self.server.name

    @property
    def frozen(self) -> bool:
        """Whether the asker may see only what came before the freeze."""
        return bool(self.contest.config.frozen_at) and not self.who.host

    @property
    def snapshot(self) -> Snapshot:
        return self.contest.snapshot_for(self.who)

    @property
    def hand_games(self) -> HandGames:
        return self.server.hand_games(self.contest)

    @property
    def starters(self) -> dict[str, Path]:
        """By the language's name. One that this machine can't build would only be rejected."""
        return _buildable_starters(self.contest.config.game, minute=int(time.monotonic() // 60))

    def shared(self, make: Callable[["RouteRequest", Snapshot], T]) -> T:
        """`make` may go by `frozen`, and by nothing else of the asker."""
        snapshot = self.snapshot
        return self.server.shared((make, self.frozen), snapshot, lambda: make(self, snapshot))

    @property
    def id(self) -> int:
        """The number in the route's path."""
        return int(self.http.path_params["id"])

    @property
    def cookie(self) -> str:
        return self.http.cookies.get(self.server.cookie, "")

    @property
    def client(self) -> str:
        # A listener on both kinds of address gives an IPv4 one this prefix.
        return self.http.client.host.removeprefix("::ffff:") if self.http.client else ""

    @property
    def may_be_host(self) -> bool:
        """Whoever watches a network could take the host's secrets from plain HTTP."""
        here = is_local(self.client) or self.client == self.server.listening
        return here or self.http.url.scheme == "https"

    @property
    def address(self) -> str:
        """The server's address for others: the chosen one, unless this came by an unknown one."""
        url = self.http.url
        asked = f"{url.scheme}://{url.netloc}"
        known = is_local(url.hostname or "") or asked in self.server.addresses
        return self.server.address if known else asked

    @property
    def languages(self) -> list[LanguageLink]:
        """The switch leads back to this page, unless it answers a form."""
        url = self.http.url
        url = url.remove_query_params("lang") if "lang=" in url.query else url
        here = f"{url.path}?{url.query}" if url.query else url.path
        return language_links(here if self.http.method == "GET" else f"{TASK_PATH.get()}/")

    def text(self, name: str) -> str:
        """A field of the form or the query."""
        return self.form.get(name) or self.http.query_params.get(name, "")

    def number(self, name: str) -> int | None:
        return whole_number(text) if (text := self.text(name).strip()) else None

    def page(self, template: str, code: int = 200, /, **values: object) -> Response:
        """A page that is unchanged since the browser last asked is not sent again."""
        html = render(
            template,
            served=True,
            links=links(),
            league=self.title,
            club_name=self.server.name,
            config=self.task and self.task.config,
            closed=self.task and self.task.takes_no_versions,
            who=self.who,
            site=self.server.cookie,
            self_signed=self.server.self_signed,
            languages=self.languages,
            **values,
        ).encode()
        tag = {"ETag": f'"{hashlib.sha256(html).hexdigest()[:32]}"'}
        if code == 200 and self.http.headers.get("if-none-match") == tag["ETag"]:
            return Response(status_code=304, headers=tag)
        return HTMLResponse(html, code, tag)


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 15):
        raise Refusal(tr("{text!r} is not a whole number.", text=text[:40]))
    return int(text)


def go_to(path: str, **query: object) -> Response:
    """`path` is within the task, if the request is a task's."""
    path = TASK_PATH.get() + path
    return RedirectResponse(f"{path}?{urlencode(query)}" if query else path, 303)


def replay_response(request: RouteRequest, shown: VisibleGame, title: str) -> Response:
    """With no `title`, it is for a frame within another page."""
    record, has_page = shown.record, request.contest.has_page
    bots = [links().bot(name) if name and has_page(name) else "" for name in shown.bots]
    place = Place(title and request.title, title, links(), bots, request.languages)
    players = tuple(
        replace(bot, name=f"{bot.name} v{version}") if version else bot
        for bot, version in zip(record.players, shown.versions, strict=True)
    )
    record = replace(record, players=players)
    timeline = Timeline.of(request.contest.config.game, record)
    withheld = set(range(len(players))) - shown.own
    page = replay_page(record, timeline, None, logs=True, place=place, withheld=withheld)
    return HTMLResponse(page)
