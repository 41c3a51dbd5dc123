"""Signing in by a card or the class code, and signing out."""

from starlette.responses import Response

from arena.server.request import Route, RouteRequest, go_to
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import STRANGER, Audience, NotFound, Who
from arena.translation import tr


def entry_page(request: RouteRequest, code: int = 200, problem: str = "") -> Response:
    return request.page(
        "entry.html", code, problem=problem, class_open=request.people.accounts.class_open
    )


def enter(request: RouteRequest) -> Response:
    """The field holds a card's code, or its link."""
    accounts, secret = request.people.accounts, request.text("link").rpartition("#")[2].strip()
    owner = accounts.link_owner(secret)
    if owner == STRANGER:
        who = accounts.identify(secret)
        problem = tr("This doesn't work: it is mistyped, or the host has made you a new card.")
    elif owner == request.who:
        accounts.use_link(secret)
        return go_to("/me")
    else:
        who = accounts.use_link(secret)
        problem = tr("This link works once, and has been used. Type the code from your card.")
    if who.host and not request.may_be_host:
        who, problem = STRANGER, tr("Over plain HTTP, the host signs in only on the server itself.")
    if who == STRANGER:
        return entry_page(request, 401, problem)
    return _sign_in(request, who, "/host" if who.host else "/me")[0]


def join_page(request: RouteRequest) -> Response:
    return request.page("join.html", class_open=request.people.accounts.class_open)


def join(request: RouteRequest) -> Response:
    card = request.people.join(request.text("code"), request.text("name"), request.client)
    response, cookie = _sign_in(request, Who(card.name), "/me/card")
    request.server.joined[cookie] = card
    return response


def own_card(request: RouteRequest) -> Response:
    if not (card := request.server.joined.get(request.cookie)):
        raise NotFound(tr("Your card can't be shown again. If it is lost, ask the host."))
    return request.page("card.html", card=card, address=request.address)


def leave(request: RouteRequest) -> Response:
    _sign_out(request)
    response = go_to("/")
    response.delete_cookie(request.server.cookie)
    return response


def _sign_in(request: RouteRequest, who: Who, page: str) -> tuple[Response, str]:
    _sign_out(request)
    kept = limits.REMEMBERED_SECONDS if request.text("remember") else None
    cookie = request.people.sessions.begin(who, kept or limits.SESSION_SECONDS)
    response, secure = go_to(page), request.http.url.scheme == "https"
    response.set_cookie(request.server.cookie, cookie, kept, secure=secure, httponly=True)
    return response, cookie


def _sign_out(request: RouteRequest) -> None:
    request.people.sessions.end(request.cookie)
    request.server.joined.pop(request.cookie, None)


ROUTES = [
    Route("GET", "/enter", Audience.ANYONE, entry_page),
    Route("POST", "/enter", Audience.ANYONE, enter),
    Route("GET", "/join", Audience.ANYONE, join_page),
    Route("POST", "/join", Audience.ANYONE, join),
    Route("GET", "/me/card", Audience.ENTRANTS, own_card),
    Route("POST", "/leave", Audience.ANYONE, leave),
]
