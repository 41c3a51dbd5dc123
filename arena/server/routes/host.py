"""The host's page, and what its buttons do."""

import re

from starlette.responses import Response

from arena.lessons import lessons_of
from arena.server.request import Route, RouteRequest, go_to, whole_number
from arena.server.routes.cards import people_values
from arena.server.routes.student import private_results
from arena.starters import starter_files
from arena.tournaments.contest.access import Audience, Refusal
from arena.tournaments.copies.entries import alike_entries
from arena.tournaments.league.changes import games_to_redo
from arena.translation import tr

MOST_REDONE = 5000
"""So many numbers fit in a form."""


def host_page(request: RouteRequest) -> Response:
    contest = request.contest
    league = contest.snapshot
    return request.page(
        "host.html",
        accounts=contest.all_accounts(),
        submissions=contest.submissions(None),
        challenges=contest.challenges.latest(None)[:5],
        queue=contest.queue(),
        failures=contest.failures.latest()[:20],
        absent=league.absent,
        bots=league.names,
        **people_values(request, league.names),
        has_lessons=bool(lessons_of(contest.config.game)),
        redone=request.number("redone"),
    )


def entrant_page(request: RouteRequest) -> Response:
    return request.page("entrant.html", **private_results(request, request.text("name")))


def similar(request: RouteRequest) -> Response:
    contest, chosen = request.contest, (request.text("name"), request.text("other"))
    pairs = alike_entries(
        contest.folder, contest.config, starter_files(contest.config.game).values()
    )
    shown = next((pair for pair in pairs if pair.names == chosen), None)
    return request.page("similar.html", pairs=pairs, shown=shown)


def set_times(request: RouteRequest) -> Response:
    request.contest.set_times(request.text("opens"), request.text("freeze"))
    return go_to("/host")


def set_lessons(request: RouteRequest) -> Response:
    request.contest.set_lessons(bool(request.text("offered")))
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


def ask_redo(request: RouteRequest) -> Response:
    ids, bot, faults = _ids(request), request.text("name") or None, bool(request.text("faults"))
    if not (ids or bot or faults):
        raise Refusal(tr("Say which games: their numbers, a bot, or those with a fault."))
    games = games_to_redo(request.contest.folder, ids=ids, bot=bot, faults=faults)
    return request.page("redo.html", games=games[:MOST_REDONE])


def redo(request: RouteRequest) -> Response:
    """The games that the host was shown, and no others."""
    games = games_to_redo(request.contest.folder, ids=_ids(request))
    request.contest.redo(games)
    return go_to("/host", redone=len(games))


def _ids(request: RouteRequest) -> set[int]:
    return {whole_number(word) for word in re.findall(r"[^\s,#]+", request.text("ids"))}


ROUTES = [
    Route("GET", "/host", Audience.HOST, host_page),
    Route("GET", "/host/entrant", Audience.HOST, entrant_page),
    Route("GET", "/host/similar", Audience.HOST, similar),
    Route("POST", "/host/times", Audience.HOST, set_times),
    Route("POST", "/host/lessons", Audience.HOST, set_lessons, for_games=True),
    Route("POST", "/host/pause", Audience.HOST, pause),
    Route("POST", "/host/deadline", Audience.HOST, set_deadline),
    Route("POST", "/host/withdraw", Audience.HOST, withdraw),
    Route("GET", "/host/redo", Audience.HOST, ask_redo, for_games=True),
    Route("POST", "/host/redo", Audience.HOST, redo, for_games=True),
]
