"""A club's own pages: its tasks, its announcements and the term's table."""

import msgspec
from starlette.responses import Response

from arena.server.request import Route, RouteRequest, go_to, task_path
from arena.server.routes.api import JSON
from arena.server.routes.cards import people_values
from arena.tournaments.contest.access import Audience
from arena.tournaments.contest.club import BUILT_IN_TASKS
from arena.translation import worded
from arena.web.club_page import TaskLine, task_lines, term_part


async def front_page(request: RouteRequest) -> Response:
    season = request.club.table(request.who)
    return request.page(
        "club.html",
        tasks=_tasks(request),
        announcements=request.club.announcements(),
        term=request.server.shared(
            (term_part, request.who.host), season, lambda: term_part(season)
        ),
    )


async def table(request: RouteRequest) -> Response:
    return Response(msgspec.json.encode(request.club.table(request.who)), media_type=JSON)


def host_page(request: RouteRequest) -> Response:
    club = request.club
    sources = [("", club), *club.tasks.items()]
    return request.page(
        "club_host.html",
        tasks=_tasks(request),
        built_in=BUILT_IN_TASKS,
        announcements=club.announcements(),
        failures=[(name, each) for name, one in sources for each in one.failures.latest()[:5]],
        **people_values(request),
    )


def start_task(request: RouteRequest) -> Response:
    name, text = request.text("name").strip(), request.text
    request.club.start_task(
        name, text("task"), deadline=text("deadline"), opens=text("opens"), word=worded
    )
    return go_to(f"{task_path(name)}/host")


def announce(request: RouteRequest) -> Response:
    request.club.announce(request.text("announcement"))
    return go_to("/host")


def take_down(request: RouteRequest) -> Response:
    request.club.take_down(request.number("id") or 0)
    return go_to("/host")


def _tasks(request: RouteRequest) -> list[TaskLine]:
    return task_lines(request.club, request.who, lambda name: f"{task_path(name)}/")


ROUTES = [
    Route("GET", "/", Audience.ANYONE, front_page),
    Route("GET", "/api/table", Audience.ANYONE, table),
    Route("GET", "/me", Audience.ENTRANTS, lambda request: go_to("/")),
    Route("GET", "/host", Audience.HOST, host_page),
    Route("POST", "/host/tasks", Audience.HOST, start_task),
    Route("POST", "/host/announce", Audience.HOST, announce),
    Route("POST", "/host/take-down", Audience.HOST, take_down),
]
