"""The host's page, and what its buttons do."""

import re
from collections.abc import Sequence

from starlette.responses import Response

from arena.server.request import Route, RouteRequest, go_to, whole_number
from arena.server.routes.student import private_results
from arena.tournaments.contest.access import Audience, Refusal
from arena.translation import tr


def host_page(request: RouteRequest) -> Response:
    contest = request.contest
    league = contest.snapshot
    return request.page(
        "host.html",
        accounts=contest.all_accounts(),
        submissions=contest.versions.latest(10),
        challenges=contest.challenges.latest(None)[:5],
        queue=contest.queue(),
        failures=contest.failures.latest()[:20],
        absent=league.absent,
        bots=league.names,
        class_open=contest.accounts.class_open,
        class_code=contest.accounts.class_code,
        join_address=f"{request.address}/join",
        redone=request.number("redone"),
    )


def entrant_page(request: RouteRequest) -> Response:
    return request.page("entrant.html", **private_results(request, request.text("name")))


def invite(request: RouteRequest) -> Response:
    """Only a token's hash is kept, so a card is made from a new link, or from a pasted one."""
    contest, names, tokens = request.contest, [], []
    for line in filter(str.strip, request.text("names").splitlines()):
        if pasted := re.search(r"/enter#(\S+)", line):
            tokens.append(pasted[1])
        else:
            names.append(line.strip())
    if not names and not tokens:
        raise Refusal(tr("Type the names, one on each line."))
    cards = [(contest.accounts.identify(token).name, token) for token in tokens]
    if not all(name for name, _ in cards):
        raise Refusal(tr("One of these links is not an entrant's, or has been renewed."))
    return _cards(request, [*cards, *(contest.invite(names) if names else ())])


def renew(request: RouteRequest) -> Response:
    account = request.contest.account(request.text("name"))
    return _cards(request, request.contest.invite([account.name]))


def set_class(request: RouteRequest) -> Response:
    if request.text("open"):
        request.contest.accounts.open_class()
    else:
        request.contest.accounts.close_class()
    return go_to("/host")


def pause(request: RouteRequest) -> Response:
    request.contest.pause(bool(request.text("paused")))
    return go_to("/host")


def set_deadline(request: RouteRequest) -> Response:
    request.contest.set_deadline(request.text("deadline"))
    return go_to("/host")


def withdraw(request: RouteRequest) -> Response:
    request.contest.withdraw(request.text("name"), bool(request.text("withdrawn")))
    return go_to("/host/entrant", name=request.text("name"))


def redo(request: RouteRequest) -> Response:
    ids = [whole_number(word) for word in re.findall(r"[^\s,#]+", request.text("ids"))]
    bot, faults = request.text("name") or None, bool(request.text("faults"))
    if not (ids or bot or faults):
        raise Refusal(tr("Say which games: their numbers, a bot, or those with a fault."))
    return go_to("/host", redone=request.contest.redo(ids=ids, bot=bot, faults=faults))


def _cards(request: RouteRequest, invitations: Sequence[tuple[str, str]]) -> Response:
    return request.page(
        "cards.html", cards=[(name, request.link(token)) for name, token in invitations]
    )


ROUTES = [
    Route("GET", "/host", Audience.HOST, host_page),
    Route("GET", "/host/entrant", Audience.HOST, entrant_page),
    Route("POST", "/host/invite", Audience.HOST, invite),
    Route("POST", "/host/renew", Audience.HOST, renew),
    Route("POST", "/host/class", Audience.HOST, set_class),
    Route("POST", "/host/pause", Audience.HOST, pause),
    Route("POST", "/host/deadline", Audience.HOST, set_deadline),
    Route("POST", "/host/withdraw", Audience.HOST, withdraw),
    Route("POST", "/host/redo", Audience.HOST, redo),
]
