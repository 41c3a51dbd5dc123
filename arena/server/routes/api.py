"""The JSON routes, on which scripts rely."""

from urllib.parse import quote

from starlette.responses import JSONResponse, Response

from arena.referees.records.files import encode
from arena.server.visit import Audience, Route, Visit
from arena.tournaments.contest.refusals import Refusal
from arena.translation import tr

JSON = "application/json"


def table(visit: Visit) -> Response:
    return Response(visit.contest.standings().document, media_type=JSON)


def games(visit: Visit) -> Response:
    return Response(visit.contest.games_document(), media_type=JSON)


def replay(visit: Visit) -> Response:
    return Response(encode(visit.contest.replay(visit.who, visit.id).record), media_type=JSON)


def submit(visit: Visit) -> Response:
    if not visit.file:
        raise Refusal(tr("Send a multipart form with a file in the field named file."))
    made = visit.contest.uploads.submit(visit.who, *visit.file)
    return JSONResponse(made.document(), 202, {"Location": f"/api/submissions/{made.id}"})


def submission(visit: Visit) -> Response:
    return JSONResponse(visit.contest.uploads.submission(visit.who, visit.id).document())


def source(visit: Visit) -> Response:
    return download(*visit.contest.uploads.source(visit.who, visit.id))


def download(file_name: str, data: bytes) -> Response:
    """A file that a browser saves, and never shows or runs."""
    disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='', errors='replace')}"
    return Response(data, 200, {"Content-Disposition": disposition}, "application/octet-stream")


ROUTES = [
    Route("GET", "/api/table", Audience.ANYONE, table, quick=True),
    Route("GET", "/api/games", Audience.ANYONE, games),
    Route("GET", "/api/games/{id:id}", Audience.ANYONE, replay),
    Route("POST", "/api/submissions", Audience.ENTRANTS, submit, takes_bot=True),
    Route("GET", "/api/submissions/{id:id}", Audience.SIGNED_IN, submission),
    Route("GET", "/api/submissions/{id:id}/source", Audience.SIGNED_IN, source),
]
