"""The web application: each request is identified, admitted and read here, and then answered.

A route's function is plain and blocking. It raises to refuse. It runs in a thread, unless it is
`quick` and the league is large: while games fill every core, each handover between threads costs
milliseconds.
"""

import asyncio
from contextlib import nullcontext
from functools import partial
from weakref import WeakValueDictionary

from starlette import routing
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from arena.errors import InputError
from arena.server import guards
from arena.server.language import ReadersLanguage
from arena.server.routes import api, assets, entry, host, play, public, rules, student, versions
from arena.server.visit import Audience, Route, Site, Visit
from arena.tournaments.contest import limits
from arena.tournaments.contest.people.who import STRANGER, Who
from arena.tournaments.contest.refusals import DiskFull, Refusal, TooOften
from arena.tournaments.submissions.database import NoSpace
from arena.translation import tr, worded
from arena.views.common.text import notice

ROUTES = [
    route
    for module in (api, assets, entry, host, play, public, rules, student, versions)
    for route in module.ROUTES
]
AT_ONCE = 3
"""Requests of one visitor that are worked on together. More wait, and hold up nobody else."""

_Lines = WeakValueDictionary[object, asyncio.Semaphore]


class _Id(IntegerConvertor):
    regex = "[0-9]{1,15}"  # A longer number doesn't fit in SQLite.


def make_app(site: Site) -> Starlette:
    register_url_convertor("id", _Id())
    lines = _Lines()
    return Starlette(
        routes=[
            routing.Route(route.path, partial(_serve, site, lines, route), methods=[route.method])
            for route in ROUTES
        ],
        middleware=[Middleware(guards.SecurityHeaders), Middleware(ReadersLanguage)],
        exception_handlers={HTTPException: partial(_no_route, site)},
    )


async def _serve(site: Site, lines: _Lines, route: Route, request: Request) -> Response:
    visit = Visit(request, site)
    try:
        _identify(visit)
        _admit(visit.who, route.audience)
        visitor = visit.who if visit.token else request.client and request.client.host
        async with _line(lines, visitor, AT_ONCE):
            if route.quick and site.contest.table_is_kept_ready:
                await asyncio.sleep(0)  # Other visitors get their turn.
                return route.answer(visit)
            if route.method == "POST":
                await _read_form(visit, route)
            # House bots think one at a time. Waiting for that here takes no thread from the pages.
            async with _line(lines, "house bots", 1) if route.runs_bots else nullcontext():
                return await run_in_threadpool(route.answer, visit)
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception as error:
        return await run_in_threadpool(_error_response, visit, error)


def _line(lines: _Lines, key: object, at_once: int) -> asyncio.Semaphore:
    """It lasts only while someone is in it."""
    return lines.setdefault(key, asyncio.Semaphore(at_once))


async def _no_route(site: Site, request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    visit = Visit(request, site)
    _identify(visit)
    error.detail = tr("There is no such page.")
    return await run_in_threadpool(_error_response, visit, error)


def _identify(visit: Visit) -> None:
    scheme, _, token = visit.request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        token = visit.request.cookies.get(visit.site.cookie, "")
    if token := token.strip():
        visit.who = visit.contest.people.identify(token)
        visit.token = "" if visit.who == STRANGER else token


def _admit(who: Who, audience: Audience) -> None:
    match audience:
        case Audience.SIGNED_IN:
            who.need_token()
        case Audience.ENTRANTS:
            who.need_entrant()
        case Audience.HOST:
            who.need_host()


async def _read_form(visit: Visit, route: Route) -> None:
    request = visit.request
    guards.refuse_other_sites(request, by_cookie=visit.site.cookie in request.cookies)
    limit, too_large = guards.FORM_BYTES, tr("The form is too large.")
    if route.takes_bot:
        await run_in_threadpool(visit.contest.uploads.may_submit, visit.who)
        limit += limits.UPLOAD_BYTES
        too_large = versions.too_large()
    visit.form, visit.file = await guards.read_form(request, limit, too_large)


def _error_response(visit: Visit, error: Exception) -> Response:
    request, headers = visit.request, {}
    if isinstance(error, HTTPException):
        code, text, headers = error.status_code, error.detail, dict(error.headers or {})
    elif isinstance(error, Refusal):
        code, text = error.status, worded(error.text)
    elif isinstance(error, NoSpace):
        code = DiskFull.status
        text = tr("The contest's disk is full, so nothing was changed. Tell the host.")
    elif isinstance(error, InputError) and visit.who.host:
        code, text = 400, worded(error.text)
    else:
        # Any other message may hold a local path.
        code, text = 500, f"{type(error).__name__}: {error}"
        notice(f"Error: {request.method} {request.url.path}: {text}")
        if not visit.who.host:
            text = tr("arena failed, and it is not your fault. The host has been told why.")
    if isinstance(error, TooOften):
        headers["Retry-After"] = str(error.retry_after)
    if code == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if request.url.path.startswith("/api/") or request.headers.get("accept") == "application/json":
        return JSONResponse({"error": text}, code, headers)
    if code == 401:
        response = entry.entry_page(visit, code)
    else:
        response = visit.page("error.html", code, message=text)
    response.headers.update(headers)
    return response
