"""Signing in by a personal link or the class code, and signing out. A cookie keeps the token."""

from starlette.responses import Response

from arena.server.visit import Audience, Route, Visit, go_to
from arena.translation import tr

COOKIE_SECONDS = 90 * 24 * 3600


def entry_page(visit: Visit, code: int = 200, problem: str = "") -> Response:
    return visit.page(
        "entry.html", code, problem=problem, class_open=visit.contest.people.class_open
    )


def enter(visit: Visit) -> Response:
    token = visit.text("link").rpartition("#")[2].strip()
    who = visit.contest.people.identify(token)
    if who.host or who.name:
        return _signed_in(visit, token, "/host" if who.host else "/me")
    problem = tr("This link doesn't work: it is incomplete, or the host has made you a new one.")
    return entry_page(visit, 401, problem)


def join_page(visit: Visit) -> Response:
    return visit.page("join.html", class_open=visit.contest.people.class_open)


def join(visit: Visit) -> Response:
    invitation = visit.contest.people.join(visit.text("code"), visit.text("name"))
    return _signed_in(visit, invitation.token, "/me/link")


def own_link(visit: Visit) -> Response:
    return visit.page("link.html", link=visit.link(visit.token))


def leave(visit: Visit) -> Response:
    response = go_to("/")
    response.delete_cookie(visit.site.cookie)
    return response


def _signed_in(visit: Visit, token: str, page: str) -> Response:
    response = go_to(page)
    secure = visit.request.url.scheme == "https"
    response.set_cookie(visit.site.cookie, token, COOKIE_SECONDS, secure=secure, httponly=True)
    return response


ROUTES = [
    Route("GET", "/enter", Audience.ANYONE, entry_page),
    Route("POST", "/enter", Audience.ANYONE, enter),
    Route("GET", "/join", Audience.ANYONE, join_page),
    Route("POST", "/join", Audience.ANYONE, join),
    Route("GET", "/me/link", Audience.ENTRANTS, own_link),
    Route("POST", "/leave", Audience.ANYONE, leave),
]
