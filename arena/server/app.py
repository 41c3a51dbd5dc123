"""The web application: each request is identified, admitted and read here, and then answered.

A route's function raises to refuse. It runs in a thread, unless it is `async`, as are those that
only read a published table: while games fill every core, each handover between threads costs
milliseconds.
"""

import asyncio
import inspect
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from functools import partial
from typing import Any, cast
from weakref import WeakValueDictionary

from starlette import routing
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.httpsredirect import HTTPSRedirectMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from arena.errors import InputError, NoSpace
from arena.server import guards
from arena.server.language import ReadersLanguage
from arena.server.request import Route, RouteRequest, Server, task_path
from arena.server.routes import (
    api,
    cards,
    club,
    entry,
    host,
    play,
    practice,
    public,
    rules,
    student,
    versions,
)
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import STRANGER, DiskFull, NotFound, Refusal, TooOften
from arena.tournaments.contest.club import Club
from arena.tournaments.contest.contest import Contest
from arena.tournaments.league.watching import one_look
from arena.translation import tr, worded
from arena.views.text import notice
from arena.web.render import TASK_PATH
from arena.web.sources import TEXT_BYTES

_PEOPLES_ROUTES = [*cards.ROUTES, *entry.ROUTES, *public.COMMON_ROUTES]
CLUB_ROUTES = [*_PEOPLES_ROUTES, *club.ROUTES]
TASK_ROUTES = _PEOPLES_ROUTES + [
    route
    for module in (api, host, play, practice, public, rules, student, versions)
    for route in module.ROUTES
]
AT_ONCE = 3
"""Requests of one visitor that are worked on together. More wait, and hold up nobody else."""
UPLOADS_AT_ONCE = 10
"""Uploads of one entrant that may be arriving, each of which takes memory."""

_Lines = WeakValueDictionary[object, asyncio.Semaphore]


class _Id(IntegerConvertor):
    regex = "[0-9]{1,15}"  # A longer number doesn't fit in SQLite.


def make_app(server: Server, *, https_only: bool = False) -> Starlette:
    register_url_convertor("id", _Id())
    lines = _Lines()
    middleware: list[Any] = [guards.SecurityHeaders, ReadersLanguage]
    if https_only:
        middleware.append(HTTPSRedirectMiddleware)
    paths = [(route.path, route) for route in TASK_ROUTES]
    if isinstance(server.people, Club):
        under_tasks = [(f"/{{task}}{path}", route) for path, route in paths]
        paths = [*((route.path, route) for route in CLUB_ROUTES), *under_tasks]
    return Starlette(
        routes=[
            routing.Route(path, partial(_serve, server, lines, route), methods=[route.method])
            for path, route in paths
        ],
        middleware=[Middleware(each) for each in middleware],
        exception_handlers={HTTPException: partial(_no_route, server)},
    )


async def _serve(server: Server, lines: _Lines, route: Route, http: Request) -> Response:
    with one_look() if route.method == "GET" else nullcontext():
        return await _answer(server, lines, route, http)


async def _answer(server: Server, lines: _Lines, route: Route, http: Request) -> Response:
    request = RouteRequest(http, server)
    try:
        _identify(request)
        _find_task(request, route)
        request.who.admit(route.audience)
        visitor = request.client if request.who == STRANGER else request.who
        # A form is read before its turn, so that one that stalls holds up no page.
        async with _form_read(request, route, lines), _line(lines, visitor, AT_ONCE):
            if inspect.iscoroutinefunction(route.answer):
                for contest in _unread(request):
                    async with _line(lines, contest, 1):
                        if not contest.league.is_published:
                            await run_in_threadpool(contest.league.publish)
                await asyncio.sleep(0)  # Other visitors get their turn.
                return cast(Response, await route.answer(request))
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
    request.task = server.people if isinstance(server.people, Contest) else None
    TASK_PATH.set("")
    error.detail = tr("There is no such page.")
    return await run_in_threadpool(_error_response, request, error)


def _identify(request: RouteRequest) -> None:
    http, people = request.http, request.people
    scheme, _, token = http.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        who = people.accounts.identify(token.strip())
    else:
        who = people.sessions.identify(request.cookie) if request.cookie else STRANGER
    request.who = who if request.may_be_host or not who.host else STRANGER


def _find_task(request: RouteRequest, route: Route) -> None:
    """A task that has yet to open is there only for the host, though a lone one lets people in."""
    people, name = request.people, request.http.path_params.get("task")
    TASK_PATH.set("")
    task = people if isinstance(people, Contest) else people.tasks.get(name or "")
    if task and (request.who.host or task.config.has_opened):
        request.task = task
        TASK_PATH.set(task_path(name) if name else "")
    elif name or (task and route not in _PEOPLES_ROUTES):
        raise NotFound(tr("There is no such page.") if name else tr("This task has yet to open."))
    if route.for_games and request.contest.config.is_problem:
        raise NotFound(tr("There is no such page."))


def _unread(request: RouteRequest) -> list[Contest]:
    """Those whose table a page needs, and which would take long to give it."""
    tasks = [request.task] if request.task else request.club.tasks_for(request.who).values()
    return [task for task in tasks if not task.league.is_published]


@asynccontextmanager
async def _form_read(request: RouteRequest, route: Route, lines: _Lines) -> AsyncIterator[None]:
    http, name = request.http, request.who.name
    async with AsyncExitStack() as stack:
        if route.method == "POST":
            guards.refuse_other_sites(http, by_cookie=bool(request.cookie))
            if route.takes_bot:
                refuse_if_late = stack.enter_context(request.contest.receiving(name))
                await run_in_threadpool(request.contest.may_submit, name)
                await stack.enter_async_context(_line(lines, ("uploads", name), UPLOADS_AT_ONCE))
                limit = guards.FORM_BYTES + limits.UPLOAD_BYTES
                read = guards.read_form(http, limit, versions.too_large(), refuse_if_late)
            else:
                # A form may spell each byte of a program with three.
                limit = guards.FORM_BYTES + 3 * TEXT_BYTES * route.takes_text
                read = guards.read_form(http, limit, tr("The form is too large."))
            request.form, request.file = await read
            _refuse_another_persons(request)
        yield


def _refuse_another_persons(request: RouteRequest) -> None:
    """All of a browser's tabs share a cookie, so a page may outlive its person's session."""
    if request.form.get("person", request.who.label) != request.who.label:
        message = tr(
            "Someone else has signed in on this browser since this page was opened, so nothing"
            " was sent. Sign in again in another tab, and then send it again."
        )
        raise HTTPException(409, message)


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
    if (
        re.match("(/[^/]+)?/api/", http.url.path)
        or http.headers.get("accept") == "application/json"
    ):
        return JSONResponse({"error": text}, code, headers)
    if code == 401:
        response = entry.entry_page(request, code)
    else:
        response = request.page("error.html", code, message=text, unsent=request.form.get("text"))
    response.headers.update(headers)
    return response
