"""The rules with their pictures, and the starters."""

from starlette.responses import Response

from arena.server.request import Route, RouteRequest
from arena.server.routes.api import download
from arena.starters import starter_source
from arena.tournaments.contest.access import Audience, NotFound
from arena.translation import tr
from arena.web.rules_page import rules_values


def rules(request: RouteRequest) -> Response:
    template, values = rules_values(request.contest.config)
    return request.page(template, **values, starters=request.starters)


def chosen_starter(request: RouteRequest, language: str) -> tuple[str, bytes]:
    if file := request.starters.get(language):
        stem = "solution" if request.contest.config.is_problem else "bot"
        return f"{stem}{file.suffix}", starter_source(file)
    raise NotFound(tr("There is no starter in this language."))


def starter(request: RouteRequest) -> Response:
    return download(*chosen_starter(request, request.text("language")))


ROUTES = [
    Route("GET", "/rules", Audience.ANYONE, rules),
    Route("GET", "/starter", Audience.ANYONE, starter),
]
