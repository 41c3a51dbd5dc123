"""What everyone sees: the live table, the games, a page for each bot, and the pages' assets."""

import hashlib
import re
from functools import cache
from pathlib import Path

from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse, Response

from arena.server.language import language_links
from arena.server.request import Route, RouteRequest, links, replay_response
from arena.tournaments.contest.access import Audience, NotFound
from arena.tournaments.league.league import open_league
from arena.tournaments.league.snapshot import Snapshot
from arena.translation import tr
from arena.web.figures import Appearance, rating_chart
from arena.web.league_pages import bot_values, results_part
from arena.web.render import STATIC
from arena.web.replay_page import reports
from arena.web.show_page import show_page

GAMES_ON_A_PAGE = 50
LATEST_GAMES = 8


async def front_page(request: RouteRequest) -> Response:
    snapshot = request.snapshot
    return request.page(
        "front.html",
        snapshot=snapshot,
        # Unlike the snapshot, its table stays the same object while uploads come and go.
        results=request.server.shared(
            (_results_part, request.frozen),
            snapshot.table,
            lambda: _results_part(request, snapshot),
        ),
    )


def _results_part(request: RouteRequest, snapshot: Snapshot) -> Markup:
    if snapshot.config.is_problem:
        return results_part(snapshot, links())
    latest = request.contest.history.games(limit=LATEST_GAMES, frozen=request.frozen)
    return results_part(snapshot, links(), latest=latest)


def show(request: RouteRequest) -> Response:
    if not request.snapshot.bracket:
        raise NotFound(tr("Only a knockout has a show."))
    return HTMLResponse(request.shared(_show_page))


def _show_page(request: RouteRequest, snapshot: Snapshot) -> str:
    with open_league(request.contest.folder, frozen=request.frozen) as league:
        return (
            show_page(league, request.title, root="/", languages=language_links(links().show)) or ""
        )


def games(request: RouteRequest) -> Response:
    name, version = request.text("name") or None, request.number("version")
    faults, before = bool(request.text("faults")), request.number("before")
    rows = request.contest.history.games(
        name,
        version,
        faults=faults,
        before=before,
        limit=GAMES_ON_A_PAGE,
        frozen=request.frozen and name != request.who.name,
    )
    older = None
    if len(rows) == GAMES_ON_A_PAGE:
        older = request.http.url.include_query_params(before=rows[-1].id).query
    return request.page(
        "games.html", games=rows, name=name, number=version, faults=faults, older=older
    )


def replay(request: RouteRequest) -> Response:
    return replay_response(
        request, request.contest.replay(request.who, request.id), str(request.id)
    )


def bot_page(request: RouteRequest) -> Response:
    contest, name = request.contest, request.text("name")
    if not contest.has_page(name):
        raise NotFound(tr("No bot of this name has played."))
    with open_league(contest.folder, contest.config, frozen=request.frozen) as league:
        games = [Appearance(game, game.names.index(name)) for game in league.games(name)]
        values = bot_values(
            request.snapshot,
            name,
            games,
            games[-GAMES_ON_A_PAGE:],
            lambda game: reports(league.record(game), None, logs=False),
        )
    chart = None if request.frozen else rating_chart(contest.history.ratings(name))
    return request.page("bot.html", **values, chart=chart, histogram=[])


def switch_language(request: RouteRequest) -> Response:
    """`ReadersLanguage` has noted the choice. This leads back, but never to another site."""
    back = request.text("back")
    return RedirectResponse(back if re.match(r"/[\w%?]", back) else "/", 303)


# Not from `mimetypes`, which believes a Windows registry that calls scripts plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript"}


def asset(request: RouteRequest) -> Response:
    name = request.http.path_params["name"]
    if name not in _assets():
        raise NotFound(tr("There is no such page."))
    data = _assets()[name]
    headers = {"ETag": f'"{hashlib.sha256(data).hexdigest()[:32]}"', "Cache-Control": "no-cache"}
    if request.http.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(data, 200, headers, _TYPES[Path(name).suffix])


@cache
def _assets() -> dict[str, bytes]:
    files = [file for file in STATIC.rglob("*") if file.suffix in _TYPES]
    return {file.relative_to(STATIC).as_posix(): file.read_bytes() for file in files}


ROUTES = [
    Route("GET", "/", Audience.ANYONE, front_page),
    Route("GET", "/show", Audience.ANYONE, show, for_games=True),
    Route("GET", "/games", Audience.ANYONE, games, for_games=True),
    Route("GET", "/games/{id:id}", Audience.ANYONE, replay, for_games=True),
    Route("GET", "/bot", Audience.ANYONE, bot_page, for_games=True),
]
COMMON_ROUTES = [
    Route("GET", "/language", Audience.ANYONE, switch_language),
    Route("GET", "/assets/{name:path}", Audience.ANYONE, asset),
]
