"""What everyone sees: the live table, the games, and a page for each bot."""

import re

from starlette.responses import HTMLResponse, Response

from arena.server.history import rating_chart
from arena.server.language import language_links
from arena.server.rendering import bot_address, render
from arena.server.replays import replay_response
from arena.server.visit import Audience, Route, Site, Visit, go_to
from arena.tournaments.contest.games.results import Standings
from arena.tournaments.contest.refusals import NotFound
from arena.tournaments.league.league import open_league
from arena.tournaments.systems.base import SystemName
from arena.translation import tr
from arena.views.common.league_notes import gauntlet_remark, unseparated
from arena.web.show_page import show_page

GAMES_ON_A_PAGE = 50


def front_page(visit: Visit) -> Response:
    return visit.page("front.html", shared=visit.site.shared(_standings_part))


def _standings_part(site: Site, standings: Standings) -> str:
    league, table, bracket = standings.league, standings.table, standings.bracket
    ids = [game.id for stage in bracket or () for tie in stage for game in tie.games]
    gauntlet = league.config.system is SystemName.GAUNTLET and table.games
    return render(
        "standings.html",
        standings=standings,
        pages={name: f"/{bot_address(name)}" for name in league.names},
        replays={id: f"/games/{id}" for id in ids},
        gauntlet=gauntlet_remark(league.entrants[0].name) if gauntlet else "",
        unseparated=unseparated(table) if table.games and table.unseparated else "",
    )


def show(visit: Visit) -> Response:
    if not visit.contest.standings().bracket:
        raise NotFound(tr("Only a knockout has a show."))
    return HTMLResponse(visit.site.shared(_show_page))


def _show_page(site: Site, standings: Standings) -> str:
    with open_league(site.contest.folder) as league:
        return show_page(league, site.name, root="/", languages=language_links("/show")) or ""


def games(visit: Visit) -> Response:
    name, version = visit.text("name") or None, visit.number("version")
    faults, before = bool(visit.text("faults")), visit.number("before")
    rows = visit.contest.games(name, version, faults=faults, before=before, limit=GAMES_ON_A_PAGE)
    older = None
    if len(rows) == GAMES_ON_A_PAGE:
        older = visit.request.url.include_query_params(before=rows[-1].id).query
    return visit.page(
        "games.html", games=rows, name=name, number=version, faults=faults, older=older
    )


def replay(visit: Visit) -> Response:
    return replay_response(visit, visit.contest.replay(visit.who, visit.id), str(visit.id))


def bot_page(visit: Visit) -> Response:
    name = visit.text("name")
    values = public_results(visit, name)
    if not (values["standing"] or values["games"] or name in visit.contest.practice.opponents()):
        raise NotFound(tr("No bot of this name has played."))
    return visit.page("one_bot.html", **values)


def public_results(visit: Visit, name: str) -> dict[str, object]:
    """What any page about one bot shows."""
    table = visit.contest.standings().table
    return {
        "name": name,
        "standing": next((each for each in table.standings if each.name == name), None),
        "rivals": len(table.standings),
        "chart": rating_chart(visit.contest.ratings(name)),
        "games": visit.contest.games(name, limit=8),
    }


def switch_language(visit: Visit) -> Response:
    """`ReadersLanguage` has noted the choice. This leads back, but never to another site."""
    back = visit.text("back")
    return go_to(back if re.match(r"/\w", back) else "/")


ROUTES = [
    Route("GET", "/", Audience.ANYONE, front_page, quick=True),
    # The replay page is the static site's, and links here.
    Route("GET", "/index.html", Audience.ANYONE, lambda visit: go_to("/")),
    Route("GET", "/language", Audience.ANYONE, switch_language),
    Route("GET", "/show", Audience.ANYONE, show),
    Route("GET", "/games", Audience.ANYONE, games),
    Route("GET", "/games/{id:id}", Audience.ANYONE, replay),
    Route("GET", "/bot", Audience.ANYONE, bot_page),
]
