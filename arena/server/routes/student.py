"""An entrant's own page, and their challenges."""

from starlette.responses import Response

from arena.server.request import Route, RouteRequest, go_to, replay_response
from arena.server.routes.practice import ladder_values
from arena.server.routes.public import LATEST_GAMES
from arena.server.routes.versions import too_large
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import Audience
from arena.translation import tr
from arena.web.figures import rating_chart


def home(request: RouteRequest) -> Response:
    contest, who = request.contest, request.who
    return request.page(
        "home.html",
        **private_results(request, who.name),
        starters=request.starters,
        most_bytes=limits.UPLOAD_BYTES,
        too_large=too_large(),
        opponents=[name for name in contest.opponents() if name != who.name],
        challenges=contest.challenges.latest(who.name)[:8],
        challenges_left=contest.challenges.left(who.name),
    )


def private_results(request: RouteRequest, name: str) -> dict[str, object]:
    """What an entrant and the host see of that entrant."""
    contest, table, history = request.contest, request.snapshot.table, request.contest.history
    is_problem = contest.config.is_problem
    results: dict[int, object] = {
        **(history.score_sheets(name) if is_problem else history.version_results(name))
    }
    # The table leaves out games against others' old versions, so its own version is shown as there.
    if not is_problem and (row := table.row(name)) and name in request.snapshot.versions:
        results[request.snapshot.versions[name]] = row
    return {
        "account": contest.account(name),
        "submissions": contest.submissions(name),
        "results": results,
        "ladder": ladder_values(request, name),
        "name": name,
        "table": table,
        "standing": table.row(name),
        "chart": rating_chart(history.ratings(name)),
        "games": [] if is_problem else history.games(name, limit=LATEST_GAMES),
    }


def challenge(request: RouteRequest) -> Response:
    made = request.contest.challenge(request.who.name, request.text("opponent"))
    return go_to(f"/challenges/{made.id}/wait")


def wait_for_challenge(request: RouteRequest) -> Response:
    found = request.contest.get_challenge(request.who, request.id)
    if found.status == "played":
        return go_to(f"/challenges/{found.id}")
    return request.page("challenge.html", challenge=found)


def watch_challenge(request: RouteRequest) -> Response:
    shown = request.contest.challenge_replay(request.who, request.id)
    return replay_response(request, shown, tr("(unrated)"))


ROUTES = [
    Route("GET", "/me", Audience.ENTRANTS, home),
    Route("POST", "/challenges", Audience.ENTRANTS, challenge, for_games=True),
    Route(
        "GET", "/challenges/{id:id}/wait", Audience.SIGNED_IN, wait_for_challenge, for_games=True
    ),
    Route("GET", "/challenges/{id:id}", Audience.SIGNED_IN, watch_challenge, for_games=True),
]
