"""Signing in by a personal link or the class code, and signing out. A cookie keeps the token."""

from starlette.responses import Response

from arena.server.request import Route, RouteRequest, go_to
from arena.tournaments.contest.access import Audience
from arena.translation import tr

COOKIE_SECONDS = 90 * 24 * 3600


def entry_page(request: RouteRequest, code: int = 200, problem: str = "") -> Response:
    return request.page(
        "entry.html", code, problem=problem, class_open=request.contest.accounts.class_open
    )


def enter(request: RouteRequest) -> Response:
    token = request.text("link").rpartition("#")[2].strip()
    who = request.contest.accounts.identify(token)
    if who.host or who.name:
        return _signed_in(request, token, "/host" if who.host else "/me")
    problem = tr("This link doesn't work: it is incomplete, or the host has made you a new one.")
    return entry_page(request, 401, problem)


def join_page(request: RouteRequest) -> Response:
    return request.page("join.html", class_open=request.contest.accounts.class_open)


def join(request: RouteRequest) -> Response:
    invitation = request.contest.join(request.text("code"), request.text("name"))
    return _signed_in(request, invitation.token, "/me/link")


def own_link(request: RouteRequest) -> Response:
    return request.page("link.html", link=request.link(request.token))


def leave(request: RouteRequest) -> Response:
    response = go_to("/")
    response.delete_cookie(request.server.cookie)
    return response


def _signed_in(request: RouteRequest, token: str, page: str) -> Response:
    response = go_to(page)
    secure = request.http.url.scheme == "https"
    response.set_cookie(request.server.cookie, token, COOKIE_SECONDS, secure=secure, httponly=True)
    return response


ROUTES = [
    Route("GET", "/enter", Audience.ANYONE, entry_page),
    Route("POST", "/enter", Audience.ANYONE, enter),
    Route("GET", "/join", Audience.ANYONE, join_page),
    Route("POST", "/join", Audience.ANYONE, join),
    Route("GET", "/me/link", Audience.ENTRANTS, own_link),
    Route("POST", "/leave", Audience.ANYONE, leave),
]
