"""An entrant's own page, and their challenges."""

from starlette.responses import Response

from arena.server.replays import replay_response
from arena.server.routes.public import public_results
from arena.server.routes.versions import too_large
from arena.server.visit import Audience, Route, Visit, go_to
from arena.tournaments.contest import limits
from arena.translation import tr


def home(visit: Visit) -> Response:
    contest, who = visit.contest, visit.who
    return visit.page(
        "home.html",
        **private_results(visit, who.name or ""),
        starters=visit.site.starters.get(),
        most_bytes=limits.UPLOAD_BYTES,
        too_large=too_large(),
        opponents=[name for name in contest.practice.opponents() if name != who.name],
        challenges=contest.practice.challenges(who)[:8],
        challenges_left=contest.practice.challenges_left(who),
    )


def private_results(visit: Visit, name: str) -> dict[str, object]:
    """What an entrant and the host see of that entrant."""
    contest, who = visit.contest, visit.who
    return {
        "account": contest.people.account(who, name),
        "submissions": contest.uploads.submissions(who, name),
        "results": contest.uploads.version_results(who, name),
        **public_results(visit, name),
    }


def challenge(visit: Visit) -> Response:
    made = visit.contest.practice.challenge(visit.who, visit.text("opponent"))
    return go_to(f"/challenges/{made.id}/wait")


def wait_for_challenge(visit: Visit) -> Response:
    found = visit.contest.practice.get_challenge(visit.who, visit.id)
    if found.status == "played":
        return go_to(f"/challenges/{found.id}")
    return visit.page("challenge.html", challenge=found)


def watch_challenge(visit: Visit) -> Response:
    shown = visit.contest.practice.challenge_replay(visit.who, visit.id)
    return replay_response(visit, shown, tr("(unrated)"))


ROUTES = [
    Route("GET", "/me", Audience.ENTRANTS, home),
    Route("POST", "/challenges", Audience.ENTRANTS, challenge),
    Route("GET", "/challenges/{id:id}/wait", Audience.SIGNED_IN, wait_for_challenge),
    Route("GET", "/challenges/{id:id}", Audience.SIGNED_IN, watch_challenge),
]
