"""The web application: each request is identified, admitted and read here, and then answered.

A route's function raises to refuse. It runs in a thread, unless it is `async`, as are the two that
only read the published table: while games fill every core, each handover between threads costs
milliseconds.
"""

import asyncio
import inspect
from contextlib import nullcontext
from functools import partial
from typing import cast
from weakref import WeakValueDictionary

from starlette import routing
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from arena.database import NoSpace
from arena.errors import InputError
from arena.server import guards
from arena.server.language import ReadersLanguage
from arena.server.request import Route, RouteRequest, Server
from arena.server.routes import api, entry, host, play, public, rules, student, versions
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import STRANGER, DiskFull, Refusal, TooOften
from arena.translation import tr, worded
from arena.views.text import notice

ROUTES = [
    route
    for module in (api, entry, host, play, public, rules, student, versions)
    for route in module.ROUTES
]
AT_ONCE = 3
"""Requests of one visitor that are worked on together. More wait, and hold up nobody else."""

_Lines = WeakValueDictionary[object, asyncio.Semaphore]


class _Id(IntegerConvertor):
    regex = "[0-9]{1,15}"  # A longer number doesn't fit in SQLite.


def make_app(server: Server) -> Starlette:
    register_url_convertor("id", _Id())
    lines = _Lines()
    return Starlette(
        routes=[
            routing.Route(route.path, partial(_serve, server, lines, route), methods=[route.method])
            for route in ROUTES
        ],
        middleware=[Middleware(guards.SecurityHeaders), Middleware(ReadersLanguage)],
        exception_handlers={HTTPException: partial(_no_route, server)},
    )


async def _serve(server: Server, lines: _Lines, route: Route, http: Request) -> Response:
    request = RouteRequest(http, server)
    try:
        _identify(request)
        request.who.admit(route.audience)
        visitor = request.who if request.token else http.client and http.client.host
        async with _line(lines, visitor, AT_ONCE):
            if inspect.iscoroutinefunction(route.answer):
                await asyncio.sleep(0)  # Other visitors get their turn.
                return cast(Response, await route.answer(request))
            if route.method == "POST":
                await _read_form(request, route)
            # House bots think one at a time. Waiting for that here takes no thread from the pages.
            async with _line(lines, "house bots", 1) if route.runs_bots else nullcontext():
                return cast(Response, await run_in_threadpool(route.answer, request))
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception as error:
        return await run_in_threadpool(_error_response, request, error)


def _line(lines: _Lines, key: object, at_once: int) -> asyncio.Semaphore:
    """It lasts only while someone is in it."""
    return lines.setdefault(key, asyncio.Semaphore(at_once))


async def _no_route(server: Server, http: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    request = RouteRequest(http, server)
    _identify(request)
    error.detail = tr("There is no such page.")
    return await run_in_threadpool(_error_response, request, error)


def _identify(request: RouteRequest) -> None:
    scheme, _, token = request.http.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        token = request.http.cookies.get(request.server.cookie, "")
    if token := token.strip():
        request.who = request.contest.accounts.identify(token)
        request.token = "" if request.who == STRANGER else token


async def _read_form(request: RouteRequest, route: Route) -> None:
    http = request.http
    guards.refuse_other_sites(http, by_cookie=request.server.cookie in http.cookies)
    limit, too_large = guards.FORM_BYTES, tr("The form is too large.")
    if route.takes_bot:
        await run_in_threadpool(request.contest.may_submit, request.who.name)
        limit += limits.UPLOAD_BYTES
        too_large = versions.too_large()
    request.form, request.file = await guards.read_form(http, limit, too_large)


def _error_response(request: RouteRequest, error: Exception) -> Response:
    http, headers = request.http, {}
    if isinstance(error, HTTPException):
        code, text, headers = error.status_code, error.detail, dict(error.headers or {})
    elif isinstance(error, Refusal):
        code, text = error.status, worded(error.text)
    elif isinstance(error, NoSpace):
        code = DiskFull.status
        text = tr("The contest's disk is full, so nothing was changed. Tell the host.")
    elif isinstance(error, InputError) and request.who.host:
        code, text = 400, worded(error.text)
    else:
        # Any other message may hold a local path.
        code, text = 500, f"{type(error).__name__}: {error}"
        notice(f"Error: {http.method} {http.url.path}: {text}")
        if not request.who.host:
            text = tr("arena failed, and it is not your fault. The host has been told why.")
    if isinstance(error, TooOften):
        headers["Retry-After"] = str(error.retry_after)
    if code == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if http.url.path.startswith("/api/") or http.headers.get("accept") == "application/json":
        return JSONResponse({"error": text}, code, headers)
    if code == 401:
        response = entry.entry_page(request, code)
    else:
        response = request.page("error.html", code, message=text)
    response.headers.update(headers)
    return response
